import { createHash } from "node:crypto"
import { join } from "node:path"
import { Clock, Effect, FileSystem, Schema } from "effect"
import { digestOf } from "./content.ts"
import { changedSince } from "./ignored.ts"
import { pickByStat, stampOf } from "./names.ts"
import { listFiles } from "./project.ts"
import { recordFile } from "../jsonFile.ts"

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
  const written = yield* asWritten(site.top, files, (yield* listFiles(site.top)).untracked)
  return [...outputAmong(written), ...copies]
})

/** Also those that something else has since written over. */
export const everWritten = (site: OutputSite) =>
  Effect.map(recorded(site), ({ files, copies }) => [...files.map(({ path }) => path), ...copies])

export const copiesIn = (site: OutputSite) => Effect.map(recorded(site), ({ copies }) => copies)

export const markCopied = Effect.fnUntraced(function* (
  site: OutputSite,
  paths: ReadonlyArray<string>,
) {
  const { files, copies } = yield* recorded(site)
  const all = [...new Set([...copies, ...paths])]
  yield* record.write(fileOf(site), { top: site.top, files, copies: all })
})

/** Takes what appears before the scope closes for output. */
export const recordOutput = Effect.fnUntraced(function* (site: OutputSite) {
  const { top } = site
  const since = yield* Clock.currentTimeMillis
  const before = yield* listFiles(top)
  const { files: known } = yield* recorded(site)
  const wasOutput = new Set(known.map(({ path }) => path))
  const present = new Set(before.untracked)
  const untouched = new Map(
    (yield* asWritten(top, known, before.untracked)).map((file) => [file.path, file]),
  )
  /** A formatter leaves its own result alone. What a check rewrites every time is its report. */
  const isWork = (path: string, digest: string): boolean => {
    const last = untouched.get(path)
    return last === undefined ? present.has(path) : last.isWork === true && last.digest === digest
  }

  const close = Effect.gen(function* () {
    const { untracked } = yield* listFiles(top, before.gitlinks)
    const others = new Set(untracked.filter((path) => wasOutput.has(path) || !present.has(path)))
    if (others.size > 0) for (const path of before.tracked()) others.delete(path)
    // By its date, a file that has only ceased to be ignored is not new.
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
    if (earlier.length === 0 && fresh.length === 0) return
    if (earlier.length === 0) yield* forgetRemovedWorkTrees(site.records)
    const left = new Set(untracked)
    const files = [...earlier.filter(({ path }) => left.has(path)), ...written.flat()]
    const latest = new Map(files.map((file) => [file.path, file]))
    yield* record.write(fileOf(site), { top, files: [...latest.values()], copies })
  })
  yield* Effect.addFinalizer(() => Effect.ignore(close, { log: true }))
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
