import { RegExp as Pattern } from "effect"
import type { Body } from "./forge.ts"

const CONTROLS = ["stop", "retry", "status"] as const
export type Control = (typeof CONTROLS)[number]

export type Reading =
  | { readonly _tag: "Control"; readonly command: Control }
  | { readonly _tag: "Permission"; readonly id: string; readonly allowed: boolean }
  | { readonly _tag: "Merge" }
  | { readonly _tag: "Nearly"; readonly meant: string }
  | { readonly _tag: "Words" }
  | { readonly _tag: "Nothing" }

const triggerPattern = (trigger: string): RegExp =>
  new RegExp(`(?<![\\p{L}\\p{N}_/@.-])${Pattern.escape(trigger)}(?![\\p{L}\\p{N}_/-])`, "giu")

export const hasTrigger = (prose: string, trigger: string): boolean =>
  triggerPattern(trigger).test(prose)

/** True of all Markdown that has the trigger, and of some that does not. */
export const mayHaveTrigger = (raw: string, trigger: string): boolean =>
  raw.replaceAll("\\", "").toLowerCase().includes(trigger.toLowerCase())

const normalized = (text: string): string => text.trim().replace(/\s+/g, " ").toLowerCase()

/** Without backticks, emphasis, punctuation, emoji and courtesies. */
const bare = (text: string): string =>
  text.replace(/\b(?:please|thanks|now)\b|[^\p{L}\p{N}/]/gu, "")

/** What an author's comment is: one thing only. A command counts only as the whole of it. */
export const readComment = (
  body: Body,
  trigger: string,
  mergePhrases: ReadonlyArray<string>,
): Reading => {
  const unaddressed = (text: string): string =>
    normalized(text.replace(triggerPattern(trigger), "")).replace(/^[,:] ?/, "")
  const words = (): Reading => {
    const text = bare(unaddressed(body.isOnlyProse ? body.prose : body.raw))
    const commands = [...CONTROLS.map((name) => `/${name}`), ...mergePhrases]
    const meant = commands.find((command) => text !== "" && bare(normalized(command)) === text)
    return meant === undefined ? { _tag: "Words" } : { _tag: "Nearly", meant }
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

/** The last `/base NAME` or `Base branch: NAME` that has a line to itself. */
export const baseShortcut = (prose: string, trigger: string): string | undefined =>
  [
    ...prose
      .replace(triggerPattern(trigger), "")
      .matchAll(/^[ \t]*(?:\/base[ \t]+|base branch:[ \t]*)(\S+?)\.?[ \t]*$/gim),
  ].at(-1)?.[1]

/** Whether a branch's whole name is in the text. Scripts without spaces may touch it. */
export const namesBranch = (prose: string, branch: string): boolean =>
  new RegExp(`(?<![\\w/-])${Pattern.escape(branch)}(?![\\w/-]|\\.\\w)`).test(prose)
