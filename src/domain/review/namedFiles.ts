import { Array as Arr } from "effect"
import { type Answer, linesOf, showFile } from "./lookUps.ts"
import { oldSide, type ParsedFile } from "./patches.ts"
import { baseName, isProgram } from "./paths.ts"
import { quotePath } from "./Review.ts"

/** A file that the person named, as it stood when the goal began. */
export interface NamedFile {
  readonly path: string
  readonly text: string
}

const MAX_MENTIONS = 500
/** Code is seldom the spec, and the reviewer can ask for more of it. */
const MAX_PROGRAM_BYTES = 12_000

const QUOTED = /`([^`\n]{1,300})`|"([^"\n]{1,300})"|“([^”\n]{1,300})”|(?<!\w)'([^'\n]{1,300})'/g
const WORD = /(?:\\ |[^\s`"“”‘’,;<>|*，。、：；「」（）]){1,300}/g
/** Files that people name without their extension, and in any case. */
const WELL_KNOWN = /^(?:readme|changelog|contributing)$/i
const LOOKS_LIKE_A_FILE = /[^./][./][^./]|^\.\w|^[A-Z][a-z]+file$|^[A-Z_-]{4,}$/

/** The ways to read a word, since brackets and a leading `@` can be punctuation or part of a name. */
const readingsOf = (word: string): ReadonlyArray<string> => {
  const path = word.replaceAll("\\ ", " ").replaceAll("\\", "/")
  const bare = path
    .replace(/^.*\]\(|^[(['{]+/, "")
    .replace(/(?:'s)?[.:!?)\]}']*$/, "")
    .replace(/(?::\d[\d:-]*|#[\w-]*)$/, "")
  // Chinese and Japanese put no space around a name.
  const latin = /[\w@./-]+\.\w+/.exec(bare.replace(/^[ -~]*$/, "")) ?? []
  return Arr.dedupe([path, bare, bare.replace(/^@/, ""), ...latin])
}

/** What in the person's words could be a file's name, each with its readings. */
export const mentionsIn = (words: string): ReadonlyArray<ReadonlyArray<string>> => {
  const quoted = Array.from(words.matchAll(QUOTED), (found) => found.slice(1).join(""))
  const bare = (words.match(WORD) ?? []).filter((word) =>
    readingsOf(word).some((it) => LOOKS_LIKE_A_FILE.test(it) || WELL_KNOWN.test(it)),
  )
  return [...new Set([...quoted, ...bare])].slice(0, MAX_MENTIONS).map(readingsOf)
}

const folderOf = (path: string): string => path.slice(0, path.lastIndexOf("/") + 1)

const stemOf = (name: string): string => name.replace(/\.(?:md|rst|txt|adoc)$/i, "").toUpperCase()

export interface Places {
  /** Every file at the start. */
  readonly files: ReadonlyArray<string>
  readonly changed: ReadonlyArray<string>
  /** From a path as the project's folder sees it to one from the top of the repository. */
  readonly locate: (path: string) => string
}

/** The files that the mentions mean. A name that could mean several means none. */
export const resolveMentions = (
  mentions: ReadonlyArray<ReadonlyArray<string>>,
  { files, changed, locate }: Places,
): ReadonlyArray<string> => {
  const byStem = new Map(mentions.flat().map((it) => [stemOf(baseName(it)), Array<string>()]))
  for (const path of files) byStem.get(stemOf(baseName(path)))?.push(path)

  const resolve = (name: string): ReadonlyArray<string> => {
    const mayLackExtension = WELL_KNOWN.test(baseName(name)) || /^[A-Z_-]+$/.test(name)
    const spelled = (path: string): string =>
      mayLackExtension || /\.md$/i.test(name) ? stemOf(path) : path
    const wanted = spelled(name.replace(/^\.\//, ""))
    const alike = (byStem.get(stemOf(baseName(name))) ?? []).filter(
      (path) => spelled(path) !== baseName(path).toUpperCase() || !/^[a-z]+$/.test(baseName(path)),
    )
    const ending = alike.filter((path) => `/${spelled(path)}`.endsWith(`/${wanted}`))
    // In a monorepo, a name can be relative to the package that the work is in.
    const isNearWork = (path: string): boolean => {
      const root = folderOf(path).slice(0, folderOf(path).length - folderOf(wanted).length)
      return root !== "" && changed.some((it) => it.startsWith(root))
    }
    const guesses = [
      alike.filter((path) => path === locate(name)),
      alike.filter((path) => spelled(path) === spelled(locate(name))),
      alike.filter((path) => spelled(path) === wanted),
      ending,
      ending.filter(isNearWork),
    ]
    return guesses.find(({ length }) => length === 1) ?? []
  }
  return Arr.dedupe(mentions.flatMap((readings) => readings.flatMap(resolve).slice(0, 1)))
}

/** Nothing for a file whose patch already shows all that it held. */
export const showNamedFile = (
  { path, text }: NamedFile,
  diff: ReadonlyArray<ParsedFile>,
): ReadonlyArray<Answer> => {
  const change = diff.find((file) => (file.from ?? file.path) === path)
  if (change && oldSide(change.hunks.flat()).length === linesOf(text).length) return []
  const show = showFile(path, text)
  const limit = isProgram(path) ? MAX_PROGRAM_BYTES : Infinity
  const state = change === undefined ? "unchanged" : `${change.change} since`
  const name = quotePath(path)
  return [(room) => `${name} (${state})${show(Math.min(room, limit)).slice(name.length)}`]
}
