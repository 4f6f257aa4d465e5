import { devNull, homedir } from "node:os"
import { join, resolve } from "node:path"
import { Effect, FileSystem, Option } from "effect"
import { CODE_EXTENSIONS } from "../../domain/review/paths.ts"
import { OWNER_ONLY_DIRECTORY } from "../dataDirectory.ts"
import { type Git, gitIn, joinZ, splitZ } from "./git.ts"

/**
 * A private git directory over the project's files, one for each goal. It borrows the project's
 * objects and nothing else, so the worker's index, config and excludes cannot hide a change, and
 * recording one never writes to the project.
 */
export interface Shadow {
  /** The top of the project's work tree. */
  readonly top: string
  readonly git: Git
}

/**
 * Outranks any .gitattributes that would call text binary or rewrite it. Code is always text, or one
 * NUL in a comment would keep a whole file from the reviewer.
 */
const ATTRIBUTES = [
  "* !diff !filter !ident !working-tree-encoding\n",
  ...CODE_EXTENSIONS.map((extension) => `*.${extension} diff\n`),
].join("")
const FILE_SYSTEM_SETTINGS = "^core\\.(autocrlf|eol|filemode|symlinks|ignorecase)$"
const GITLINK = "160000"
/** Set for a tree that is to be committed, in which a submodule has to stay one. */
export const KEEP_SUBMODULES = "steward.keepSubmodules"
const TOP_FILE = "steward-top"

const shadowOver = (top: string, gitDirectory: string): Shadow => ({
  top,
  git: gitIn(top, {
    GIT_DIR: gitDirectory,
    GIT_WORK_TREE: top,
    GIT_CONFIG_GLOBAL: devNull,
    GIT_CONFIG_NOSYSTEM: "1",
  }),
})

export const openShadow = Effect.fnUntraced(function* (gitDirectory: string) {
  const fs = yield* FileSystem.FileSystem
  return shadowOver(yield* fs.readFileString(join(gitDirectory, TOP_FILE)), gitDirectory)
})

/** Gives undefined outside a git repository, and in a folder that its repository ignores. */
export const createShadow = Effect.fnUntraced(function* (site: string, gitDirectory: string) {
  const fs = yield* FileSystem.FileSystem
  // Git's relative paths start from the real directory.
  const directory = yield* fs.realPath(site)
  const project = gitIn(directory)
  const located = yield* project([
    "rev-parse",
    "--show-toplevel",
    "--show-object-format",
    ...["objects", "index", "info/exclude"].flatMap((path) => ["--git-path", path]),
  ]).pipe(
    Effect.catchIf(
      (error) => error.message.includes("not a git repository"),
      () => Effect.undefined,
    ),
  )
  if (located === undefined) return undefined
  const [top = "", format, ...paths] = located.trimEnd().split("\n")
  const [objects = "", index = "", exclude = ""] = paths.map((path) => resolve(directory, path))
  const ignoredPath = gitIn(top)(["check-ignore", "--", directory], { allow: [1] })
  if (directory !== top && (yield* ignoredPath) !== "") return undefined

  yield* fs.remove(gitDirectory, { recursive: true, force: true })
  yield* fs.makeDirectory(join(gitDirectory, "info"), OWNER_ONLY_DIRECTORY)
  const shadow = shadowOver(top, gitDirectory)
  yield* shadow.git(["init", "--quiet", "--template=", `--object-format=${format}`])

  const settings = yield* project(["config", "--get-regexp", FILE_SYSTEM_SETTINGS], { allow: [1] })
  const core = settings.replace(
    /^core\.(\w+) ?(.*)$/gm,
    (_, key, value) => `${key} = ${value || 1}`,
  )
  const write = (path: string, text: string, flag: "w" | "a" = "w") =>
    fs.writeFileString(join(gitDirectory, path), text, { flag })
  yield* write("config", `[core]\n${core}excludesFile = ${JSON.stringify(devNull)}\n`, "a")
  yield* write("objects/info/alternates", `${objects}\n`)
  yield* write("info/attributes", ATTRIBUTES)
  yield* write("info/exclude", yield* personalExcludes(project, exclude))
  yield* write(TOP_FILE, top)
  if (yield* fs.exists(index)) yield* seedIndex(shadow, index, join(gitDirectory, "index"))
  return shadow
})

const personalExcludes = Effect.fnUntraced(function* (project: Git, infoExclude: string) {
  const fs = yield* FileSystem.FileSystem
  const configured = yield* project(["config", "--path", "core.excludesFile"], { allow: [1] })
  const configHome = process.env["XDG_CONFIG_HOME"] || join(homedir(), ".config")
  const files = [configured.trim() || join(configHome, "git", "ignore"), infoExclude]
  const rules = yield* Effect.forEach(files, (file) =>
    Effect.orElseSucceed(fs.readFileString(file), () => ""),
  )
  return rules.join("\n")
})

/** Starting from the project's index spares hashing every unchanged file. */
const seedIndex = Effect.fnUntraced(function* ({ top, git }: Shadow, from: string, to: string) {
  const fs = yield* FileSystem.FileSystem
  const modified = Option.getOrElse((yield* fs.stat(from)).mtime, () => 0)
  yield* fs.copyFile(from, to)
  // Git distrusts entries as new as the index itself, which a later date would defeat.
  yield* fs.utimes(to, modified, modified)
  yield* gitIn(top, { GIT_INDEX_FILE: to })([
    "update-index",
    "--no-split-index",
    "--no-untracked-cache",
    "--no-fsmonitor",
  ])
  const unwatched = splitZ(yield* git(["ls-files", "-v", "-z"]))
    .filter((entry) => /^[a-zS]/.test(entry))
    .map((entry) => entry.slice(2))
  if (unwatched.length === 0) return
  for (const flag of ["--no-assume-unchanged", "--no-skip-worktree"]) {
    yield* git(["update-index", flag, "-z", "--stdin"], { input: joinZ(unwatched) })
  }
})

/** The tree of every file that is tracked or not ignored. */
export const writeTree = Effect.fnUntraced(function* (shadow: Shadow) {
  const { git, top } = shadow
  while (yield* openNestedRepositories(shadow));
  yield* git(["add", "--all"])
  const forced = yield* gitIn(top)([
    "ls-files",
    "-z",
    "--cached",
    "--ignored",
    "--exclude-standard",
  ])
  if (forced !== "") {
    yield* git(["update-index", "--add", "--remove", "-z", "--stdin"], { input: forced })
  }
  return (yield* git(["write-tree"])).trim()
})

/**
 * Git records a nested repository as one commit id and sees none of its files, unless the index
 * has an entry inside it. So each gets a placeholder, which `git add` drops again. Tells whether
 * there were any, since they can hold more.
 */
const openNestedRepositories = Effect.fnUntraced(function* ({ git }: Shadow) {
  const entries = splitZ(
    yield* git(["ls-files", "-z", "--stage", "--others", "--exclude-standard"]),
  )
  const keepsSubmodules = (yield* git(["config", KEEP_SUBMODULES], { allow: [1] })) !== ""
  const nested = entries
    .filter((entry) => (!keepsSubmodules && entry.startsWith(`${GITLINK} `)) || entry.endsWith("/"))
    .map((entry) => entry.replace(/^\d{6} \w+ \d\t|\/$/g, ""))
  if (nested.length === 0) return false
  const empty = (yield* git(["hash-object", "-w", "--stdin"], { input: "" })).trim()
  const placeholders = nested.map((path) => `100644 ${empty}\t${path}/.steward-placeholder`)
  yield* git(["update-index", "--replace", "-z", "--index-info"], { input: joinZ(placeholders) })
  return true
})
