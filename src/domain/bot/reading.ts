import { RegExp as Pattern } from "effect"
import type { Body } from "./forge.ts"

export type Control = "stop" | "retry" | "status"

export type Reading =
  | { readonly _tag: "Control"; readonly command: Control }
  | { readonly _tag: "Permission"; readonly id: string; readonly allowed: boolean }
  | { readonly _tag: "Merge" }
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

/** What an author's comment is: one thing only. A command counts only as the whole of it. */
export const readComment = (
  body: Body,
  trigger: string,
  mergePhrases: ReadonlyArray<string>,
): Reading => {
  const whole = normalized(body.prose.replace(triggerPattern(trigger), "")).replace(/^[,:] ?/, "")
  if (!body.isOnlyProse) return { _tag: "Words" }
  if (body.prose.trim() === "") return { _tag: "Nothing" }
  if (whole === "/stop" || whole === "/retry" || whole === "/status") {
    return { _tag: "Control", command: whole.slice(1) as Control }
  }
  const [, verb, id] = /^\/(allow|deny) (\S{1,100})$/.exec(whole) ?? []
  if (id !== undefined) return { _tag: "Permission", id, allowed: verb === "allow" }
  const isPhrase = (phrase: string): boolean =>
    [whole, whole.replace(/[.!]$/, "")].includes(normalized(phrase))
  return { _tag: mergePhrases.some(isPhrase) ? "Merge" : "Words" }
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
