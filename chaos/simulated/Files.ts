/** All work is wishes, such as `wish-7`, and a tree is the list of those that are fulfilled. */
export const wishesIn = (text: string): ReadonlyArray<string> => [
  ...new Set(text.match(/wish-\d+/g)),
]

export const treeOf = (wishes: ReadonlyArray<string>): string =>
  `tree(${wishes.toSorted().join(" ")})`

export const PROJECT = "/project"
export const FIRST_COMMIT = "c0"

interface Commit {
  readonly tree: string
  readonly parents: ReadonlyArray<string>
}

/** The checkout, the worktrees and git, local and remote. */
export class Files {
  readonly folders = new Map<string, ReadonlyArray<string>>()
  readonly commits = new Map<string, Commit>([[FIRST_COMMIT, { tree: treeOf([]), parents: [] }]])
  readonly remote = new Map([["main", FIRST_COMMIT]])

  at(directory: string): ReadonlyArray<string> {
    return this.folders.get(directory) ?? []
  }

  write(directory: string, wish: string): void {
    this.folders.set(directory, [...new Set([...this.at(directory), wish])])
  }

  treeAt(commitOrTree: string): string {
    return this.commits.get(commitOrTree)?.tree ?? commitOrTree
  }

  contains(tip: string, commit: string): boolean {
    const parents = this.commits.get(tip)?.parents ?? []
    return tip === commit || parents.some((parent) => this.contains(parent, commit))
  }
}
