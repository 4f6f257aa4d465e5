import { hash } from "node:crypto"
import { basename, dirname, join, posix, relative, sep } from "node:path"
import { Clock, Effect, FileSystem, Option, Schema, Struct } from "effect"
import { WorkspaceError } from "../../services/Workspace.ts"
import { digestOf } from "./content.ts"
import { glob } from "./glob.ts"
import { changedSince, ignoredBy, IgnoreRules, readIgnoreRules } from "./ignored.ts"
import { pickByStat, shownName, stampOf, withNames } from "./names.ts"
import { recordFile } from "../jsonFile.ts"
import type { Shadow } from "./shadow.ts"

const Manifest = Schema.Struct({
  /** Each protected file's digest by its path. */
  digests: Schema.Record(Schema.String, Schema.String),
  /** Of all that matched. While it is the same, no file need be read again. */
  stamp: Schema.optionalKey(Schema.String),
  /** The ignore rules as they stood. */
  rules: IgnoreRules,
  /** How the pattern was read. An earlier release, which followed links, did not record it. */
  globs: Schema.optionalKey(Schema.Array(Schema.String)),
})
const record = recordFile(Manifest)
/** The same file without its digests, which are slow to decode and seldom needed. */
const heading = recordFile(Manifest.mapFields(Struct.pick(["stamp", "globs"])))

/** Tools write these wherever they run, whether or not the project ignores them. */
const CACHES = ["node_modules", "__pycache__", ".pytest_cache"]
const WILDCARD = /[*?{|]|[+@!]\(/
/** Parentheses that are neither a list of choices nor part of an extended glob. */
const PLAIN_PARENTHESES = /(?<![?*+@!\\])\(([^()|]*)\)/g

export interface Protection {
  readonly directory: string
  readonly pattern: string
  /** Where the goal's manifests are kept. */
  readonly records: string
}

/** Paths are from the top of the work tree. */
export interface InGit<E, R> {
  readonly shadow: Shadow
  readonly output: Effect.Effect<ReadonlyArray<string>, E, R>
  readonly changedByUpstream: Effect.Effect<ReadonlySet<string>, E, R>
}

const manifestFile = ({ records, pattern }: Protection): string =>
  join(records, `protected-${hash("sha256", pattern)}.json`)

/** On Windows a backslash parts folders. Elsewhere it escapes. */
const withSlashes = (path: string): string => path.replaceAll(sep, "/")

/** A leading slash means the project, unless the pattern spells out the project's own path. */
const fromProject = ({ directory, pattern }: Protection): string => {
  const [project, written] = [`${withSlashes(directory)}/`, withSlashes(pattern)]
  return written.startsWith(project) ? written.slice(project.length) : written.replace(/^\/+/, "")
}

/** The pattern up to its first wildcard. */
const namedPath = (protection: Protection): string => {
  const parts = fromProject(protection).split("/")
  const wild = parts.findIndex((part) => WILDCARD.test(part))
  return posix.join(...(wild === -1 ? parts : parts.slice(0, wild)), ".")
}

/** As in .gitignore, a pattern with no slash but at its end matches at any depth. */
const isAnchored = ({ pattern }: Protection): boolean => /\/./.test(withSlashes(pattern))

/** `[id]` can be a folder's name or a choice of two letters. `(auth)` is always a name. */
const readingsOf = (protection: Protection) => {
  const written = fromProject(protection)
  const anchored = isAnchored(protection) ? written : `**/${written}`
  const asChoice = anchored.replace(PLAIN_PARENTHESES, "\\($1\\)")
  const asName = asChoice
    .split("/")
    .map((part) => (WILDCARD.test(part) ? part : part.replace(/(?<!\\)[[\]]/g, "\\$&")))
    .join("/")
  return { asName: [asName], either: [...new Set([asName, asChoice])] }
}

const digestThroughLinks = Effect.fnUntraced(function* (directory: string, path: string) {
  const fs = yield* FileSystem.FileSystem
  const file = join(directory, path)
  const real = yield* Effect.orElseSucceed(fs.realPath(file), () => file)
  return yield* digestOf(dirname(real), basename(real))
})

/** The files that match, and a stamp that any write to one changes. */
const match = Effect.fnUntraced(function* (protection: Protection, globs: ReadonlyArray<string>) {
  const { directory, pattern } = protection
  const skipped = [".git", ...CACHES.filter((name) => !pattern.includes(name))]
  const ignore = skipped.map((name) => `**/${name}/**`)
  const named = namedPath(protection)
  // From below, the matcher would not find its way back down into the project.
  const [up = ""] = /^(\.\.\/)+/.exec(globs[0] ?? "") ?? []
  const folder = join(directory, up)
  const found = yield* Effect.mapError(
    glob(
      globs.map((it) => it.slice(up.length)),
      { folder, ignore, named: join(directory, named) },
    ),
    ({ message }) => new WorkspaceError({ message: `Cannot match ${pattern}: ${message}` }),
  )
  const paths =
    up === "" ? found : found.map((it) => withSlashes(relative(directory, join(folder, it))))
  const since = yield* Clock.currentTimeMillis
  const files = yield* pickByStat(directory, paths.toSorted(), (path, stat) => ({ path, stat }))
  // A stamp misses a second write in the same tick, and a write to what a named link leads to.
  const isInDoubt = files.some(({ path, stat }) => changedSince(stat, since) || path === named)
  const stamps = files.map(({ path, stat }) => `${path}\0${stampOf(stat)}`)
  return { files, globs, ...(!isInDoubt && { stamp: hash("sha256", stamps.join("\0")) }) }
})

type Matched = Effect.Success<ReturnType<typeof match>>["files"]

const digestsOf = Effect.fnUntraced(function* (protection: Protection, files: Matched) {
  const { directory } = protection
  const named = namedPath(protection)
  const digests = new Map<string, string>()
  for (const { path, stat } of files) {
    const found = yield* path === named
      ? digestThroughLinks(directory, path)
      : digestOf(directory, path, stat)
    if (found !== undefined) digests.set(path, found)
  }
  return digests
})

/** Turns a path from the project into one from the top of the work tree. */
const pathsFromTop = Effect.fnUntraced(function* ({ directory }: Protection, { top }: Shadow) {
  const fs = yield* FileSystem.FileSystem
  const project = withSlashes(relative(top, yield* fs.realPath(directory)))
  return (path: string): string => (project === "" ? path : posix.join(project, path))
})

/** Those of `paths` that the rules ignore. One that the pattern names outright is never among them. */
const excused = Effect.fnUntraced(function* (
  protection: Protection,
  shadow: Shadow,
  rules: IgnoreRules,
  paths: ReadonlyArray<string>,
) {
  const fromTop = yield* pathsFromTop(protection, shadow)
  const named = namedPath(protection)
  const candidates = paths.filter((path) => path !== named && !fromTop(path).startsWith("../"))
  const ignored = yield* ignoredBy(shadow, rules, candidates.map(fromTop))
  return new Set(candidates.filter((path) => ignored.has(fromTop(path))))
})

/** Checks write beside the tests, so their output and what git ignores now are left unprotected. */
const manifestOf = Effect.fnUntraced(function* <E, R>(protection: Protection, inGit?: InGit<E, R>) {
  const { asName, either } = readingsOf(protection)
  const byName = yield* match(protection, asName)
  const isName = byName.files.length > 0 || either.length === 1
  const { files, ...seen } = isName ? byName : yield* match(protection, either)
  const found = yield* digestsOf(protection, files)
  if (inGit === undefined) return { ...seen, digests: Object.fromEntries(found), rules: {} }
  const { shadow } = inGit
  const fromTop = yield* pathsFromTop(protection, shadow)
  const output = new Set(yield* inGit.output)
  const start = isAnchored(protection) ? namedPath(protection) : "."
  const rules = yield* readIgnoreRules(shadow, fromTop(start))
  const ignored = yield* excused(protection, shadow, rules, [...found.keys()])
  const forced = ["ls-files", "-z", "--cached", "--ignored", "--exclude-standard"]
  const tracked = new Set(ignored.size === 0 ? [] : yield* withNames(shadow.git, forced))
  const isKept = (path: string): boolean =>
    (!ignored.has(path) || tracked.has(fromTop(path))) && !output.has(fromTop(path))
  const digests = Object.fromEntries([...found].filter(([path]) => isKept(path)))
  return { ...seen, digests, rules }
})

export const recordProtected = Effect.fnUntraced(function* <E, R>(
  protection: Protection,
  inGit?: InGit<E, R>,
) {
  const manifest = yield* manifestOf(protection, inGit)
  yield* record.write(manifestFile(protection), manifest)
  return Object.keys(manifest.digests).length
})

/** The files as the earlier release saw them, and of those that it missed, any written since. */
const surveyAsReleased = Effect.fnUntraced(function* (
  protection: Protection,
  recorded: ReadonlyMap<string, string>,
) {
  const fs = yield* FileSystem.FileSystem
  const { directory } = protection
  const { mtime } = yield* fs.stat(manifestFile(protection))
  const since = Option.getOrUndefined(mtime)?.getTime() ?? 0
  const { files } = yield* match(protection, readingsOf(protection).either)
  const found = yield* digestsOf(protection, files)
  const written = yield* pickByStat(directory, [...found.keys()], (path, stat) =>
    changedSince(stat, since) ? ([path, found.get(path)] as const) : undefined,
  )
  const followed = yield* Effect.forEach(recorded.keys(), (path) =>
    Effect.map(digestThroughLinks(directory, path), (digest) => [path, digest] as const),
  )
  return new Map([...written, ...followed])
})

/** Decided by the record, so no later ignore rule can excuse a change. */
export const findViolations = Effect.fnUntraced(function* <E, R>(
  protection: Protection,
  inGit?: InGit<E, R>,
) {
  const { stamp, globs } = (yield* heading.read(manifestFile(protection))) ?? {}
  const matched = globs && (yield* match(protection, globs))
  if (stamp !== undefined && stamp === matched?.stamp) return []
  const manifest = yield* record.read(manifestFile(protection))
  if (manifest === undefined) {
    const message = `The record of what ${protection.pattern} protects is gone.`
    return yield* new WorkspaceError({ message })
  }
  const digests = new Map(Object.entries(manifest.digests))
  const now: ReadonlyMap<string, string | undefined> = matched
    ? yield* digestsOf(protection, matched.files)
    : yield* surveyAsReleased(protection, digests)
  const changed = [...new Set([...digests.keys(), ...now.keys()])]
    .filter((path) => digests.get(path) !== now.get(path))
    .toSorted()
  if (inGit === undefined) return changed.map(shownName)

  const added = changed.filter((path) => !digests.has(path))
  const ignored = yield* excused(protection, inGit.shadow, manifest.rules, added)
  const suspects = changed.filter((path) => !ignored.has(path))
  if (suspects.length === 0) return []
  const fromTop = yield* pathsFromTop(protection, inGit.shadow)
  const output = new Set(yield* inGit.output)
  const upstream = yield* inGit.changedByUpstream
  return suspects
    .filter((path) => digests.has(path) || !output.has(fromTop(path)))
    .filter((path) => !upstream.has(fromTop(path)))
    .map(shownName)
})
