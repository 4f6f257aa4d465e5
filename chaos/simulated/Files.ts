import { createHash } from "node:crypto"

/** All work is wishes, such as `wish-7`, and a tree is the list of those that are fulfilled. */
export const wishesIn = (text: string): ReadonlyArray<string> => [
  ...new Set(text.match(/wish-\d+/g)),
]

export const treeOf = (wishes: ReadonlyArray<string>): string =>
  `tree(${wishes.toSorted().join(" ")})`

/** All that a tree holds: wishes, the plan's ticks such as `tick-7`, and what others wrote. */
export const namesIn = (tree: string): ReadonlyArray<string> => tree.match(/\w+-\d+/g) ?? []

export const isTick = (name: string): boolean => name.startsWith("tick-")

export const tickOf = (wish: string): string => wish.replace("wish", "tick")

export const PROJECT = "/project"
export const FIRST_COMMIT = "c0"

export interface Commit {
  readonly tree: string
  readonly parents: ReadonlyArray<string>
  readonly message?: string
}

/** The checkout, the worktrees and git, local and remote. */
export class Files {
  readonly folders = new Map<string, ReadonlyArray<string>>()
  readonly commits = new Map<string, Commit>([[FIRST_COMMIT, { tree: treeOf([]), parents: [] }]])
  readonly remote = new Map([["main", FIRST_COMMIT]])
  /** The person's own branch, which the checkout has. */
  main = FIRST_COMMIT
  /** The files of the checkout that hold the person's uncommitted work. */
  readonly uncommitted = new Set<string>()
  /** The steps of the plan, each one wish. */
  readonly plan: Array<string> = []

  at(directory: string): ReadonlyArray<string> {
    return this.folders.get(directory) ?? []
  }

  write(directory: string, wish: string): void {
    this.folders.set(directory, [...new Set([...this.at(directory), wish])])
    if (directory === PROJECT) this.uncommitted.delete(wish)
  }

  /** Leaves the folder with these files and no others. */
  replace(directory: string, names: ReadonlyArray<string>): void {
    this.folders.set(directory, names)
    if (directory === PROJECT) this.uncommitted.clear()
  }

  /** The same commit always gets the same id. */
  store(commit: Commit): string {
    const id = createHash("sha1").update(JSON.stringify(commit)).digest("hex")
    this.commits.set(id, commit)
    return id
  }

  /** The commits that lead to `tip`, oldest first. */
  history(tip: string): ReadonlyArray<string> {
    const [parent] = this.commits.get(tip)?.parents ?? []
    return parent === undefined ? [tip] : [...this.history(parent), tip]
  }

  namesAt(commitOrTree: string): ReadonlyArray<string> {
    return namesIn(this.treeAt(commitOrTree))
  }

  treeAt(commitOrTree: string): string {
    return this.commits.get(commitOrTree)?.tree ?? commitOrTree
  }

  contains(tip: string, commit: string): boolean {
    const parents = this.commits.get(tip)?.parents ?? []
    return tip === commit || parents.some((parent) => this.contains(parent, commit))
  }
}
