import { join } from "node:path"
import { Effect, FileSystem } from "effect"
import type { NewCommit } from "../../services/Worktrees.ts"
import { type Git, gitIn } from "../git/git.ts"
import type { Environment, Repository } from "./repository.ts"

/**
 * A git directory that lasts for one operation. It shares the project's objects and not its
 * config, so no filter, merge driver, helper or address that a worker wrote there applies.
 */
export interface PrivateGit {
  readonly path: string
  readonly git: Git
  readonly gitWith: (env: Environment, cwd?: string) => Git
}

/** It sees few of the project's refs, so any housekeeping from here would throw objects away. */
const configFor = (objectFormat: string): string => `[core]
repositoryFormatVersion = 1
splitIndex = false
sparseCheckout = false
ignoreStat = false
safecrlf = false
[extensions]
objectFormat = ${objectFormat}
preciousObjects = true
[gc]
auto = 0
[maintenance]
auto = false
[fetch]
writeCommitGraph = false
[submodule]
recurse = false
`

export const openPrivateGit = Effect.fnUntraced(function* (project: Repository) {
  const fs = yield* FileSystem.FileSystem
  const path = yield* fs.makeTempDirectoryScoped({ prefix: "steward-git-" })
  for (const folder of ["refs/heads", "info"]) {
    yield* fs.makeDirectory(join(path, folder), { recursive: true })
  }
  yield* fs.writeFileString(join(path, "HEAD"), "ref: refs/heads/unborn\n")
  yield* fs.writeFileString(join(path, "config"), configFor(project.objectFormat))
  for (const file of ["shallow", "info/exclude"]) {
    const source = join(project.common, file)
    if (yield* fs.exists(source)) yield* fs.copyFile(source, join(path, file))
  }
  const gitWith = (env: Environment, cwd = path): Git =>
    gitIn(cwd, {
      GIT_DIR: path,
      GIT_OBJECT_DIRECTORY: join(project.common, "objects"),
      GIT_LFS_SKIP_SMUDGE: "1",
      ...env,
    })
  const opened: PrivateGit = { path, git: gitWith({}), gitWith }
  return opened
})

export const writeCommit = Effect.fnUntraced(function* (
  { gitWith }: PrivateGit,
  { tree, parents, message, author, at }: NewCommit,
) {
  const date = `@${Math.floor(at / 1000)} +0000`
  const git = gitWith({
    GIT_AUTHOR_NAME: author.name,
    GIT_AUTHOR_EMAIL: author.email,
    GIT_AUTHOR_DATE: date,
    GIT_COMMITTER_NAME: author.name,
    GIT_COMMITTER_EMAIL: author.email,
    GIT_COMMITTER_DATE: date,
  })
  const id = yield* git(
    ["commit-tree", "--no-gpg-sign", ...parents.flatMap((parent) => ["-p", parent]), tree],
    { input: `${message.replaceAll("\0", "").trimEnd()}\n` },
  )
  return id.trim()
})
