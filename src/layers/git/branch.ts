import { readFileSync } from "node:fs"
import { dirname, join, resolve } from "node:path"
import { Effect, type FileSystem } from "effect"

/** While HEAD is detached for a rebase or a bisection, one of these names the branch. */
const RETURNS_TO = ["rebase-merge/head-name", "rebase-apply/head-name", "BISECT_START"]
/** What HEAD names in a repository that keeps its refs in a table. */
const UNREADABLE = ".invalid"
const DETACHED = /^([0-9a-f]{40,}|detached HEAD)$/

/** Reads git's files, with no program and no other thread, since every request and tool call waits for it. */
export const makeBranchReader = (fs: FileSystem.FileSystem) => {
  const gitDirectories = new Map<string, string>()
  const read = (...path: ReadonlyArray<string>) =>
    Effect.orElseSucceed(
      Effect.try(() => readFileSync(join(...path), "utf8").trim()),
      () => undefined,
    )

  const findGitDirectory = Effect.fnUntraced(function* (directory: string) {
    let folder = yield* Effect.orElseSucceed(fs.realPath(directory), () => undefined)
    while (folder !== undefined) {
      // In a linked worktree or a submodule, .git is a file that says where the directory is.
      const pointer = yield* read(folder, ".git")
      const found = resolve(folder, pointer?.replace(/^gitdir: /, "") ?? ".git")
      if (pointer !== undefined || (yield* read(found, "HEAD")) !== undefined) return found
      folder = dirname(folder) === folder ? undefined : dirname(folder)
    }
    return undefined
  })

  return Effect.fnUntraced(function* (directory: string): Effect.fn.Return<string | null> {
    const gitDirectory = gitDirectories.get(directory) ?? (yield* findGitDirectory(directory))
    const head = gitDirectory && (yield* read(gitDirectory, "HEAD"))
    if (gitDirectory === undefined || !head) {
      gitDirectories.delete(directory)
      return null
    }
    gitDirectories.set(directory, gitDirectory)
    const names = DETACHED.test(head)
      ? yield* Effect.forEach(RETURNS_TO, (file) => read(gitDirectory, file))
      : [head]
    const name = names.find((each) => each && !DETACHED.test(each)) ?? ""
    const branch = name.replace(/^(ref: )?refs\/heads\//, "")
    return branch === UNREADABLE ? null : branch
  })
}
