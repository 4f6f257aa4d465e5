import type { AssistantMessage, Event, Part } from "@opencode-ai/sdk/v2"
import type { SessionEvent, ToolCall } from "../../domain/session.ts"
import { spendOf } from "../../layers/hosting.ts"
import type { Turning } from "../../layers/opencode1/Activity.ts"
import { toProviderFailure } from "../../layers/opencode1/failures.ts"

export const toTurnEvent = (
  sessionID: string,
  turning: Turning,
  at: number,
): SessionEvent | undefined => {
  switch (turning.kind) {
    case "started":
      return { _tag: "Started", sessionID }
    case "finished":
      return { _tag: "Finished", sessionID }
    case "interrupted":
      return { _tag: "Interrupted", sessionID, at }
    case "failed":
      return { _tag: "Failed", sessionID, failure: toProviderFailure(turning.error, at) }
    case "stopped":
      return undefined
  }
}

/** A permission request or a question, asked or answered. */
export const toRequestEvent = ({ type, properties }: Event): SessionEvent | undefined => {
  switch (type) {
    case "permission.asked":
    case "question.asked": {
      const kind = type === "permission.asked" ? "permission" : "question"
      return { _tag: "Asked", sessionID: properties.sessionID, id: properties.id, kind }
    }
    case "permission.replied":
    case "question.replied":
    case "question.rejected": {
      const refused =
        type === "permission.replied" ? properties.reply === "reject" : type === "question.rejected"
      return {
        _tag: "Answered",
        sessionID: properties.sessionID,
        id: properties.requestID,
        refused,
      }
    }
    default:
      return undefined
  }
}

/** Each model request is an assistant message of its own. */
export const toSpent = (
  rootID: string,
  { id, sessionID, tokens, cost, summary, error, finish }: AssistantMessage,
  changedFiles: boolean,
): SessionEvent => ({
  _tag: "Spent",
  sessionID: rootID,
  key: id,
  spend: spendOf({ tokens, cost }),
  workerStep: sessionID === rootID && !summary && error === undefined && finish !== undefined,
  changedFiles,
})

/** The hook after a tool call misses those that fail, so calls are read from their parts. */
export const finishedCall = (part: Part): ToolCall | undefined => {
  if (part.type !== "tool") return undefined
  const { tool, state } = part
  if (state.status === "error")
    return { tool, input: state.input, output: state.error, failed: true }
  // The host publishes an old call again as it prunes the output.
  if (state.status !== "completed" || state.time.compacted !== undefined) return undefined
  return { tool, input: state.input, output: state.output, failed: Boolean(state.metadata["exit"]) }
}
