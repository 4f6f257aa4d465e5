import { createHash } from "node:crypto"
import { join, relative } from "node:path"
import { Effect, FileSystem, Schema, Stream } from "effect"
import { WorkspaceError } from "../../services/Workspace.ts"
import { OWNER_ONLY_DIRECTORY } from "../dataDirectory.ts"
import { splitZ } from "./git.ts"
import { glob } from "./glob.ts"
import { ignoredBy, IgnoreRules, readIgnoreRules } from "./ignoreRules.ts"
import type { Shadow } from "./shadow.ts"

/** Each protected file's digest by its path, and the ignore rules as they stood. */
const Manifest = Schema.fromJsonString(
  Schema.Struct({ digests: Schema.Record(Schema.String, Schema.String), rules: IgnoreRules }),
)

/** Tools write these wherever they run, whether or not the project ignores them. */
const CACHES = ["node_modules", "__pycache__", ".pytest_cache"]

export interface Protection {
  readonly directory: string
  readonly pattern: string
  /** Where the goal's manifests are kept. */
  readonly records: string
}

const manifestFile = ({ records, pattern }: Protection): string =>
  join(records, `protected-${createHash("sha256").update(pattern).digest("hex")}.json`)

const digestOf = Effect.fnUntraced(function* (file: string) {
  const fs = yield* FileSystem.FileSystem
  const hash = createHash("sha256")
  yield* Stream.runForEach(fs.stream(file), (bytes) => Effect.sync(() => hash.update(bytes)))
  return hash.digest("hex")
})

/** A leading slash means the project, unless the pattern spells out the project's own path. */
const fromProject = (directory: string, pattern: string): string =>
  pattern.startsWith(`${directory}/`)
    ? pattern.slice(directory.length + 1)
    : pattern.replace(/^\/+/, "")

const survey = Effect.fnUntraced(function* ({ directory, pattern }: Protection) {
  // As in .gitignore, a pattern with no slash but at its end matches at any depth.
  const anchored = /\/./.test(pattern) ? fromProject(directory, pattern) : `**/${pattern}`
  const skipped = [".git", ...CACHES.filter((name) => !pattern.includes(name))]
  const ignore = skipped.map((name) => `**/${name}/**`)
  const paths = yield* Effect.tryPromise({
    try: (signal) => glob(anchored, { cwd: directory, dot: true, ignore, signal }),
    catch: (cause) => new WorkspaceError({ message: `Cannot match ${pattern}: ${String(cause)}` }),
  })
  const entries = yield* Effect.forEach(
    paths,
    (path) => Effect.map(digestOf(join(directory, path)), (digest) => [path, digest] as const),
    { concurrency: 16 },
  )
  return Object.fromEntries(entries)
})

const recorded = Effect.fnUntraced(function* (protection: Protection) {
  const fs = yield* FileSystem.FileSystem
  return yield* Schema.decodeEffect(Manifest)(yield* fs.readFileString(manifestFile(protection)))
})

/** Those of `paths` that the rules ignore. One that the pattern names outright is never among them. */
const excused = Effect.fnUntraced(function* (
  { directory, pattern }: Protection,
  shadow: Shadow,
  { rules, tracked = new Set() }: { rules: IgnoreRules; tracked?: ReadonlySet<string> },
  paths: ReadonlyArray<string>,
) {
  const fs = yield* FileSystem.FileSystem
  const real = yield* fs.realPath(directory)
  const fromTop = (path: string): string => relative(shadow.top, join(real, path))
  const candidates = paths.filter(
    (path) =>
      join(path) !== join(fromProject(directory, pattern)) &&
      !tracked.has(fromTop(path)) &&
      !fromTop(path).startsWith("../"),
  )
  const ignored = yield* ignoredBy(shadow, rules, candidates.map(fromTop))
  return new Set(candidates.filter((path) => ignored.has(fromTop(path))))
})

/** Checks write caches beside the tests, so what git ignores at this moment is left unprotected. */
const manifestOf = Effect.fnUntraced(function* (protection: Protection, shadow?: Shadow) {
  const found = yield* survey(protection)
  if (shadow === undefined) return { digests: found, rules: {} }
  const rules = yield* readIgnoreRules(shadow)
  const forced = yield* shadow.git([
    "ls-files",
    "-z",
    "--cached",
    "--ignored",
    "--exclude-standard",
  ])
  const tracked = new Set(splitZ(forced))
  const skipped = yield* excused(protection, shadow, { rules, tracked }, Object.keys(found))
  const digests = Object.fromEntries(Object.entries(found).filter(([path]) => !skipped.has(path)))
  return { digests, rules }
})

export const recordProtected = Effect.fnUntraced(function* (
  protection: Protection,
  shadow?: Shadow,
) {
  const fs = yield* FileSystem.FileSystem
  const file = manifestFile(protection)
  const manifest = yield* manifestOf(protection, shadow)
  yield* fs.makeDirectory(protection.records, OWNER_ONLY_DIRECTORY)
  yield* fs.writeFileString(`${file}.new`, yield* Schema.encodeEffect(Manifest)(manifest))
  yield* fs.rename(`${file}.new`, file)
  return Object.keys(manifest.digests).length
})

/** Decided by the record alone, so no later ignore rule or snapshot can excuse a change. */
export const findViolations = Effect.fnUntraced(function* (
  protection: Protection,
  shadow?: Shadow,
) {
  const { digests, rules } = yield* recorded(protection)
  const now = yield* survey(protection)
  const changed = Object.keys({ ...digests, ...now }).filter((path) => digests[path] !== now[path])
  const added = changed.filter((path) => !Object.hasOwn(digests, path))
  const skipped = shadow && (yield* excused(protection, shadow, { rules }, added))
  return changed.filter((path) => !skipped?.has(path)).toSorted()
})
