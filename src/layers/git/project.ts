import { dirname, join } from "node:path"
import { Effect, FileSystem } from "effect"
import { onReason } from "../../domain/reason.ts"
import type { WorkspaceError } from "../../services/Workspace.ts"
import { type Git, gitIn, localGit, type Spawner } from "./git.ts"
import { gitlinksIn, listIndex } from "./indexFile.ts"
import { namesIn, statOf, withNames } from "./names.ts"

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

export interface Listing {
  /** Worked out when asked for, since it is long and seldom needed. */
  readonly tracked: () => ReadonlyArray<string>
  /** And not ignored. */
  readonly untracked: ReadonlyArray<string>
  /** The folders of its own submodules. */
  readonly gitlinks: ReadonlyArray<string>
}

const NO_FILES: Listing = { tracked: () => [], untracked: [], gitlinks: [] }

/**
 * The project's files, with those of the submodules and other repositories inside it. Given the
 * `gitlinks` of an earlier listing, it spares reading the index, and has only the untracked files.
 */
export const listFiles = Effect.fnUntraced(
  function* (
    top: string,
    gitlinks?: Listing["gitlinks"],
  ): Effect.fn.Return<Listing, WorkspaceError, Spawner | FileSystem.FileSystem> {
    const git = projectGit(top)
    const [index, others] = yield* Effect.all(
      [
        gitlinks ? Effect.succeed("") : listIndex(git),
        withNames(git, ["ls-files", "-z", "--others", "--exclude-standard"]),
      ],
      { concurrency: 2 },
    )
    const inside = Effect.fnUntraced(function* (path: string) {
      if (!(yield* isCheckedOut(top, path))) return NO_FILES
      const listing = yield* Effect.orElseSucceed(listFiles(join(top, path)), () => NO_FILES)
      const fromTop = (name: string): string => `${path}/${name}`
      return {
        tracked: () => listing.tracked().map(fromTop),
        untracked: listing.untracked.map(fromTop),
      }
    })
    const links = gitlinks ?? gitlinksIn(index).map(({ path }) => path)
    const submodules = yield* Effect.forEach(links, inside)
    const clones = yield* Effect.forEach(
      others.filter((path) => path.endsWith("/")),
      (path) => inside(path.slice(0, -1)),
    )
    return {
      gitlinks: links,
      tracked: () =>
        namesIn(index)
          .map((line) => line.slice(line.indexOf("\t") + 1))
          .concat(submodules.flatMap(({ tracked }) => tracked())),
      untracked: [
        ...others.filter((path) => !path.endsWith("/")),
        ...submodules.flatMap(({ untracked }) => untracked),
        ...clones.flatMap(({ tracked, untracked }) => [...tracked(), ...untracked]),
      ],
    }
  },
  onReason("no-repository", NO_FILES),
)
