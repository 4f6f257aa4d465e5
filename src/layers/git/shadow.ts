import { randomUUID } from "node:crypto"
import { delimiter, join, resolve } from "node:path"
import { Effect, FileSystem, Option } from "effect"
import { CODE_EXTENSIONS } from "../../domain/review/paths.ts"
import { WorkspaceError } from "../../services/Workspace.ts"
import { type Git, gitIn, withEnvironment } from "./git.ts"
import { copyIndex, GITLINK, listIndex, parseEntry, updateIndex } from "./indexFile.ts"
import { linesStarting } from "./names.ts"
import { DISK_SETTING, makePrivateDirectory, readSettings } from "./privateDirectory.ts"
import { xdgHome } from "../dataDirectory.ts"

/**
 * A private git directory over the project's files, one for each goal. It reads the project's
 * objects and nothing else, so the worker's index, config and excludes cannot hide a change, and
 * recording one never writes to the project.
 */
export interface Shadow {
  /** The top of the project's work tree. */
  readonly top: string
  readonly directory: string
  /** Also sees the project's objects. */
  readonly git: Git
  /** Sees only the shadow's own objects, so nothing that it writes rests on the project's. */
  readonly writer: Git
}

/**
 * Outranks any .gitattributes that would call text binary or rewrite it. Code is always text, or one
 * NUL in a comment would keep a whole file from the reviewer.
 */
const ATTRIBUTES = [
  "* !diff !filter !ident !working-tree-encoding\n",
  ...CODE_EXTENSIONS.map((extension) => `*.${extension} diff\n`),
].join("")
const TOP_FILE = "steward-top"
const OBJECTS_FILE = "steward-objects"
/** Stands for the person's config and excludes. Git for Windows rejects the null device there. */
const EMPTY_FILE = "steward-empty"

/** The same git, reading the objects in these folders too. */
export const borrowing = (git: Git, folders: ReadonlyArray<string>): Git =>
  withEnvironment(git, {
    GIT_ALTERNATE_OBJECT_DIRECTORIES: folders.map((path) => JSON.stringify(path)).join(delimiter),
  })

const shadowOver = (top: string, directory: string, objects: string | undefined): Shadow => {
  const writer = gitIn(top, {
    GIT_DIR: directory,
    GIT_WORK_TREE: top,
    GIT_CONFIG_GLOBAL: join(directory, EMPTY_FILE),
    GIT_CONFIG_NOSYSTEM: "1",
    GIT_NO_REPLACE_OBJECTS: undefined,
  })
  return { top, directory, writer, git: objects ? borrowing(writer, [objects]) : writer }
}

export const openShadow = Effect.fnUntraced(function* (directory: string) {
  const fs = yield* FileSystem.FileSystem
  if (!(yield* fs.exists(directory))) {
    const message =
      "The goal's snapshots were deleted, so its work cannot be compared with where it began. Start it again with /goal <objective>"
    return yield* new WorkspaceError({ message })
  }
  const top = yield* fs.readFileString(join(directory, TOP_FILE))
  // An earlier release named the project's objects in git's own file of alternates.
  const objects = yield* Effect.option(fs.readFileString(join(directory, OBJECTS_FILE)))
  return shadowOver(top, directory, Option.getOrUndefined(objects))
})

/** Gives the shadow, where the project keeps its objects, and the paths of its submodules. */
export const createShadow = Effect.fnUntraced(function* (top: string, directory: string) {
  const fs = yield* FileSystem.FileSystem
  const project = gitIn(top)
  const asked = ["objects", "index", "info/exclude"].flatMap((path) => ["--git-path", path])
  const [located, disk, excludesFile] = yield* Effect.all(
    [
      project(["rev-parse", "--show-object-format", ...asked]),
      readSettings(project, DISK_SETTING),
      project(["config", "--path", "core.excludesFile"], { allow: [1] }),
    ],
    { concurrency: "unbounded" },
  )
  const [format = "", ...paths] = located.trimEnd().split("\n")
  const [objects = "", index = "", exclude = ""] = paths.map((path) => resolve(top, path))

  const write = (path: string, text: string) => fs.writeFileString(join(directory, path), text)
  yield* fs.remove(directory, { recursive: true, force: true })
  yield* makePrivateDirectory(directory, format, [
    ...disk,
    ["core.excludesFile", join(directory, EMPTY_FILE)],
  ])
  const shadow = shadowOver(top, directory, objects)
  yield* write(EMPTY_FILE, "")
  yield* write("info/attributes", ATTRIBUTES)
  yield* fs.writeFile(
    join(directory, "info/exclude"),
    yield* personalExcludes(excludesFile, exclude),
  )
  yield* write(OBJECTS_FILE, objects)
  yield* write(TOP_FILE, top)
  const submodules = (yield* fs.exists(index)) ? yield* seedIndex(shadow, index) : []
  return { shadow, objects, submodules }
})

const personalExcludes = Effect.fnUntraced(function* (configured: string, infoExclude: string) {
  const fs = yield* FileSystem.FileSystem
  const files = [configured.trim() || join(xdgHome("CONFIG"), "git", "ignore"), infoExclude]
  const rules = yield* Effect.forEach(files, (file) =>
    Effect.orElseSucceed(fs.readFile(file), () => Buffer.of()),
  )
  return Buffer.concat(rules.flatMap((bytes) => [bytes, Buffer.from("\n")]))
})

/** Starting from the project's index spares hashing every unchanged file. Gives its submodules. */
const seedIndex = Effect.fnUntraced(function* ({ top, directory, git }: Shadow, from: string) {
  const index = join(directory, "index")
  yield* copyIndex(from, index)
  yield* gitIn(top, { GIT_INDEX_FILE: index })([
    "update-index",
    "--no-split-index",
    "--no-untracked-cache",
    "--no-fsmonitor",
  ])
  const listing = yield* listIndex(git, "-v")
  const pathsOf = (start: RegExp): ReadonlyArray<string> =>
    linesStarting(listing, start).map((line) => parseEntry(line.slice(2)).path)
  const unwatched = pathsOf(/[a-zS] /)
  for (const flag of ["--no-assume-unchanged", "--no-skip-worktree"]) {
    yield* updateIndex(git, [flag, "--stdin"], unwatched)
  }
  return pathsOf(new RegExp(`. ${GITLINK}`))
})

/** An empty index that nothing else uses, until the scope closes. */
export const scratchIndex = Effect.fnUntraced(function* ({ directory }: Shadow, git: Git) {
  const fs = yield* FileSystem.FileSystem
  const file = join(directory, `index-${randomUUID()}`)
  yield* Effect.addFinalizer(() => Effect.ignore(fs.remove(file, { force: true })))
  return { file, git: withEnvironment(git, { GIT_INDEX_FILE: file }) }
})
