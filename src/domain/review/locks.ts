import { Array as Arr } from "effect"
import { clip, clipMiddle, count } from "../text.ts"
import { baseName } from "./paths.ts"
import { describeChange, type FileDiff } from "./Review.ts"

/** Where a package comes from: a URL up to its path, or a protocol that needs no host. */
const SOURCE =
  /\b[a-z][a-z+]{1,15}:\/\/[^\s/"']{0,200}|\b(?:file|link|portal|patch|github|gitlab):(?=\S)/g
/** A source with no more lines than this is unusual enough to be read. */
const RARE = 5
const MAX_SOURCES = 100
const MAX_LINE_LENGTH = 300
const MAX_USED_LENGTH = 8000
const MAX_DROPPED = 100
const MAX_NAME_LENGTH = 100

/** For each kind of lock file, what its entries begin with. The group is the package's name. */
const ENTRIES: ReadonlyArray<readonly [file: RegExp, entry: RegExp]> = [
  [/^yarn/, /^"?(@?[^@\s"#]+)@/gm],
  [/^pnpm/, /^ {2}['"]?\/?((?:@[^/\s]+\/)?[^@/\s'"]+)(?:@|\/\d)/gm],
  [/^bun/, /^ {4}"[^"\n]+": \["(@?[^@"\n]+)@/gm],
  [/^deno/, /^ +"(@?[^@"\s]+)@\d[^"\n]*": \{/gm],
  [/^(?:Cargo|poetry|uv|pdm)/, /^name = "([^"\n]+)"/gm],
  [/^go/, /^(\S+) v/gm],
  [/^Gemfile/, /^ {4}(\S+) \(/gm],
  [/^composer/, /"name": ?"([^"\s/]+\/[^"\s]+)"/g],
  [/^mix/, /^ {2}"([^"\n]+)": \{/gm],
  [/^pubspec/, /^ {2}(\w+):\s*$/gm],
  [/^Podfile/, /^ {2}- "?([^\s"]+) \(/gm],
  [/^gradle/, /^([^:#\s]+:[^:\s]+):/gm],
  // The rest are JSON with a key for each package: npm, Pipenv, Nix and NuGet.
  [
    /./,
    /"([^"\s]{1,500})": ?\{\s*"(?:name|version|resolved|hashes|extras|git|type|inputs|locked|flake)": ?["[{tf]/g,
  ],
]

const packagesIn = (path: string, text: string): ReadonlySet<string> => {
  const [, entry] = ENTRIES.find(([file]) => file.test(baseName(path))) ?? []
  const found = entry === undefined ? [] : text.matchAll(entry)
  return new Set(Array.from(found, ([, name = ""]) => name.replace(/.*node_modules\//, "")))
}

/** The packages of which no version is left. */
const describeDropped = ({ path, texts }: FileDiff): ReadonlyArray<string> => {
  if (texts === undefined) return []
  const kept = packagesIn(path, texts.after)
  const dropped = [...packagesIn(path, texts.before)].filter((name) => !kept.has(name))
  if (dropped.length === 0) return []
  const names = dropped.slice(0, MAX_DROPPED).map((name) => clip(name, MAX_NAME_LENGTH))
  const rest = dropped.length > MAX_DROPPED ? [`and ${dropped.length - MAX_DROPPED} more`] : []
  return [`drops ${count(dropped.length, "package")}: ${[...names, ...rest].join(", ")}`]
}

const addedLines = (patch: string): ReadonlyArray<string> => patch.match(/^\+(?!\+\+ ).*/gm) ?? []

/**
 * A lock file is too long to read, yet it decides what is installed, and any file can take its name.
 * So its patch is cut down to the packages that it drops and the sources that it adds, unless new
 * code in `others` refers to it.
 */
export const condenseLocks = (
  locks: ReadonlyArray<FileDiff>,
  others: ReadonlyArray<FileDiff>,
): ReadonlyArray<FileDiff> => {
  if (locks.length === 0) return []
  const code = others.flatMap(({ patch = "" }) => addedLines(patch)).join("\n")
  const nameOf = ({ path }: FileDiff): string => baseName(path)
  const used = Arr.dedupe(locks.map(nameOf)).filter((name) => code.includes(name))
  return locks.map((lock) => {
    const { patch = "" } = lock
    const lines = [
      ...(used.includes(nameOf(lock)) ? [clipMiddle(patch, MAX_USED_LENGTH).trimEnd()] : []),
      ...describeDropped(lock),
      ...describeSources(patch),
    ]
    const heading = `(lock file, condensed) ${describeChange(lock)}`
    const { texts: _, ...file } = lock
    return { ...file, patch: lines.length === 0 ? undefined : `${heading}\n${lines.join("\n")}\n` }
  })
}

const describeSources = (patch: string): ReadonlyArray<string> => {
  const sources = new Map<string, { uses: number; excerpts: Array<string> }>()
  for (const line of addedLines(patch)) {
    for (const { 0: source, index } of line.matchAll(SOURCE)) {
      const found = sources.get(source) ?? { uses: 0, excerpts: [] }
      sources.set(source, found)
      // A whole lock file can be on one line.
      const from = Math.max(index - MAX_LINE_LENGTH / 3, 0)
      if (++found.uses <= RARE) found.excerpts.push(clip(line.slice(from), MAX_LINE_LENGTH))
    }
  }
  const described = [...sources]
    .toSorted(([, left], [, right]) => left.uses - right.uses)
    .slice(0, MAX_SOURCES)
    .flatMap(([source, { uses, excerpts }]) => [
      `${count(uses, "added reference")} to ${source}`,
      ...(uses > RARE ? [] : excerpts),
    ])
  const rest = sources.size - MAX_SOURCES
  return rest > 0 ? [...described, `and ${count(rest, "more source")}`] : described
}
