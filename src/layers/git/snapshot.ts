import { extname, join, resolve } from "node:path"
import { Effect, FileSystem } from "effect"
import { onReason } from "../../domain/reason.ts"
import { CODE_EXTENSIONS, isLockFile } from "../../domain/review/paths.ts"
import { type Span, WorkspaceError } from "../../services/Workspace.ts"
import { isBinary, readStart } from "./content.ts"
import { type Git, gitIn, lines } from "./git.ts"
import { pickByStat, shownName, withNames } from "./names.ts"
import { exportObjects, writeBlob } from "./objects.ts"
import { projectGit } from "./project.ts"
import { borrowing, scratchIndex, type Shadow } from "./shadow.ts"
import { copyIndex, GITLINK, readIndex, setEntries, updateIndex, writeIndex } from "./indexFile.ts"
import { type Change, diffTrees, parseChanges } from "./trees.ts"

/** Of a binary over this size, a snapshot holds the id and not the content. */
const MAX_STORED_BINARY_BYTES = 8_000_000
const MAX_NESTING = 20
const PLACEHOLDER = ".steward-placeholder"
/** Names that mean .git on some file system. Git would pass over them, and so hide their files. */
const RESERVED = /(^|[/\\])(\.git|git~1)[. ]*([/\\:]|$)/i
const ADD = ["--add", "--remove", "--replace", "--stdin"]
const REMOVE = ["--force-remove", "--stdin"]

/**
 * The tree of every file that is tracked or not ignored, but for `output`. It works on a copy of the
 * index, so any number of processes can take one at once, and a killed one leaves no lock. Output
 * that is among `copies` may stand in for a tracked file, whose entry then stays as it is. It also
 * gives the files that it had to read, since they are new or their date is.
 */
export const writeTree = Effect.fnUntraced(function* (
  shadow: Shadow,
  output: ReadonlyArray<string>,
  copies: ReadonlySet<string>,
) {
  const fs = yield* FileSystem.FileSystem
  const index = join(shadow.directory, "index")
  const { git, file } = yield* scratchIndex(shadow, shadow.writer)
  // Git never writes an index in place, so a link is as good as a copy.
  if (yield* fs.exists(index))
    yield* Effect.catch(fs.link(index, file), () => copyIndex(index, file))

  const diffFiles = ["diff-files", "-z", "--raw", "--no-abbrev", "--ignore-submodules=dirty"]
  const changes = parseChanges(yield* withNames(git, diffFiles))
  const gone = changes.filter(isGone).map(({ path }) => path)
  const dropped = [...gone, ...output].filter((path) => !copies.has(path))
  yield* updateIndex(git, REMOVE, dropped)

  const isOutput = new Set(output)
  const edited = changes.filter((change) => !isGone(change)).map(({ path }) => path)
  const withoutOutput = (paths: ReadonlyArray<string>) => paths.filter((it) => !isOutput.has(it))
  const read = withoutOutput([...edited, ...(yield* listNewFiles(git))])
  yield* addFiles(shadow.top, git, read)
  const first = yield* writeIndex(git)
  const forced = withoutOutput(yield* listTrackedButIgnored(shadow, first))
  yield* addFiles(shadow.top, git, forced)

  const tree = forced.length === 0 ? first : yield* writeIndex(git)
  // Windows refuses while another process reads the index, and that one's copy will do as well.
  yield* Effect.ignore(fs.rename(file, index))
  return { tree, read }
}, Effect.scoped)

/** Also true of a file in whose place there is now a repository. */
const isGone = ({ status, before, after }: Change): boolean =>
  status === "D" || (status === "T" && after?.mode === GITLINK && before?.mode !== GITLINK)

const addFiles = Effect.fnUntraced(function* (top: string, git: Git, paths: ReadonlyArray<string>) {
  const reserved = paths.find((path) => RESERVED.test(path))
  if (reserved !== undefined) {
    const message = `Git cannot record ${JSON.stringify(shownName(reserved))}. Rename or ignore it.`
    return yield* new WorkspaceError({ message })
  }
  const large = new Set(yield* largeBinaries(top, paths))
  const stored = paths.filter((path) => !large.has(path))
  yield* updateIndex(git, ADD, stored)
  if (large.size > 0) yield* addWithoutContent(git, large)
})

/** Matching every file against the ignore rules is slow, and needless if `tree` lacks none. */
const listTrackedButIgnored = Effect.fnUntraced(
  function* ({ top, directory }: Shadow, tree: string) {
    const git = borrowing(projectGit(top), [join(directory, "objects")])
    const filesIn = Effect.fnUntraced(function* (...listing: ReadonlyArray<string>) {
      const paths = yield* withNames(git, listing)
      return yield* pickByStat(top, paths, (path, stat) => (stat.isDirectory() ? undefined : path))
    })
    const onlyInIndex = ["--cached", "--name-only", "--diff-filter=AU", "--ignore-submodules"]
    const lacking = yield* filesIn("diff-index", "-z", ...onlyInIndex, tree)
    if (lacking.length === 0) return []
    return yield* filesIn("ls-files", "-z", "--cached", "--ignored", "--exclude-standard")
  },
  onReason("no-repository", []),
)

/**
 * Git lists a nested repository as one folder and sees none of its files, unless the index has an
 * entry inside it. So each gets a placeholder for a while, and may then turn out to hold more.
 */
const listNewFiles = Effect.fnUntraced(function* (git: Git) {
  const placeholders: Array<string> = []
  for (let depth = 0; ; depth++) {
    const paths = yield* withNames(git, ["ls-files", "-z", "--others", "--exclude-standard"])
    const nested = paths.filter((path) => path.endsWith("/"))
    if (nested.length === 0) {
      yield* updateIndex(git, REMOVE, placeholders)
      return paths
    }
    if (depth === MAX_NESTING || nested.some((path) => placeholders.includes(path + PLACEHOLDER))) {
      const name = JSON.stringify(shownName(nested[0] ?? ""))
      return yield* new WorkspaceError({ message: `Git cannot look inside ${name}. Ignore it.` })
    }
    const empty = yield* writeBlob(git, Buffer.of())
    const added = nested.map((path) => path + PLACEHOLDER)
    yield* setEntries(
      git,
      added.map((path) => ({ mode: "100644", id: empty, path })),
    )
    placeholders.push(...added)
  }
})

/** Has snapshots hold the files of submodules. In a tree that is to be committed, they stay as they are. */
export const openSubmodules = ({ git }: Shadow, paths: ReadonlyArray<string>) =>
  updateIndex(git, REMOVE, paths)

const isAlwaysText = (path: string): boolean =>
  CODE_EXTENSIONS.includes(extname(path).slice(1)) || isLockFile(path)

const largeBinaries = Effect.fnUntraced(function* (top: string, paths: ReadonlyArray<string>) {
  const large = yield* pickByStat(top, paths, (path, { size }) =>
    size > MAX_STORED_BINARY_BYTES && !isAlwaysText(path) ? path : undefined,
  )
  return yield* Effect.filter(large, (path) => Effect.map(readStart(top, path), isBinary))
})

/** The tree gets each file's true id, and whatever reads that id gets a few bytes in its place. */
const addWithoutContent = Effect.fnUntraced(function* (git: Git, paths: ReadonlySet<string>) {
  yield* updateIndex(git, ["--info-only", ...ADD], [...paths])
  const replaced = yield* replacedIds(git)
  for (const { id, path } of yield* readIndex(git)) {
    if (!paths.has(path) || replaced.has(id)) continue
    const standIn = yield* writeBlob(git, Buffer.from(`\0\x01${id} is a large binary`))
    yield* git(["update-ref", `refs/replace/${id}`, standIn])
  }
})

const replacedIds = (git: Git) =>
  Effect.map(
    git(["for-each-ref", "--format=%(refname:lstrip=2)", "refs/replace"]),
    (ids) => new Set(lines(ids)),
  )

/** A commit needs the content that snapshots leave out. It is read from the files as they are now. */
const storeLargeBinaries = Effect.fnUntraced(function* (shadow: Shadow, span: Span) {
  const { git } = yield* scratchIndex(shadow, shadow.writer)
  const replaced = yield* replacedIds(git)
  if (replaced.size === 0) return
  const changes = yield* diffTrees(shadow.git, span)
  const paths = changes
    .filter(({ after }) => after && replaced.has(after.id))
    .map(({ path }) => path)
  yield* updateIndex(git, ADD, paths)
}, Effect.scoped)

/** Begins from a commit rather than from the files, so that all that would be pushed is reviewed. */
export const treeOf = Effect.fnUntraced(function* ({ git }: Shadow, revision: string) {
  const id = yield* git(["rev-parse", "--verify", "--end-of-options", `${revision}^{tree}`])
  // The project's index has a filtered file as it is stored, and would pass that off as its content.
  yield* git(["read-tree", "--reset", id.trim()])
  return id.trim()
})

export const exportTree = Effect.fnUntraced(function* (shadow: Shadow, { from, to }: Span) {
  if (from === to) return
  const { top } = shadow
  const [found] = yield* Effect.all(
    [gitIn(top)(["rev-parse", "--git-path", "objects"]), storeLargeBinaries(shadow, { from, to })],
    { concurrency: 2 },
  )
  yield* exportObjects(shadow, resolve(top, found.trim()), [to, `^${from}`])
})
