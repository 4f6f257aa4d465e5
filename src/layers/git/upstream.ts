import { join, resolve } from "node:path"
import { Effect, FileSystem, Schema } from "effect"
import { onReason } from "../../domain/reason.ts"
import { count } from "../../domain/text.ts"
import type { Upstream, WorkspaceError } from "../../services/Workspace.ts"
import { findArrivals, Position, readPosition, type Step } from "./arrivals.ts"
import type { Git, Spawner } from "./git.ts"
import { ignoredIn } from "./ignored.ts"
import { statOf } from "./names.ts"
import { copyMissing, readBlob, writeBlob } from "./objects.ts"
import { isCheckedOut, projectGit } from "./project.ts"
import { GITLINK, gitlinksIn, listIndex } from "./indexFile.ts"
import { recordFile } from "../jsonFile.ts"
import { borrowing, type Shadow } from "./shadow.ts"
import { type Change, diffTrees, type Entry, isRegularFile, readTree, treeWith } from "./trees.ts"

const MAX_LISTED = 50

const Submodule = Schema.Struct({
  path: Schema.String,
  /** The commit that the repository around it asks for. */
  pin: Schema.String,
  /** The commit that was checked out when the goal began. */
  head: Schema.NullOr(Schema.String),
})
type Submodule = typeof Submodule.Type

const record = recordFile(
  Schema.Struct({
    baseline: Schema.String,
    position: Position,
    submodules: Schema.Array(Submodule),
    /** The commits found to be upstream's so far, since the reflogs that show it can expire. */
    known: Schema.Array(Schema.String),
  }),
)

const fileOf = ({ directory }: Shadow): string => join(directory, "steward-start.json")

const listSubmodules = Effect.fnUntraced(function* (
  top: string,
): Effect.fn.Return<ReadonlyArray<Submodule>, WorkspaceError, Spawner | FileSystem.FileSystem> {
  if (statOf(top, ".gitmodules") === undefined) return []
  const found: Array<Submodule> = []
  for (const { id: pin, path } of gitlinksIn(yield* listIndex(projectGit(top)))) {
    const head = yield* headOf(top, path)
    const inner = head === null ? [] : yield* listSubmodules(join(top, path))
    found.push(
      { path, pin, head },
      ...inner.map((one) => ({ ...one, path: `${path}/${one.path}` })),
    )
  }
  return found
})

const headOf = Effect.fnUntraced(function* (top: string, path: string) {
  if (!(yield* isCheckedOut(top, path))) return null
  const head = projectGit(join(top, path))(["rev-parse", "--verify", "HEAD"])
  return (yield* Effect.orElseSucceed(head, () => "")).trim() || null
})

/** Notes where the clone stands, so that what arrives later can be told from the goal's work. */
export const recordStart = Effect.fnUntraced(function* (shadow: Shadow, baseline: string) {
  const position = yield* readPosition(projectGit(shadow.top))
  const submodules = yield* listSubmodules(shadow.top)
  yield* record.write(fileOf(shadow), { baseline, position, submodules, known: [] })
})

/** The baseline as it is being moved. */
interface Draft {
  readonly shadow: Shadow
  readonly files: Map<string, Entry>
  readonly submodules: Map<string, Submodule>
}

/** Undefined for a goal that began from a commit, or under an earlier release. */
export const followUpstream = Effect.fnUntraced(function* (shadow: Shadow, given?: string) {
  const start = yield* record.read(fileOf(shadow))
  if (start === undefined) return undefined
  const baseline = given ?? start.baseline
  const { commits, steps } = yield* findArrivals(
    projectGit(shadow.top),
    start.position,
    start.known,
  ).pipe(onReason("no-repository", { commits: [], steps: [] }))
  const known = [...new Set([...start.known, ...commits.map(({ id }) => id)])]
  if (known.length > start.known.length) yield* record.write(fileOf(shadow), { ...start, known })
  if (steps.length === 0 && start.submodules.length === 0) {
    return { baseline, tree: baseline, commits: [] }
  }

  const draft: Draft = {
    shadow,
    files: yield* readTree(shadow.git, baseline),
    submodules: new Map(start.submodules.map((submodule) => [submodule.path, submodule])),
  }
  for (const step of steps) yield* apply(draft, shadow.git, step, "")
  const titles = commits.map(({ title }) => title)
  // A submodule's step adds those inside it to the map, and so to this loop.
  for (const submodule of draft.submodules.values()) {
    if (!(yield* followSubmodule(draft, submodule))) continue
    titles.push(`${submodule.pin.slice(0, 7)} Submodule ${JSON.stringify(submodule.path)}`)
  }
  const tree = titles.length === 0 ? baseline : yield* treeWith(shadow, draft.files)
  return { baseline, tree, commits: newestOf(titles) }
})

const newestOf = (titles: ReadonlyArray<string>): Upstream["commits"] => {
  const more = titles.length - MAX_LISTED
  const listed = titles.slice(-MAX_LISTED).toReversed()
  return more > 0 ? [...listed, `and ${count(more, "earlier commit")}`] : listed
}

/** Only the commit that the person or upstream pinned counts. Any other is the worker's choice. */
const followSubmodule = Effect.fnUntraced(function* (draft: Draft, { path, pin, head }: Submodule) {
  const { top, writer } = draft.shadow
  if (pin === head || !(yield* isCheckedOut(top, path))) return false
  const git = projectGit(join(top, path))
  const holdsPin = (commit: string) =>
    Effect.isSuccess(git(["merge-base", "--is-ancestor", pin, commit]))
  if (!(yield* holdsPin("HEAD")) || (head !== null && (yield* holdsPin(head)))) return false
  if (head !== null && (yield* Effect.isFailure(git(["cat-file", "-e", head])))) return false
  const objects = resolve(top, path, (yield* git(["rev-parse", "--git-path", "objects"])).trimEnd())
  yield* apply(
    draft,
    borrowing(writer, [objects]),
    { from: head ?? undefined, to: pin },
    `${path}/`,
  )
  return true
})

/** A change that conflicts with the baseline is passed over, and so stays in the goal's diff. */
const apply = Effect.fnUntraced(function* (draft: Draft, git: Git, step: Step, prefix: string) {
  const { shadow, files, submodules } = draft
  const from = step.from ?? (yield* git(["mktree"], { input: "" })).trim()
  const changes = yield* diffTrees(git, { from, to: step.to })
  // Snapshots hold no file of a submodule that the project's rules ignore.
  const inner = prefix === "" ? [] : changes.map(({ path }) => prefix + path)
  const ignored = yield* ignoredIn(shadow, shadow.top, inner)
  const taken: Array<string> = []
  for (const change of changes) {
    const path = prefix + change.path
    const { before, after } = change
    if (after?.mode === GITLINK) {
      submodules.set(path, { path, pin: after.id, head: submodules.get(path)?.head ?? null })
    }
    const ours = files.get(path)
    if (ours === undefined && ignored.has(path)) continue
    const isUntouched = ours?.id === (before?.mode === GITLINK ? undefined : before?.id)
    const merged = isUntouched ? after : yield* mergeFile(shadow, git, ours, change)
    if (merged === undefined || merged.mode === GITLINK) files.delete(path)
    else files.set(path, merged)
    if (isUntouched && merged !== undefined && merged.mode !== GITLINK) taken.push(merged.id)
  }
  yield* copyMissing(shadow, git, taken)
})

/** Gives `ours` unless the change merges with it cleanly. */
const mergeFile = Effect.fnUntraced(
  function* (shadow: Shadow, git: Git, ours: Entry | undefined, { before, after }: Change) {
    if (!isRegularFile(ours) || !isRegularFile(before) || !isRegularFile(after)) return ours
    if (ours.id === after.id) return ours
    const fs = yield* FileSystem.FileSystem
    const folder = yield* fs.makeTempDirectoryScoped({ directory: shadow.directory })
    const sides = yield* Effect.forEach([ours, before, after], ({ id }, side) => {
      const file = join(folder, String(side))
      return Effect.flatMap(readBlob(git, id), (bytes) =>
        Effect.as(fs.writeFile(file, bytes), file),
      )
    })
    const merged = yield* git(["merge-file", "--stdout", ...sides], { encoding: "latin1" })
    const id = yield* writeBlob(shadow.writer, Buffer.from(merged, "latin1"))
    return { mode: ours.mode === before.mode ? after.mode : ours.mode, id }
  },
  Effect.scoped,
  (merge, _shadow, _git, ours) => Effect.orElseSucceed(merge, () => ours),
)

/** The paths that upstream changed, and that are in the snapshot just as upstream has them. */
export const changedOnlyByUpstream = Effect.fnUntraced(function* <E, R>(
  shadow: Shadow,
  snapshot: Effect.Effect<string, E, R>,
) {
  const upstream = yield* followUpstream(shadow)
  if (upstream === undefined || upstream.tree === upstream.baseline) return new Set<string>()
  const theirs = yield* diffTrees(shadow.git, { from: upstream.baseline, to: upstream.tree })
  const work = yield* diffTrees(shadow.git, { from: upstream.tree, to: yield* snapshot })
  const touched = new Set(work.map(({ path }) => path))
  // A file that upstream removed could be back behind an ignore rule, unseen by the snapshot.
  const isBack = ({ path, after }: Change): boolean =>
    after === undefined && statOf(shadow.top, path) !== undefined
  return new Set(
    theirs.filter((change) => !touched.has(change.path) && !isBack(change)).map(({ path }) => path),
  )
})
