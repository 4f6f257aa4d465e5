import { count } from "./text.ts"

/** More than any person reads, and little enough to pass through the RPC. */
export const MAX_PATCH_CHARACTERS = 20_000_000
const SESSION_CHARACTERS = 20_000

/** As much of a patch as suits a session, in whole lines. `command` is what shows all of it. */
export const diffInSession = (patch: string, command: string): string => {
  if (patch.length <= SESSION_CHARACTERS) return patch.trimEnd()
  const end = Math.max(patch.lastIndexOf("\n", SESSION_CHARACTERS), 0)
  const more = patch.slice(end).trimEnd().split("\n").length - 1
  return `${patch.slice(0, end)}\n[… ${count(more, "more line")}. For all of it, run: ${command}]`
}
