import { Predicate } from "effect"
import type { ToolCall } from "../session.ts"

export const OWN_TOOLS: ReadonlySet<string> = new Set([
  "get_goal",
  "set_goal",
  "update_goal",
  "set_alarm",
  "list_alarms",
  "cancel_alarm",
  "ask_issue",
])

/** Arguments that only word or pace a call, and so do not make it a different one. */
const INCIDENTAL_KEYS: ReadonlySet<string> = new Set(["description", "timeout"])

/** Equal for two calls that do the same thing. */
export const callIdentity = ({ tool, input }: ToolCall): string => {
  const essential = Predicate.isObject(input)
    ? Object.entries(input)
        .filter(([key]) => !INCIDENTAL_KEYS.has(key))
        .toSorted(([left], [right]) => (left < right ? -1 : 1))
    : input
  return JSON.stringify([tool, essential])
}

/** Marks a state of the files as seen, beside the calls that have been. */
export const treeMark = (tree: string): string => `tree ${tree}`
