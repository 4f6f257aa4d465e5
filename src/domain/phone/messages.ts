// What may be said on a topic, and what a topic may be trusted with. `anyone` is what someone with
// no account may do there.
import { redact } from "../bot/posts.ts"
import { NO, type Question } from "../question/Question.ts"
import { preview, printable } from "../text.ts"
import type { Access, Line, Outgoing, PhoneMessage, PhoneReply } from "./Phone.ts"

const SHORTEST_OPEN_NAME = 24
/** Leaves room for options, buttons and JSON's escapes in the 4,096 bytes that a server takes. */
const TEXT_BYTES = 2000
const OPTION_BYTES = 100
const MAX_OPTIONS = 6
const MAX_BUTTONS = 3
const SHORTEST_GIVEAWAY = 6

export const isProtected = (anyone: Access): boolean => !anyone.mayRead && !anyone.mayWrite

export const GUESSABLE = `The topic is open, and its name has fewer than ${SHORTEST_OPEN_NAME} characters, so it is not used.`

/** An open topic's name is all that keeps strangers out. */
export const isGuessable = (name: string, anyone: Access): boolean =>
  !isProtected(anyone) && name.length < SHORTEST_OPEN_NAME

const DIFF = /(?:diff --git |--- (?:a\/|\/dev\/null)|@@ -\d+[\d,]* \+\d|```(?:diff|patch))[^]*/
const LOOKS_SECRET = [
  /-----BEGIN [A-Z ]*PRIVATE KEY-----[^]*/g,
  /\b(?:sk-|tk_|xox[a-z]-|npm_|glpat-|AKIA|AIza|eyJ)[\w.-]{16,}/g,
  /(?<=\bBearer )[\w.~+/=-]{8,}/gi,
  /(?<=(?:token|secret|password|passwd|api[_-]?key)["']?=["']?)[^\s"'&]{6,}/gi,
]

/** A text that was shortened earlier may end in the start of a secret. */
const startsBeforeACut = (text: string, secret: string): ReadonlyArray<string> =>
  text.includes("…")
    ? Array.from(
        secret.slice(SHORTEST_GIVEAWAY),
        (_, at) => `${secret.slice(0, SHORTEST_GIVEAWAY + at)}…`,
      )
    : []

/** The text with no diff, none of `secrets`, nothing that looks like a key, and within `bytes`. */
export const fitToSend = (text: string, secrets: ReadonlyArray<string>, bytes: number): string => {
  const known = secrets.flatMap((secret) => [secret, ...startsBeforeACut(text, secret)])
  const safe = LOOKS_SECRET.reduce(
    (rest, pattern) => rest.replace(pattern, "[redacted]"),
    printable(redact(text, known)).replace(DIFF, "[a diff was left out]"),
  )
  const { read } = new TextEncoder().encodeInto(safe, new Uint8Array(bytes))
  return read === safe.length ? safe : `${safe.slice(0, read)}…`
}

/** Why a yes to this question counts for nothing on the phone, if that is so. */
export const whyNoGrant = (
  { kind, text }: Question,
  anyone: Access,
  secrets: ReadonlyArray<string>,
): string | undefined => {
  if (kind !== "permission") return undefined
  if (!isProtected(anyone)) return "This topic is open, so a permission cannot be granted from it."
  return fitToSend(text, secrets, TEXT_BYTES) === text
    ? undefined
    : "The operation cannot be shown here exactly, so it cannot be granted from here."
}

const HEADINGS: Readonly<Record<Question["kind"], string>> = {
  question: "Question",
  permission: "Permission",
  blocked: "Blocked",
  paused: "Paused",
}

const howToReply = ({ id, kind }: Question): string => {
  if (kind === "permission") return `Reply "${id} yes" or "${id} no".`
  return kind === "question"
    ? `Reply "${id}" and your answer.`
    : `Reply "${id} resume", or "${id}" and what to do.`
}

const titleOf = (text: string, secrets: ReadonlyArray<string>): string =>
  preview(fitToSend(text, secrets, TEXT_BYTES), 100)

export const questionMessage = (
  question: Question,
  anyone: Access,
  secrets: ReadonlyArray<string>,
): PhoneMessage => {
  const { id, kind } = question
  const noGrant = whyNoGrant(question, anyone, secrets)
  const offered = noGrant === undefined ? question.options : [NO]
  const shown = offered.slice(0, MAX_OPTIONS).map((it) => fitToSend(it, secrets, OPTION_BYTES))
  const more = offered.length > shown.length ? ", and more" : ""
  const paragraphs = [
    fitToSend(question.text, secrets, TEXT_BYTES),
    kind === "question" && shown.length > 0 ? `Options: ${shown.join(", ")}${more}` : "",
    noGrant === undefined
      ? howToReply(question)
      : `${noGrant} Reply "${id} no", or run: opencode-steward answer ${id} yes`,
  ]
  // On a protected topic a button would have to carry the token.
  const pressable = anyone.mayWrite ? shown.filter((it) => offered.includes(it)) : []
  return {
    title: titleOf(`${HEADINGS[kind]} ${id}: ${question.title}`, secrets),
    text: paragraphs.filter((it) => it !== "").join("\n\n"),
    needsAnswer: true,
    buttons: pressable.slice(0, MAX_BUTTONS).map((label) => ({ label, reply: `${id} ${label}` })),
  }
}

export const plainMessage = (
  { title, text }: Pick<Outgoing, "title" | "text">,
  secrets: ReadonlyArray<string>,
): PhoneMessage => ({
  title: titleOf(title, secrets),
  text: fitToSend(text || title, secrets, TEXT_BYTES),
  needsAnswer: false,
  buttons: [],
})

/** The line once it has heard this reply, or undefined if it had already. A server may replay. */
export const afterHearing = (line: Line, { id, at }: PhoneReply): Line | undefined => {
  if (at < line.heardAt || line.heard.includes(id)) return undefined
  return { ...line, heardAt: at, heard: at === line.heardAt ? [...line.heard, id] : [id] }
}
