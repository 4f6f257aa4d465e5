import { isUtf8 } from "node:buffer"
import { lstatSync, type Stats } from "node:fs"
import { Effect } from "effect"
import { type Git, type GitOptions, joinZ, splitZ } from "./git.ts"

// A file's name is bytes, which need not be UTF-8. In a name that is not, each byte over 127 is kept
// as a lone surrogate, which no real name holds. Such a name cannot be a program's argument, so
// names reach git on its input, and the file system as buffers.
const SURROGATES = 0xdc00
const KEPT_BYTE = /([\udc80-\udcff])/u
const NOT_ASCII = /[\x80-\xff]/
const STATS_AT_ONCE = 1000

/** From bytes read as Latin-1. */
export const decodeName = (raw: string): string =>
  raw.replace(/[^/]+/g, (part) => {
    if (!NOT_ASCII.test(part)) return part
    const bytes = Buffer.from(part, "latin1")
    if (isUtf8(bytes)) return bytes.toString()
    return part.replace(/[\x80-\xff]/g, (byte) =>
      String.fromCharCode(SURROGATES + byte.charCodeAt(0)),
    )
  })

export const bytesOf = (name: string): Buffer =>
  Buffer.concat(
    name
      .split(KEPT_BYTE)
      .map((part, at) => (at % 2 ? Buffer.of(part.charCodeAt(0) - SURROGATES) : Buffer.from(part))),
  )

/** As a name is stored and shown: a byte that is no character becomes U+FFFD. */
export const shownName = (name: string): string => name.toWellFormed()

export const onDisk = (folder: string, name: string): Buffer | string => {
  const path = `${folder}/${name}`
  return path.isWellFormed() ? path : bytesOf(path)
}

/** Runs a git command that reads or writes names, each ended by a NUL. */
export const withNames = (
  git: Git,
  args: ReadonlyArray<string>,
  names?: ReadonlyArray<string>,
  options?: GitOptions,
) => {
  const input = names && bytesOf(joinZ(names)).toString("latin1")
  return Effect.map(git(args, { ...options, input, encoding: "latin1" }), namesIn)
}

/** The lines of git's output, read as Latin-1, that each end with a NUL. */
export const namesIn = (output: string): ReadonlyArray<string> =>
  NOT_ASCII.test(output) ? splitZ(output).map(decodeName) : splitZ(output)

/** As `namesIn`, for only the lines that `start` matches. */
export const linesStarting = (output: string, start: RegExp): ReadonlyArray<string> =>
  Array.from(`\0${output}`.match(new RegExp(`\\0(?:${start.source})[^\\0]*`, "g")) ?? [], (raw) =>
    decodeName(raw.slice(1)),
  )

/** Undefined for what is gone or out of reach. Never follows a link. */
export const statOf = (folder: string, name: string): Stats | undefined => {
  try {
    return lstatSync(onDisk(folder, name), { throwIfNoEntry: false })
  } catch {
    return undefined
  }
}

/** Any write changes it, even one that puts the old content and date back. */
export const stampOf = ({ size, ino, mtimeMs, ctimeMs }: Stats): string =>
  `${size} ${ino} ${mtimeMs} ${ctimeMs}`

/** Picks from the files that exist. Synchronous calls in batches are many times the faster. */
export const pickByStat = <A>(
  folder: string,
  names: ReadonlyArray<string>,
  pick: (name: string, stat: Stats) => A | undefined,
): Effect.Effect<ReadonlyArray<A>> =>
  Effect.gen(function* () {
    const picked: Array<A> = []
    for (const [at, name] of names.entries()) {
      if (at % STATS_AT_ONCE === 0) yield* Effect.yieldNow
      const stat = statOf(folder, name)
      const one = stat && pick(name, stat)
      if (one !== undefined) picked.push(one)
    }
    return picked
  })
