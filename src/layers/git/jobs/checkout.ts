// What a job reads from the person's checkout. Nothing here writes to it.
import { basename, dirname, isAbsolute, join, posix, relative, resolve, sep } from "node:path"
import { Effect, FileSystem, Stream } from "effect"
import { configPlaces, isProjectConfig } from "../../../domain/localJob/place.ts"
import type { FileStart, Survey } from "../../../services/JobGit.ts"
import type { Worktree } from "../../../services/Worktrees.ts"
import { withHome } from "../../dataDirectory.ts"
import { withAbsolutePaths } from "../../hostConfig.ts"
import { replaceIfChanged } from "../../jsonFile.ts"
import { lines, localGit } from "../git.ts"
import { glob } from "../glob.ts"
import { shownName, statOf, withNames, stampOf } from "../names.ts"
import { copiesIn, markCopied } from "../output.ts"
import { findTop } from "../project.ts"
import { readOrigin } from "../worktrees/remote.ts"
import { commitAt, refused } from "../worktrees/repository.ts"
import { isWorkFile } from "../worktrees/workFile.ts"

const INCLUDE_FILE = ".worktreeinclude"
/** Far more commits than lie between two runs of one plan, and still quick to read. */
const RECENT_COMMITS = 5000
const STATUS = ["status", "--porcelain", "-z", "--no-renames", "--ignore-submodules=dirty"]

export const survey = Effect.fnUntraced(function* (directory: string) {
  const top = yield* findTop(directory)
  if (top === undefined) {
    return yield* refused("A job needs a git repository, and git does not track this folder.")
  }
  const git = localGit(directory)
  const commit = yield* commitAt(git, "HEAD")
  if (commit === undefined) return yield* refused("A job starts from a commit. Make the first one.")
  const folder = (yield* git(["rev-parse", "--show-prefix"])).slice(0, -1)
  const above = folder.split("/").map((_, at, names) => `./${names.slice(0, at).join("/")}/`)
  const found = yield* Effect.all(
    {
      ref: git(["symbolic-ref", "--quiet", "HEAD"], { allow: [1] }),
      identity: Effect.mapError(git(["var", "GIT_AUTHOR_IDENT"]), () =>
        refused("A job commits under your name. Set git's user.name and user.email first."),
      ),
      remoteUrl: Effect.orElseSucceed(readOrigin(top), () => top),
      changes: withNames(git, STATUS),
      nearbyFiles: withNames(localGit(top), [
        "ls-tree",
        "-z",
        "--name-only",
        commit,
        "--",
        ...above,
      ]),
    },
    { concurrency: "unbounded" },
  )
  if (folder !== "" && !found.nearbyFiles.some((path) => path.startsWith(folder))) {
    return yield* refused(`No file in ${folder} is committed, so a worktree would not have it.`)
  }
  const [, name = "", email = ""] = /^(.*) <(.*)>/.exec(found.identity) ?? []
  return {
    top,
    folder,
    branch: found.ref.trim().replace(/^refs\/heads\//, "") || null,
    commit,
    author: { name, email },
    remoteUrl: found.remoteUrl,
    uncommitted: found.changes.map((entry) => shownName(entry.slice(3))),
    nearbyFiles: found.nearbyFiles,
  } satisfies Survey
})

export const locate = Effect.fnUntraced(function* (directory: string, top: string, typed: string) {
  const fs = yield* FileSystem.FileSystem
  const literal = resolve(directory, withHome(typed))
  // OpenCode's picker of files writes an @ before the path. A package's folder may have one too.
  const picked = resolve(directory, withHome(typed.replace(/^@/, "")))
  const exists = (place: string) => Effect.orElseSucceed(fs.exists(place), () => false)
  const given = !(yield* exists(literal)) && (yield* exists(picked)) ? picked : literal
  const folder = yield* Effect.orElseSucceed(fs.realPath(dirname(given)), () => dirname(given))
  const file = join(folder, basename(given))
  const inside = relative(top, file)
  if (inside.split(sep)[0] === ".." || isAbsolute(inside)) {
    return { file, path: null, isIgnored: false }
  }
  const path = inside.replaceAll(sep, "/")
  const ignored = yield* localGit(top)(["check-ignore", "--", `./${path}`], { allow: [1, 128] })
  return { file, path, isIgnored: ignored !== "" }
})

export const readStarts = Effect.fnUntraced(function* (
  folder: string,
  paths: ReadonlyArray<string>,
  maxBytes: number,
) {
  const fs = yield* FileSystem.FileSystem
  const read = (path: string) =>
    fs.stream(resolve(folder, path), { bytesToRead: maxBytes }).pipe(
      Stream.decodeText(),
      Stream.mkString,
      Effect.map((text): ReadonlyArray<FileStart> => [{ path, text }]),
      Effect.orElseSucceed(() => []),
    )
  return (yield* Effect.forEach(paths, read)).flat()
})

/** `records` is where snapshots find what to leave out. */
export const include = Effect.fnUntraced(function* (
  { directory, path }: Worktree,
  records: string,
) {
  const fs = yield* FileSystem.FileSystem
  const rules = join(directory, INCLUDE_FILE)
  if (!(yield* fs.exists(rules))) return
  const listing = ["ls-files", "-z", "--others", "--ignored", `--exclude-from=${rules}`]
  const named = yield* withNames(localGit(directory), listing)
  // The checkout may have moved on since the job's commit, which has its own copy of such a file.
  const tracked = new Set(yield* withNames(localGit(path), ["ls-files", "-z"]))
  const copies = named.filter((name) => !name.endsWith("/") && !tracked.has(name))
  yield* markCopied({ top: yield* fs.realPath(path), records }, copies)
  for (const name of copies) {
    yield* fs.makeDirectory(dirname(join(path, name)), { recursive: true })
    yield* fs.copy(join(directory, name), join(path, name), { overwrite: true })
  }
})

/**
 * OpenCode 1 reads no config above a worktree, and OpenCode 2 lets what is inside overrule it. So
 * the config that the checkout has not committed goes into the worktree, in the very same places.
 * `records` is where snapshots find what to leave out.
 */
export const copyConfig = Effect.fnUntraced(function* (
  { directory, path }: Worktree,
  folder: string,
  records: string,
) {
  const fs = yield* FileSystem.FileSystem
  const places = configPlaces(folder).filter((it) => statOf(directory, it) ?? statOf(path, it))
  if (places.length === 0) return
  const site = { top: yield* fs.realPath(path), records }
  const uncommitted = yield* listUncommitted(directory, "traditional", [
    ...places.map((place) => `:(literal)${place}`),
    ":(exclude,glob)**/node_modules/**",
  ])
  const found = yield* Effect.forEach(uncommitted, (name) => filesAt(directory, name))
  // What was copied once follows the checkout from then on, also back to its committed text.
  const names = [...new Set([...found.flat(), ...(yield* copiesIn(site))])].filter(
    // Behind a link, the place in the worktree may be the person's own file.
    (name) => isProjectConfig(folder, name) && isWorkFile(path, dirname(name)),
  )
  if (names.length === 0) return
  yield* markCopied(site, names)
  for (const name of names) yield* mirror(join(directory, name), join(path, name))
})

/** Git gives one name for a link to a folder, and for a repository inside another. */
const filesAt = (top: string, name: string) =>
  statOf(top, `${name}/`)?.isDirectory()
    ? Effect.map(
        glob(["**"], { folder: join(top, name), ignore: ["**/{.git,node_modules}/**"] }),
        (paths) => paths.map((path) => posix.join(name, path)),
      )
    : Effect.succeed([name])

const mirror = Effect.fnUntraced(function* (source: string, copy: string) {
  const fs = yield* FileSystem.FileSystem
  if (!(yield* fs.exists(source))) return yield* fs.remove(copy, { force: true })
  const bytes = /^opencode\.jsonc?$/.test(basename(source))
    ? Buffer.from(withAbsolutePaths(source, yield* fs.readFileString(source)))
    : yield* fs.readFile(source)
  yield* replaceIfChanged(copy, bytes, (yield* fs.stat(source)).mode)
})

export const trailers = (directory: string, commit: string, name: string) =>
  Effect.map(
    localGit(directory)([
      "rev-list",
      `--max-count=${RECENT_COMMITS}`,
      "--no-commit-header",
      `--format=%(trailers:key=${name},valueonly,unfold)`,
      commit,
      "--",
    ]),
    lines,
  )

/** Files that are changed, untracked or ignored. `matching` names an ignored folder as a whole. */
const listUncommitted = (
  top: string,
  ignored: "traditional" | "matching",
  pathspecs: ReadonlyArray<string>,
) => {
  const options = ["--untracked-files=all", `--ignored=${ignored}`, "--", ...pathspecs]
  return Effect.map(withNames(localGit(top), [...STATUS, ...options]), (entries) =>
    entries.map((entry) => entry.slice(3)),
  )
}

export const stamps = Effect.fnUntraced(function* (top: string) {
  const paths = (yield* listUncommitted(top, "matching", [])).filter((it) => !it.endsWith("/"))
  return new Map(
    paths.map((path) => {
      const stat = statOf(top, path)
      return [shownName(path), stat ? stampOf(stat) : "gone"]
    }),
  )
})
