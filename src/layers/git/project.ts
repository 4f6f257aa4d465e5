import { dirname, join } from "node:path"
import { Effect, FileSystem } from "effect"
import { onReason } from "../../domain/reason.ts"
import type { WorkspaceError } from "../../services/Workspace.ts"
import { type Git, gitIn, localGit, type Spawner } from "./git.ts"
import { readGitlinks } from "./indexFile.ts"
import { statOf, withNames } from "./names.ts"

/** The project's own git. Should its .git be deleted, no repository further up takes its place. */
export const projectGit = (top: string): Git =>
  localGit(top, { GIT_CEILING_DIRECTORIES: dirname(top) })

/** The top of the work tree. Undefined outside git, and in a folder that its repository ignores. */
export const findTop = Effect.fnUntraced(function* (site: string) {
  const fs = yield* FileSystem.FileSystem
  const directory = yield* fs.realPath(site)
  const found = yield* gitIn(directory)(["rev-parse", "--show-toplevel"]).pipe(
    onReason("no-repository", ""),
  )
  if (found === "") return undefined
  // Git for Windows writes forward slashes.
  const top = yield* fs.realPath(found.slice(0, -1))
  if (directory === top) return top
  const ignored = yield* gitIn(top)(["check-ignore", "--", directory], { allow: [1] })
  return ignored === "" ? top : undefined
})

/** Whether git can be run in a repository at `path`, and no link leads there. */
export const isCheckedOut = Effect.fnUntraced(function* (top: string, path: string) {
  const fs = yield* FileSystem.FileSystem
  if (statOf(top, `${path}/.git`) === undefined) return false
  const real = yield* Effect.orElseSucceed(fs.realPath(join(top, path)), () => undefined)
  return real === join(top, path)
})

/** A large index is slow to list, and most repositories have none. */
export const gitlinksOf = (top: string) =>
  statOf(top, ".gitmodules") ? readGitlinks(projectGit(top)) : Effect.succeed([])

type Listed = Effect.Effect<ReadonlyArray<string>, WorkspaceError, Spawner | FileSystem.FileSystem>

/** What `list` gives in each of the repositories at `folders`, as paths from `top`. */
const inside = (top: string, folders: ReadonlyArray<string>, list: (top: string) => Listed) =>
  Effect.filter(folders, (folder) => isCheckedOut(top, folder)).pipe(
    Effect.flatMap(
      Effect.forEach((folder) =>
        Effect.match(list(join(top, folder)), {
          onSuccess: (names) => names.map((name) => `${folder}/${name}`),
          onFailure: () => [],
        }),
      ),
    ),
    Effect.map((lists) => lists.flat()),
  )

const inSubmodules = (top: string, list: (top: string) => Listed): Listed =>
  Effect.flatMap(gitlinksOf(top), (links) =>
    inside(
      top,
      links.map(({ path }) => path),
      list,
    ),
  )

/** With the files of the submodules. */
export const listTracked = (top: string): Listed =>
  Effect.zipWith(
    withNames(projectGit(top), ["ls-files", "-z"]),
    inSubmodules(top, listTracked),
    (own, inner) => own.concat(inner),
  ).pipe(onReason("no-repository", []))

/** Those that are not ignored, in the submodules too, and all files of other repositories inside. */
export const listUntracked = (top: string): Listed =>
  Effect.gen(function* () {
    const listing = ["ls-files", "-z", "--others", "--exclude-standard"]
    const others = yield* withNames(projectGit(top), listing)
    const clones = others.filter((path) => path.endsWith("/")).map((path) => path.slice(0, -1))
    return [
      ...others.filter((path) => !path.endsWith("/")),
      ...(yield* inSubmodules(top, listUntracked)),
      ...(yield* inside(top, clones, listTracked)),
      ...(yield* inside(top, clones, listUntracked)),
    ]
  }).pipe(onReason("no-repository", []))
