import type { Body } from "../../domain/bot/forge.ts"
import { inTime, parseMarkdown } from "../markdown.ts"
import { withoutInvisible } from "../../domain/invisible.ts"
import { findSpans, type Span } from "./spans.ts"

type Reading = Omit<Body, "raw">

const PARSE_MILLIS = 2000
const OPENING_CHARACTERS = 500
const MAY_HIDE = /[<[]|&#|```|~~~/
const UNREAD = "[The rest of this text is too intricate to be read.]"

// Noncharacters stand in for what was taken out, so that offsets and lines stay where they were.
const MASKS = { hidden: "\uFDD0", syntax: "\uFDD0", quote: "\uFDD1", other: "\uFDD2" } as const
const ANY_MASK = /[\uFDD0-\uFDD2]/g

const URLS = /\b(?:[a-z][a-z\d+.-]{0,30}:\/\/|www\.|mailto:)\S+/gi
/** Mail programs wrap this line when it is long. */
const WROTE = String.raw`^On (?:.{0,300}|.{0,150}\d.{0,150}\n.{0,150})\bwrote:[ \t]*$`
/** The same line in any language, known by its date and the address that GitHub starred out. */
const STARRED = String.raw`^(?=.{0,80}\d:\d\d)(?:.{0,150}<\n|.{0,150})\*{3}@\*{3}\.\*{3}.{0,40}(?:\n.{0,20})?[:：][ \t]*$`
const BEFORE_QUOTE = new RegExp(String.raw`(?:${WROTE}|${STARRED})(?=\s*${MASKS.quote})`, "gm")
const SIGNATURE = /^-- \n[^]*|^(?:Sent from my \w+|Get Outlook for (?:iOS|Android)\S*)[ \t]*$/gm
const BEFORE_UNMARKED_QUOTE = new RegExp(
  String.raw`${WROTE}|^-{2,10} ?Original Message ?-{2,10}$|^(?:_{10,80}\n+)?From: .{0,300}\n(?:Sent|Date): `,
  "m",
)

const masked = (text: string, spans: ReadonlyArray<Span>): string => {
  const units = text.split("")
  for (const { start, end, kind } of spans)
    for (let at = start; at < end; at += 1)
      if (units[at] !== MASKS.hidden && (kind === "hidden" || units[at] !== "\n"))
        units[at] = MASKS[kind]
  return units.join("")
}

const withoutEmailQuote = (text: string): string => {
  const rest = text.replace(BEFORE_QUOTE, "").replace(SIGNATURE, "")
  return rest.slice(0, BEFORE_UNMARKED_QUOTE.exec(rest)?.index)
}

/** One word in backticks, unless it would then read as a command or a mention. */
const NAME_IN_CODE = /^`[^\s`/@][^\s`]*`$/

const asProse = (words: string): string =>
  words
    .replace(URLS, "")
    .split("\n")
    .map((line) => line.trim())
    .join("\n")
    .trim()

const parse = (text: string): Reading => {
  const spans = findSpans(text, parseMarkdown(text))
  const hidden = spans.filter((span) => span.kind === "hidden")
  const shown = masked(text.replace(ANY_MASK, MASKS.hidden), hidden)
  const without = (others: ReadonlyArray<Span>): string =>
    withoutEmailQuote(masked(shown, others).replaceAll(MASKS.hidden, ""))
  const wordsIn = (own: string): string => withoutInvisible(own.replace(/[\uFDD1\uFDD2]+/g, " "))
  const onlyBackticks = (span: Span): ReadonlyArray<Span> =>
    span.kind === "other" && NAME_IN_CODE.test(text.slice(span.start, span.end))
      ? [span.start, span.end - 1].map((start) => ({ kind: "syntax", start, end: start + 1 }))
      : [span]

  const rest = spans.filter((span) => span.kind !== "hidden")
  const own = without(rest)
  const words = wordsIn(own)
  return {
    visible: withoutInvisible(shown),
    prose: asProse(words),
    proseWithNames: asProse(wordsIn(without(rest.flatMap(onlyBackticks)))),
    isOnlyProse: !own.includes(MASKS.other) && words.search(URLS) < 0,
  }
}

/** With no tree to tell code from the rest, the text ends where something might first be hidden. */
const parseOpening = (text: string): Reading => {
  const end = Math.max(text.lastIndexOf("\n\n", OPENING_CHARACTERS), 0)
  const opening = parse(text.slice(0, end))
  const cut = Math.max(MAY_HIDE.exec(text)?.index ?? text.length, end)
  const shown = opening.visible + withoutInvisible(text.slice(end, cut))
  const visible = cut < text.length ? `${shown}\n${UNREAD}` : shown
  return { ...opening, visible, isOnlyProse: false }
}

const parseInTime = (text: string): Reading =>
  text.length <= OPENING_CHARACTERS
    ? parse(text)
    : (inTime(PARSE_MILLIS, () => parse(text)) ?? parseOpening(text))

/** Parses on first use, so that a text nobody looks at costs nothing. */
export const readBody = (text: string): Body => {
  const raw = text.replace(/\r\n?/g, "\n")
  let reading: Reading | undefined
  // The parser would leave a byte order mark out of its offsets.
  const read = (): Reading => (reading ??= parseInTime(raw.replace(/^\uFEFF+/, "")))
  return {
    raw,
    get visible() {
      return read().visible
    },
    get prose() {
      return read().prose
    },
    get proseWithNames() {
      return read().proseWithNames
    },
    get isOnlyProse() {
      return read().isOnlyProse
    },
  }
}
