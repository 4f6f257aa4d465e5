import { createHash } from "node:crypto"
import type { Stats } from "node:fs"
import { join } from "node:path"
import { Clock, Effect, FileSystem, Schema } from "effect"
import { digestOf } from "./content.ts"
import { glob } from "./glob.ts"
import { changedSince } from "./ignored.ts"
import { pickByStat, shownName } from "./names.ts"
import { listTracked, listUntracked } from "./project.ts"
import { recordFile } from "../jsonFile.ts"
import * as Node from "../node.ts"

/** A goal may run in a folder as large as a home, and its checks must not wait for that. */
const LISTING_MILLIS = 5000

/** Any write changes it, even one that puts the old content and date back. */
export const stampOf = ({ size, ino, mtimeMs, ctimeMs }: Stats): string =>
  `${size} ${ino} ${mtimeMs} ${ctimeMs}`

const stampsOf = (folder: string, paths: ReadonlyArray<string>) =>
  Effect.map(
    pickByStat(folder, paths, (path, stat) => [path, stampOf(stat)] as const),
    (entries) => new Map(entries),
  )

/** Outside git, where no index lists the files. It takes a removed file for rewritten. */
export const watchFolder = Effect.fnUntraced(function* (folder: string) {
  const ignore = ["**/{.git,node_modules,__pycache__,.pytest_cache}/**"]
  const paths = yield* glob(["**"], { folder, ignore }).pipe(
    Effect.timeout(LISTING_MILLIS),
    Effect.orElseSucceed(() => []),
  )
  const before = yield* stampsOf(folder, paths)
  const after = Effect.map(stampsOf(folder, paths), (now) => ({
    rewritten: paths.filter((path) => before.get(path) !== now.get(path)).map(shownName),
    isUntouched: false,
  }))
  return { after }
})

/** A file as a check left it. While the stamp holds, the digest need not be taken again. */
const Written = Schema.Struct({
  path: Schema.String,
  stamp: Schema.String,
  digest: Schema.String,
  /** Somebody else had changed it, so the check may only have formatted their work. */
  isWork: Schema.optionalKey(Schema.Boolean),
})
type Written = typeof Written.Type

const record = recordFile(
  Schema.Struct({
    top: Schema.String,
    files: Schema.Array(Written),
    /** Copied in from the person's checkout. These are never work, whatever is done to them. */
    copies: Schema.optionalKey(Schema.Array(Schema.String)),
  }),
)

export const outputRecords = (dataDirectory: string): string => join(dataDirectory, "output")

/** Output belongs to a work tree and not to a goal, since `setup` runs before there is one. */
export interface OutputSite {
  readonly top: string
  /** Where the records of all work trees are kept. */
  readonly records: string
}

const fileOf = ({ top, records }: OutputSite): string =>
  join(records, `${createHash("sha256").update(top).digest("hex")}.json`)

/** A record that cannot be read hides nothing: its files count as work. */
const recorded = (site: OutputSite) =>
  record.read(fileOf(site)).pipe(
    Effect.orElseSucceed(() => undefined),
    Effect.map((found) => ({ files: found?.files ?? [], copies: found?.copies ?? [] })),
  )

const digestIfReadable = (top: string, path: string) =>
  Effect.orElseSucceed(digestOf(top, path), () => undefined)

/** Those of the untracked files that still hold what a check wrote. */
const asWritten = Effect.fnUntraced(function* (
  top: string,
  files: ReadonlyArray<Written>,
  untracked: ReadonlyArray<string>,
) {
  const byPath = new Map(files.map((file) => [file.path, file]))
  const found = yield* pickByStat(
    top,
    untracked.filter((path) => byPath.has(path)),
    (path, stat) => ({ path, stamp: stampOf(stat) }),
  )
  const same = yield* Effect.filter(found, ({ path, stamp }) =>
    byPath.get(path)?.stamp === stamp
      ? Effect.succeed(true)
      : Effect.map(digestIfReadable(top, path), (digest) => digest === byPath.get(path)?.digest),
  )
  return same.flatMap(({ path }) => byPath.get(path) ?? [])
})

const outputAmong = (files: ReadonlyArray<Written>): ReadonlyArray<string> =>
  files.filter(({ isWork }) => !isWork).map(({ path }) => path)

export const currentOutput = Effect.fnUntraced(function* (site: OutputSite) {
  const { files, copies } = yield* recorded(site)
  if (files.length === 0) return copies
  const written = yield* asWritten(site.top, files, yield* listUntracked(site.top))
  return [...outputAmong(written), ...copies]
})

export const copiesIn = (site: OutputSite) => Effect.map(recorded(site), ({ copies }) => copies)

export const markCopied = Effect.fnUntraced(function* (
  site: OutputSite,
  paths: ReadonlyArray<string>,
) {
  const { files, copies } = yield* recorded(site)
  const all = [...new Set([...copies, ...paths])]
  yield* record.write(fileOf(site), { top: site.top, files, copies: all })
})

/** Takes what appears before the scope closes for output, and watches the files that are work. */
export const watchOutput = Effect.fnUntraced(function* (site: OutputSite) {
  const { top } = site
  const since = yield* Clock.currentTimeMillis
  const [tracked, before] = yield* Effect.all([listTracked(top), listUntracked(top)], {
    concurrency: 2,
  })
  const { files: known } = yield* recorded(site)
  const wasOutput = new Set(known.map(({ path }) => path))
  const present = new Set(before)
  const untouched = new Map((yield* asWritten(top, known, before)).map((file) => [file.path, file]))
  /** A formatter leaves its own result alone. What a check rewrites every time is its report. */
  const isWork = (path: string, digest: string): boolean => {
    const last = untouched.get(path)
    return last === undefined ? present.has(path) : last.isWork === true && last.digest === digest
  }

  /** Records the output, and tells whether no untracked file came, went or was output anew. */
  const close = yield* Effect.cached(
    Effect.gen(function* () {
      const untracked = yield* listUntracked(top)
      // By its date, a file that has only ceased to be ignored is not new.
      const others = new Set(untracked.filter((path) => wasOutput.has(path) || !present.has(path)))
      if (others.size > 0) for (const path of tracked) others.delete(path)
      const fresh = yield* pickByStat(top, [...others], (path, stat) =>
        changedSince(stat, since) ? { path, stamp: stampOf(stat) } : undefined,
      )
      const written = yield* Effect.forEach(
        fresh,
        (file) =>
          Effect.map(digestIfReadable(top, file.path), (digest) =>
            digest === undefined ? [] : [{ ...file, digest, isWork: isWork(file.path, digest) }],
          ),
        { concurrency: 16 },
      )
      const { files: earlier, copies } = yield* recorded(site)
      const isStill = fresh.length === 0 && untracked.length === before.length
      if (earlier.length === 0 && fresh.length === 0) return isStill
      if (earlier.length === 0) yield* forgetRemovedWorkTrees(site.records)
      const left = new Set(untracked)
      const files = [...earlier.filter(({ path }) => left.has(path)), ...written.flat()]
      const latest = new Map(files.map((file) => [file.path, file]))
      yield* record.write(fileOf(site), { top, files: [...latest.values()], copies })
      return isStill
    }),
  )
  yield* Effect.addFinalizer(() => Effect.ignore(close, { log: true }))
  const after = Effect.gen(function* () {
    const work = tracked.concat(before.filter((path) => !wasOutput.has(path)))
    // One look at each file is enough here, since a snapshot shows what was removed.
    let found = 0
    const rewritten = yield* pickByStat(top, work, (path, stat) => {
      found++
      return changedSince(stat, since) && !stat.isDirectory() ? shownName(path) : undefined
    })
    const isStill = yield* Effect.orElseSucceed(close, () => false)
    return { rewritten, isUntouched: rewritten.length === 0 && found === work.length && isStill }
  })
  return { after: Effect.provide(after, yield* Node.platform) }
})

const forgetRemovedWorkTrees = Effect.fnUntraced(function* (records: string) {
  const fs = yield* FileSystem.FileSystem
  const forget = Effect.fnUntraced(function* (file: string) {
    const found = yield* record.read(file)
    if (found !== undefined && !(yield* fs.exists(found.top))) yield* fs.remove(file)
  })
  const names = yield* Effect.orElseSucceed(fs.readDirectory(records), () => [])
  for (const name of names) yield* Effect.ignore(forget(join(records, name)))
})
