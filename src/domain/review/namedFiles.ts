import { Array as Arr } from "effect"
import { byteLength } from "../text.ts"
import { isLongLine } from "./longLines.ts"
import { type Answer, linesOf, showFile } from "./lookUps.ts"
import { oldSide, type ParsedFile } from "./patches.ts"
import { baseName, isHistory, isProgram } from "./paths.ts"
import { quotePath } from "./Review.ts"

/** A file that the person named, as it stood when the goal began. */
export interface NamedFile {
  readonly path: string
  readonly text: string
}

const MAX_MENTIONS = 500
/** Code is seldom the spec, and the reviewer can ask for more of it. */
const MAX_PROGRAM_BYTES = 12_000
/** A changelog is mostly named as a chore, and only its newest entry could be a spec. */
const HISTORY_START = { lines: 10, bytes: 1000 }
/** Of a folder with more documents than this, only those whose names the person's words echo. */
const FEW_DOCUMENTS = 2

const QUOTED = /`([^`\n]{1,300})`|"([^"\n]{1,300})"|“([^”\n]{1,300})”|(?<!\w)'([^'\n]{1,300})'/g
const WORD = /(?:\\ |[^\s`"“”‘’,;<>|*，。、：；「」（）]){1,300}/g
/** Files that people name without their extension, and in any case. */
const WELL_KNOWN = /^(?:readme|changelog|contributing)$/i
const LOOKS_LIKE_A_FILE = /[^./][./][^./]|^\.\w|^[A-Z][a-z]+file$|^[A-Z_-]{4,}$/
const DOCUMENT = /\.(?:md|rst|txt|adoc)$/i
/** "under notes", "in docs/bugs", "the specs folder", "notes/". */
const FOLDER =
  /\b(?:under|in|inside|from) (?:the |my |our )?[`"']?([\w./-]*\w)|(?<![\w./-])([\w./-]*\w)(?:\/(?![\w.*])|[`"']? (?:folder|directory)\b)/gi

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

const stemOf = (name: string): string => name.replace(DOCUMENT, "").toUpperCase()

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

/** What in the person's words could be a folder's name. */
export const foldersIn = (words: string): ReadonlyArray<string> =>
  Arr.dedupe(
    Array.from(words.matchAll(FOLDER), (found) => found.slice(1).join("")).slice(0, MAX_MENTIONS),
  )

const wordsOf = (text: string): ReadonlyArray<string> =>
  text.toLowerCase().match(/\p{L}{4,}/gu) ?? []

/** The documents that the person may mean by pointing to their folder. */
export const documentsMeant = (words: string, { files, locate }: Places): ReadonlyArray<string> => {
  const said = new Set(wordsOf(words))
  const folders = new Set(foldersIn(words).map((name) => `${locate(name)}/`))
  const documents = files.filter((path) => DOCUMENT.test(path) && folders.has(folderOf(path)))
  return Object.values(Arr.groupBy(documents, folderOf)).flatMap((all) => {
    const echoes = (path: string): number =>
      wordsOf(stemOf(baseName(path))).filter((word) => said.has(word)).length
    const most = all.reduce((best, path) => Math.max(best, echoes(path)), 0)
    const likeliest = all.filter((path) => echoes(path) === most)
    // Beside code, a document that nothing points to is only the code's manual.
    const isAmongCode = files.some((it) => it.startsWith(folderOf(all[0])) && isProgram(it))
    return likeliest.length > FEW_DOCUMENTS || (most === 0 && isAmongCode) ? [] : likeliest
  })
}

export const showNamedFile = (
  { path, text }: NamedFile,
  diff: ReadonlyArray<ParsedFile>,
): ReadonlyArray<Answer> => {
  const change = diff.find((file) => (file.from ?? file.path) === path)
  const heading = `${quotePath(path)} (${change ? `${change.change} since` : "unchanged"})`
  const lines = linesOf(text)
  if (change && oldSide(change.hunks.flat()).length === lines.length && !lines.some(isLongLine)) {
    return [() => `${heading}: the diff shows every line that it had.`]
  }
  const isCutShort = isHistory(path) && lines.length > HISTORY_START.lines
  const show = showFile(path, text, isCutShort ? { from: 1, to: HISTORY_START.lines } : undefined)
  const limit = isCutShort ? HISTORY_START.bytes : isProgram(path) ? MAX_PROGRAM_BYTES : Infinity
  return [
    (whole) => {
      const room = Math.min(whole, limit)
      // The line numbers of a file that has changed would be cited as if they were today's.
      if (change && !isCutShort && byteLength(text) <= room) return `${heading}\n${text}`
      return heading + show(room).slice(quotePath(path).length)
    },
  ]
}
