// A tree does not hold a file as it was on disk. Git converts line ends, what was committed has
// been through the person's filters, and of a mode only the executable bit is kept. So a goal's
// start notes each file's size and mode, and bytes are given back only if they have that size.
import { join } from "node:path"
import { Effect, FileSystem } from "effect"
import { OWNER_ONLY_FILE } from "../dataDirectory.ts"
import { CONVERTING, type Git, joinZ, splitZ } from "./git.ts"
import { pickByStat, withNames } from "./names.ts"
import { readBlob, readStarts } from "./objects.ts"
import { asConfig, readSettings } from "./privateDirectory.ts"
import { projectGit } from "./project.ts"
import { borrowing, type Shadow } from "./shadow.ts"
import { type Entry, isRegularFile, readTree } from "./trees.ts"

const STATS_FILE = "steward-stats"
const FILTERS_FILE = "steward-filters"
/** The bytes pass through one string. */
const MAX_BYTES = 200_000_000
/** Files below this size are read by one run of git. */
const SMALL_BYTES = 100_000
const TYPE_BITS = 0o170000
const LINK_TYPE = 0o120000

/** A file as it was on disk. The bytes of a link are the path that it holds. */
export interface Original {
  readonly bytes: Buffer
  readonly isLink: boolean
  readonly mode: number
}

interface Stat {
  readonly mode: number
  readonly size: number
}

const filtersOf = (top: string) => Effect.map(readSettings(projectGit(top), /^filter\./), asConfig)

/** Follows a goal's first snapshot, whose index it reads. */
export const recordOriginals = Effect.fnUntraced(function* ({ top, directory, git }: Shadow) {
  const fs = yield* FileSystem.FileSystem
  const [paths, filters] = yield* Effect.all([withNames(git, ["ls-files", "-z"]), filtersOf(top)], {
    concurrency: 2,
  })
  const lines = yield* pickByStat(top, paths, (path, { mode, size }) => `${mode} ${size} ${path}`)
  yield* fs.writeFileString(join(directory, STATS_FILE), joinZ(lines), OWNER_ONLY_FILE)
  yield* fs.writeFileString(join(directory, FILTERS_FILE), filters, OWNER_ONLY_FILE)
})

/** Empty for a goal that began under an earlier release. */
const readRecord = ({ directory }: Shadow, name: string) =>
  FileSystem.FileSystem.use((fs) => fs.readFileString(join(directory, name))).pipe(
    Effect.orElseSucceed(() => ""),
  )

const readStats = (shadow: Shadow) =>
  Effect.map(readRecord(shadow, STATS_FILE), (text) => {
    const stats = splitZ(text).map((line): [string, Stat] => {
      const [mode = "", size = ""] = line.split(" ", 2)
      return [line.slice(mode.length + size.length + 2), { mode: Number(mode), size: Number(size) }]
    })
    return new Map(stats)
  })

/** For each path, which of the attributes that convert a file are set. */
const conversionsOf = Effect.fnUntraced(function* (project: Git, paths: ReadonlyArray<string>) {
  const asking = withNames(project, ["check-attr", "-z", "--stdin", ...CONVERTING], paths)
  const fields = yield* Effect.orElseSucceed(asking, () => [])
  const found = new Map<string, ReadonlyArray<string>>()
  for (let at = 0; at < fields.length; at += 3) {
    const [path = "", name = "", value] = fields.slice(at, at + 3)
    if (value !== "unspecified" && value !== "unset")
      found.set(path, [...(found.get(path) ?? []), name])
  }
  return found
})

const withCrlf = (bytes: Buffer): Buffer =>
  Buffer.from(bytes.toString("latin1").replace(/\r?\n/g, "\r\n"), "latin1")

/** What the person's git would check out. */
const checkedOut = (git: Git, path: string, { id }: Entry) =>
  git(["cat-file", "--filters", `--path=${path}`, id], { encoding: "latin1" }).pipe(
    Effect.map((raw) => Buffer.from(raw, "latin1")),
    Effect.orElseSucceed(() => undefined),
  )

/**
 * Gives a reader of these files as they were before a goal that began from `baseline`. It reads
 * nothing for a file whose exact bytes cannot be had.
 */
export const originalsOf = Effect.fnUntraced(function* (
  shadow: Shadow,
  baseline: string,
  files: ReadonlyMap<string, Entry>,
) {
  const project = projectGit(shadow.top)
  const stats = yield* readStats(shadow)
  const atStart = yield* readTree(shadow.git, baseline)
  const conversions = yield* conversionsOf(project, [...files.keys()])
  // A filter is a program, and the worker may have written its setting.
  const filters = yield* Effect.orElseSucceed(filtersOf(shadow.top), () => undefined)
  const mayFilter = filters === (yield* readRecord(shadow, FILTERS_FILE))
  const ids = [...files.values()].map(({ id }) => id)
  const small = yield* readStarts(shadow.git, ids, SMALL_BYTES)

  const stored = ({ id }: Entry) => {
    const start = small.get(id)
    return start !== undefined && start.length < SMALL_BYTES
      ? Effect.succeed(start)
      : Effect.orElseSucceed(readBlob(shadow.git, id, MAX_BYTES), () => undefined)
  }

  const bytesOf = Effect.fnUntraced(function* (path: string, entry: Entry, stat: Stat | undefined) {
    if (!isRegularFile(entry)) return yield* stored(entry)
    const converts = conversions.get(path) ?? []
    if ((converts.includes("filter") && !mayFilter) || (stat?.size ?? 0) > MAX_BYTES)
      return undefined
    // What came from upstream since has no size to go by, and was written by the person's git.
    if (stat === undefined) {
      return yield* checkedOut(borrowing(project, [join(shadow.directory, "objects")]), path, entry)
    }
    // The project has only what its own git converted. Snapshots add files unfiltered.
    const converted = checkedOut(project, path, entry)
    const plain = [stored(entry), Effect.map(stored(entry), (bytes) => bytes && withCrlf(bytes))]
    for (const candidate of converts.length > 0 ? [converted, ...plain] : [...plain, converted]) {
      const bytes = yield* candidate
      if (bytes?.length === stat.size) return bytes
    }
    return undefined
  })

  return Effect.fnUntraced(function* (path: string, entry: Entry) {
    const first = atStart.get(path)
    const isAsAtStart = first?.id === entry.id && first.mode === entry.mode
    const stat = isAsAtStart ? stats.get(path.toWellFormed()) : undefined
    const bytes = yield* bytesOf(path, entry, stat)
    if (bytes === undefined) return undefined
    const mode = stat?.mode ?? Number.parseInt(entry.mode, 8)
    const isLink = (mode & TYPE_BITS) === LINK_TYPE
    return { bytes, isLink, mode: mode & 0o7777 } satisfies Original
  })
})
