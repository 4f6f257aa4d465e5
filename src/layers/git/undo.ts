// An undo first copies both versions of each file into a folder of its own: `work` as the goal left
// it, and `original` as the goal found it. Undoing and redoing then only put one in place of the
// other, so either can be cut short at any point and run again.
import { randomUUID } from "node:crypto"
import * as disk from "node:fs/promises"
import { join, posix } from "node:path"
import { Clock, Effect, FileSystem, Schema } from "effect"
import type { Skipped, Undone } from "../../domain/goal/undo.ts"
import { type Mark, WorkspaceError } from "../../services/Workspace.ts"
import { recordFile } from "../jsonFile.ts"
import { attempt, digestOf } from "./content.ts"
import { ignoredBy } from "./ignored.ts"
import { decodeName, onDisk, shownName, statOf } from "./names.ts"
import { readBlob } from "./objects.ts"
import { type Original, originalsOf } from "./originals.ts"
import type { Shadow } from "./shadow.ts"
import { type Change, diffTrees, readTree } from "./trees.ts"

/** A path, and the number of the folder that has its two versions. */
const Saved = Schema.Struct({ path: Schema.String, folder: Schema.Int })
type Saved = typeof Saved.Type

const record = recordFile(
  Schema.Struct({
    turn: Schema.Int,
    from: Schema.String,
    to: Schema.String,
    undoneAt: Schema.NullOr(Schema.Finite),
    isUndone: Schema.Boolean,
    saved: Schema.Array(Saved),
  }),
)

const recordOf = (records: string): string => join(records, "work.json")

export const readWork = (records: string) => record.read(recordOf(records))

export const markWork = Effect.fnUntraced(function* (records: string, work: Mark) {
  const known = yield* Effect.orElseSucceed(readWork(records), () => undefined)
  // An undo can come so soon after the goal's end that it has made this mark itself.
  if (known?.turn === work.turn && known.to === work.to) return
  yield* record.write(recordOf(records), { ...work, undoneAt: null, isUndone: false, saved: [] })
})

/** One goal's files, and where its records are. */
export interface UndoSite {
  readonly shadow: Shadow
  readonly records: string
  /** The goal's directory, from the top of the work tree. */
  readonly home: string
  readonly baseline: string
}

type Side = "work" | "original"

const sideOf = ({ records }: UndoSite, folder: number, side: Side): string =>
  join(records, "undo", String(folder), side)

/** A file that the goal only stopped ignoring looks new, though it may be the person's own. */
const onceIgnored = Effect.fnUntraced(function* (
  shadow: Shadow,
  from: string,
  added: ReadonlyArray<string>,
) {
  const { git } = shadow
  const files = [...(yield* readTree(git, from))]
  const rules = yield* Effect.forEach(
    files.filter(([path]) => posix.basename(path) === ".gitignore"),
    ([path, { id }]) =>
      Effect.map(readBlob(git, id), (raw) => [path, decodeName(raw.toString("latin1"))] as const),
  )
  return yield* ignoredBy(shadow, Object.fromEntries(rules), added)
})

/** Saves both versions of each changed file that can be taken back, given a snapshot of `now`. */
const save = Effect.fnUntraced(function* (site: UndoSite, work: Mark, now: string) {
  const fs = yield* FileSystem.FileSystem
  const { top, git } = site.shadow
  const differing = (from: string) =>
    Effect.map(diffTrees(git, { from, to: now }), (found) => new Set(found.map(({ path }) => path)))
  const [edited, notBackYet] = [yield* differing(work.to), yield* differing(work.from)]
  const changes = (yield* diffTrees(git, work)).filter(({ path }) => notBackYet.has(path))
  const former = new Map(changes.flatMap(({ path, before }) => (before ? [[path, before]] : [])))
  const added = changes.map(({ path }) => path).filter((path) => !former.has(path))
  const ignored = yield* onceIgnored(site.shadow, work.from, added)
  const readOriginal = yield* originalsOf(site.shadow, site.baseline, former)
  const earlier = yield* Effect.orElseSucceed(
    fs.readDirectory(join(site.records, "undo")),
    () => [],
  )
  const folder = earlier.length + 1
  const lost = new Set<string>()

  /** Gives the reason, if the file is to be left as it is. */
  const saveOne = Effect.fnUntraced(function* ({ path, before, after }: Change) {
    // What has taken the place of a deleted file may be ignored, and so in no snapshot.
    const isBack = after === undefined && (yield* versionOf(top, path)) !== undefined
    if (edited.has(path) || isBack) return "edited"
    if (ignored.has(path)) return "was-ignored"
    if (before === undefined && lost.has(after?.id ?? "")) return "only-copy"
    if (before !== undefined) {
      const original = yield* readOriginal(path, before)
      if (original === undefined) {
        lost.add(before.id)
        return "no-copy"
      }
      yield* writeOriginal(sideOf(site, folder, "original"), path, original)
    }
    if (after !== undefined) yield* copyPath(top, sideOf(site, folder, "work"), path)
    return undefined
  })

  const saved: Array<Saved> = []
  const skipped: Array<Skipped> = []
  // New files come last, when it is known which of them is an old one that was only moved.
  for (const change of changes.toSorted((a, b) => Number(!a.before) - Number(!b.before))) {
    const reason = yield* saveOne(change)
    if (reason === undefined) saved.push({ path: change.path, folder })
    else skipped.push({ path: shownName(change.path), reason })
  }
  return { saved, skipped }
})

/** Puts the `wanted` side's version in place of each file that is still as the other side has it. */
const swap = Effect.fnUntraced(function* (
  site: UndoSite,
  files: ReadonlyArray<Saved>,
  wanted: Side,
) {
  const { top } = site.shadow
  const planned = yield* Effect.forEach(
    files,
    Effect.fnUntraced(function* ({ path, folder }) {
      const source = sideOf(site, folder, wanted)
      const other = sideOf(site, folder, wanted === "work" ? "original" : "work")
      return {
        path,
        source,
        next: yield* versionOf(source, path),
        last: yield* versionOf(other, path),
      }
    }),
  )
  const changed: Array<string> = []
  const skipped: Array<Skipped> = []
  // Removals come first, since a file may have to give way to a folder, or a folder to a file.
  for (const { path, source, next, last } of planned.toSorted(
    (a, b) => Number(!b.next) - Number(!a.next),
  )) {
    const put = Effect.gen(function* () {
      const present = yield* versionOf(top, path)
      if (present === next) return
      const isBlocked = !isReachable(top, path) || statOf(top, path)?.isDirectory() === true
      if (present !== last || isBlocked) {
        return void skipped.push({
          path: shownName(path),
          reason: isBlocked ? "blocked" : "edited",
        })
      }
      yield* next === undefined ? removePath(top, path, site.home) : copyPath(source, top, path)
      changed.push(shownName(path))
    })
    yield* Effect.catch(put, ({ message }) =>
      Effect.sync(() => skipped.push({ path: shownName(path), reason: "failed", cause: message })),
    )
  }
  return { changed, skipped }
})

/** Takes the marked work back. If that was the last thing done, it puts the work back instead. */
export const undo = Effect.fnUntraced(function* <E, R>(
  site: UndoSite,
  snapshot: Effect.Effect<string, E, R>,
) {
  const work = yield* readWork(site.records)
  if (work === undefined) return yield* new WorkspaceError({ message: "No work was recorded." })
  const file = recordOf(site.records)
  const copies = join(site.records, "undo")
  if (work.isUndone) {
    const redone = yield* swap(site, work.saved, "work")
    yield* record.write(file, { ...work, isUndone: false })
    return { ...redone, isRedo: true, copies } satisfies Undone
  }

  const found = yield* save(site, work, yield* snapshot)
  // An undo that was cut short has saved files that now look as if they were never changed.
  const paths = new Set(found.saved.map(({ path }) => path))
  const saved = [...found.saved, ...work.saved.filter(({ path }) => !paths.has(path))]
  const started = { ...work, saved, undoneAt: yield* Clock.currentTimeMillis }
  yield* record.write(file, started)
  const { changed, skipped } = yield* swap(site, found.saved, "original")
  const isUndone = changed.length > 0 || (yield* isAnyBack(site, work.saved))
  yield* record.write(file, { ...started, isUndone })
  return {
    changed,
    skipped: [...found.skipped, ...skipped],
    isRedo: false,
    copies,
  } satisfies Undone
})

const isAnyBack = Effect.fnUntraced(function* (site: UndoSite, files: ReadonlyArray<Saved>) {
  for (const { path, folder } of files) {
    const original = yield* versionOf(sideOf(site, folder, "original"), path)
    if (original === (yield* versionOf(site.shadow.top, path))) return true
  }
  return false
})

// Writes single files into a work tree, where any folder on the way may have become a link.

/** The folders that lead to a path, the innermost first. */
const foldersTo = (path: string): ReadonlyArray<string> => {
  const folder = posix.dirname(path)
  return folder === "." ? [] : [folder, ...foldersTo(folder)]
}

/** True unless a file or a link stands where one of the path's folders should be. */
const isReachable = (top: string, path: string): boolean =>
  foldersTo(path).every((folder) => statOf(top, folder)?.isDirectory() ?? true)

/** The same text for files of the same content and mode. Undefined where there is no file. */
const versionOf = Effect.fnUntraced(function* (top: string, path: string) {
  const stat = isReachable(top, path) ? statOf(top, path) : undefined
  if (stat === undefined || stat.isDirectory()) return undefined
  return `${stat.mode} ${yield* digestOf(top, path)}`
})

/** Has `write` make a draft beside the path, so that a crash never leaves half a file there. */
const replace = (top: string, path: string, write: (draft: Buffer | string) => Promise<void>) =>
  attempt(async () => {
    const folder = posix.dirname(path)
    const draft = onDisk(top, `${folder}/.steward-${randomUUID()}`)
    await disk.mkdir(onDisk(top, folder), { recursive: true })
    try {
      await write(draft)
      await disk.rename(draft, onDisk(top, path))
    } finally {
      await disk.rm(draft, { force: true })
    }
  }).pipe(Effect.uninterruptible)

const writeOriginal = (top: string, path: string, { bytes, isLink, mode }: Original) =>
  replace(top, path, async (draft) => {
    if (isLink) return disk.symlink(bytes, draft)
    await disk.writeFile(draft, bytes, { mode })
    await disk.chmod(draft, mode)
  })

/** Copies a file with its mode, or a link as a link. */
const copyPath = (from: string, to: string, path: string) =>
  replace(to, path, async (draft) => {
    const source = onDisk(from, path)
    const stat = await disk.lstat(source)
    if (stat.isSymbolicLink()) return disk.symlink(await disk.readlink(source, "buffer"), draft)
    await disk.copyFile(source, draft)
    await disk.chmod(draft, stat.mode & 0o7777)
  })

/** Also removes the folders that this leaves empty, as git does, but never `kept`. */
const removePath = Effect.fnUntraced(function* (top: string, path: string, kept: string) {
  yield* attempt(() => disk.unlink(onDisk(top, path)))
  for (const folder of foldersTo(path)) {
    if (folder === kept) return
    if (yield* Effect.isFailure(attempt(() => disk.rmdir(onDisk(top, folder))))) return
  }
})
