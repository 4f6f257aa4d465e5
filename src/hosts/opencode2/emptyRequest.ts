import type { SessionContext } from "@opencode/plugin/effect/session"
import { Effect } from "effect"
import { isStatusLine } from "../../domain/session.ts"
import {
  type HostMessage,
  type HostMessageID,
  interrupt,
  ref,
} from "../../layers/opencode2/Host.ts"
import type { Instance } from "./Instance.ts"

const callsForAnswer = (message: HostMessage): boolean =>
  message.type === "user" ||
  message.type === "assistant" ||
  message.type === "skill" ||
  (message.type === "synthetic" && !isStatusLine(message.id)) ||
  (message.type === "compaction" && message.reason !== "manual")

/**
 * A status line waits in the inbox, where any execution finds it, even a manual compaction. Gives
 * the line's id if it is the only reason for this request.
 */
export const loneStatusLine = Effect.fnUntraced(function* (
  { ctx, call }: Instance,
  { sessionID, messages }: SessionContext,
) {
  const id = messages.findLast(({ role }) => role !== "system")?.id
  if (!isStatusLine(id)) return undefined
  const stored = yield* call(ctx.session.context(ref(sessionID)))
  const execution = stored.slice(stored.findLastIndex(({ type }) => type === "idle") + 1)
  return execution.some(callsForAnswer) ? undefined : id
})

/** Ends an execution that has nothing to answer. */
export const dropExecution = Effect.fnUntraced(function* (
  instance: Instance,
  sessionID: string,
  lineID: string,
) {
  const { ctx, call } = instance
  yield* interrupt(instance, sessionID)
  // An interrupt parks any real input behind the line. A repeated id adds nothing, and wakes that.
  yield* call(ctx.session.synthetic({ ...ref(sessionID), id: lineID as HostMessageID, text: "" }))
})
