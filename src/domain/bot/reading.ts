import { RegExp as Pattern } from "effect"
import type { Body, Comment } from "./forge.ts"
import { markerOf } from "./posts.ts"
import type { Remark } from "./Conversation.ts"
import type { Audience } from "./TaskEvent.ts"

const CONTROLS = ["stop", "retry", "status", "restart", "draft", "update"] as const
export type Control = (typeof CONTROLS)[number]

export type Reading =
  | { readonly _tag: "Control"; readonly command: Control }
  | { readonly _tag: "Permission"; readonly id: string; readonly allowed: boolean }
  | { readonly _tag: "Merge" }
  | { readonly _tag: "Nearly"; readonly meant: string }
  /** `meant` is a command among the words, which does not count there. */
  | { readonly _tag: "Words"; readonly meant?: string }
  | { readonly _tag: "Nothing" }

export type Written = Pick<Comment, "author" | "body">

export const isFromAuthor = ({ author, body }: Written, { isAuthor }: Audience): boolean =>
  !author.isBot && isAuthor(author.login) && markerOf(body.raw) === undefined

export const attributed = (login: string, text: string): string => `${login} wrote:\n${text}`

export const toRemark = ({ author, body }: Written): Remark => ({
  from: author.login,
  text: body.visible,
  prose: body.proseWithNames ?? body.prose,
})

const mentionPattern = (mentions: ReadonlyArray<string>): RegExp => {
  const any = mentions.map(Pattern.escape).join("|")
  return new RegExp(`(?<![\\p{L}\\p{N}_/@.-])(?:${any})(?![\\p{L}\\p{N}_/-])`, "giu")
}

export const hasMention = (prose: string, mentions: ReadonlyArray<string>): boolean =>
  mentionPattern(mentions).test(prose)

/** True of all Markdown that has one of the mentions, and of some that does not. */
export const mayHaveMention = (raw: string, mentions: ReadonlyArray<string>): boolean => {
  const text = raw.replaceAll("\\", "").toLowerCase()
  return mentions.some((mention) => text.includes(mention.toLowerCase()))
}

const normalized = (text: string): string => text.trim().replace(/\s+/g, " ").toLowerCase()

/** Without backticks, emphasis, punctuation, emoji and courtesies. */
const bare = (text: string): string =>
  text.replace(/\b(?:please|thanks|now)\b|[^\p{L}\p{N}/]/gu, "")

const STOP: Reading = { _tag: "Control", command: "stop" }

/** Commands without their slash, after a mention. "Retry" and "update" do their job as words. */
const SPOKEN = /^(?:status$|restart$|draft$|merge(?=(?:it|this)?$))/

/**
 * What an author's comment is: one thing only. A command counts only as the whole of it. A stop is
 * read more freely, since one too many costs only a `/retry`.
 */
export const readComment = (body: Body, { mentions, config }: Audience): Reading => {
  const mergePhrases = config.autoMerge.comments
  const unaddressed = (text: string): string =>
    normalized(text.replace(mentionPattern(mentions), "")).replace(/^[,:] ?/, "")
  const words = (): Reading => {
    const text = bare(unaddressed(body.isOnlyProse ? body.prose : body.raw))
    const isAddressed = hasMention(body.prose, mentions)
    const lines = body.prose.split("\n").map(unaddressed)
    if (text === "stop" && isAddressed) return STOP
    if (lines.some((line) => bare(line) === "/stop")) return STOP
    const commands = [...CONTROLS.map((name) => `/${name}`), ...mergePhrases]
    const commandIn = (said: string): string | undefined =>
      commands.find((command) => said !== "" && bare(normalized(command)) === said)
    const [spoken] = (isAddressed && SPOKEN.exec(text)) || []
    const whole = spoken === "merge" ? mergePhrases[0] : commandIn(spoken ? `/${spoken}` : text)
    if (whole !== undefined) return { _tag: "Nearly", meant: whole }
    // Any other command that starts a sentence may be a path, as in "/status returns 500".
    const [meant] = lines.flatMap(
      (line) => commandIn(/^\/(?:merge|restart)(?=[\s,:])/.exec(line)?.[0] ?? bare(line)) ?? [],
    )
    return meant === undefined ? { _tag: "Words" } : { _tag: "Words", meant }
  }
  if (!body.isOnlyProse) return words()
  if (body.prose.trim() === "") return { _tag: "Nothing" }

  const whole = unaddressed(body.prose)
  const unstopped = whole.replace(/[.!]$/, "")
  const command = CONTROLS.find((name) => unstopped === `/${name}`)
  if (command !== undefined) return { _tag: "Control", command }
  const [, verb, id] = /^\/(allow|deny) (\S{1,100})$/.exec(unstopped) ?? []
  if (id !== undefined) return { _tag: "Permission", id, allowed: verb === "allow" }
  const isPhrase = (phrase: string): boolean => [whole, unstopped].includes(normalized(phrase))
  return mergePhrases.some(isPhrase) ? { _tag: "Merge" } : words()
}

const withoutLogins = (prose: string): string => prose.replace(/(?<!\S)@[\w-]+[,:]?/g, "")

const YES_OR_NO = /^(?:yes|yep|no|ok(?:ay)?|sure|fine|goahead|doit|allow(?:ed)?|deny|approved?)+$/

/** Whether a comment only tries to answer a permission request, and so holds nothing to keep. */
export const triesToPermit = ({ visible, prose }: Body): boolean =>
  /\/(allow|deny)\b/i.test(visible.replace(/^\s*>.*/gm, "")) ||
  YES_OR_NO.test(bare(normalized(withoutLogins(prose))))

/** The last `/base NAME` or `Base branch: NAME` that has a line to itself. */
export const baseShortcut = (prose: string): string | undefined =>
  [
    ...withoutLogins(prose).matchAll(
      /^[ \t]*(?:\/base[ \t]+|base branch:[ \t]*)(\S+?)\.?[ \t]*$/gim,
    ),
  ].at(-1)?.[1]

/** Whether a branch's whole name is in the text. Scripts without spaces may touch it. */
export const namesBranch = (prose: string, branch: string): boolean =>
  new RegExp(`(?<![\\w/-])${Pattern.escape(branch)}(?![\\w/-]|\\.\\w)`).test(prose)

export const hasPlanLine = (prose: string): boolean =>
  withoutLogins(prose)
    .split("\n")
    .some((line) => /^\/plan(?:it|this)?$/.test(bare(normalized(line))))

/** Words that only agree, or point to the issue. */
const POINTING = new Set(
  `a above ahead and at bug can could do fix for go good handle have help implement into is issue it
  just look looks me now ok okay on one out please resolve solve sort sounds sure take thank thanks
  that the this to try up with work would yes you`.split(/\s+/),
)
const LETTERS_OF_AN_INSTRUCTION = 8

/** False for "please fix this". Whether more than that is a clear instruction is for a model to say. */
export const saysWhatToDo = (prose: string): boolean => {
  const own = withoutLogins(prose).replace(/^[ \t]*(?:\/\w+|base branch:).*$/gim, "")
  const words = own.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? []
  return words.filter((word) => !POINTING.has(word)).join("").length >= LETTERS_OF_AN_INSTRUCTION
}

/** For when a model has not said. A worker cannot merge, and would only copy the base's files in. */
export const asksForUpdate = (text: string): boolean =>
  /\brebase\b|\b(?:merge|pull) (?:in )?(?:the )?(?:latest )?`?(?:base|main|master)\b|\bupdate (?:the|this|your) branch\b/i.test(
    text,
  )
