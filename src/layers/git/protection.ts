import { createHash } from "node:crypto"
import { dirname, join, relative } from "node:path"
import { Effect, FileSystem, Schema, Stream } from "effect"
import { glob } from "tinyglobby"
import { WorkspaceError } from "../../services/Workspace.ts"
import { OWNER_ONLY_DIRECTORY } from "../dataDirectory.ts"
import { joinZ, splitZ } from "./git.ts"
import type { Shadow } from "./shadow.ts"

/** Each protected file's digest, by its path. Git plays no part, so this works without it. */
const Manifest = Schema.fromJsonString(Schema.Record(Schema.String, Schema.String))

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
  const ignore = ["**/.git/**", ...(pattern.includes("node_modules") ? [] : ["**/node_modules/**"])]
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

export const recordProtected = Effect.fnUntraced(function* (protection: Protection) {
  const fs = yield* FileSystem.FileSystem
  const file = manifestFile(protection)
  if (!(yield* fs.exists(file))) {
    const manifest = yield* Schema.encodeEffect(Manifest)(yield* survey(protection))
    yield* fs.makeDirectory(protection.records, OWNER_ONLY_DIRECTORY)
    yield* fs.writeFileString(`${file}.new`, manifest)
    yield* fs.rename(`${file}.new`, file)
  }
  return Object.keys(yield* recorded(protection)).length
})

const isBeyondLink = Effect.fnUntraced(function* (top: string, path: string) {
  const fs = yield* FileSystem.FileSystem
  for (let folder = dirname(path); folder !== "."; folder = dirname(folder)) {
    if (yield* Effect.isSuccess(fs.readLink(join(top, folder)))) return true
  }
  return false
})

/** Checks write caches beside the tests, so an ignored file counts only when named outright. */
export const findViolations = Effect.fnUntraced(function* (
  protection: Protection,
  shadow: Shadow | undefined,
) {
  const before = yield* recorded(protection)
  const now = yield* survey(protection)
  const changed = Object.keys({ ...before, ...now }).filter((path) => before[path] !== now[path])
  if (shadow === undefined || changed.length === 0) return changed.toSorted()

  const fs = yield* FileSystem.FileSystem
  const directory = yield* fs.realPath(protection.directory)
  const fromTop = (path: string): string => `./${relative(shadow.top, join(directory, path))}`
  // Git refuses to judge a path that is outside its tree or beyond a link.
  const inside = yield* Effect.filter(
    changed.map(fromTop).filter((path) => !path.startsWith("./../")),
    (path) => Effect.map(isBeyondLink(shadow.top, path), (beyond) => !beyond),
  )
  const ignored = new Set(
    splitZ(
      yield* shadow.git(["check-ignore", "-z", "--stdin"], { input: joinZ(inside), allow: [1] }),
    ),
  )
  const isNamed = (path: string): boolean =>
    join(fromProject(protection.directory, protection.pattern)) === join(path)
  return changed.filter((path) => isNamed(path) || !ignored.has(fromTop(path))).toSorted()
})
