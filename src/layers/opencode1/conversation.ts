import type { AssistantMessage, Session } from "@opencode-ai/sdk/v2"
import { Clock, Effect, Result } from "effect"
import type { ModelRef } from "../../domain/model.ts"
import type { Attachment } from "../../domain/session.ts"
import { ReviewerError } from "../../services/Reviewer.ts"
import type { SessionError } from "../../services/Sessions.ts"
import { flawIn, NO_ANSWER, toReviewerError } from "../hosting.ts"
import { toProviderFailure } from "./failures.ts"
import { type Host, type HostMessage, sessionPath } from "./Host.ts"
import { fileParts } from "./parts.ts"

interface Terms {
  readonly parentID?: string
  readonly model: ModelRef
  readonly agent: string
  readonly title: string
}

export const asReviewerError = ({ message }: SessionError): ReviewerError =>
  new ReviewerError({ message })

export const abort = ({ activity, call }: Host, sessionID: string) =>
  activity.stopping(sessionID, call("POST", `${sessionPath(sessionID)}/abort`))

/** A session with no tools, which stops when the scope closes. */
export const openConversation = Effect.fn("openConversation")(function* (
  host: Host,
  { model: { variant, providerID, modelID }, ...terms }: Terms,
) {
  const { activity, call } = host
  // Only a session's own rules outrank the user's config.
  const permission = [{ permission: "*", pattern: "*", action: "deny" }]
  const { id } = yield* Effect.acquireRelease(
    Effect.mapError(call<Session>("POST", "/session", { ...terms, permission }), asReviewerError),
    (session) => Effect.ignore(abort(host, session.id)),
  )
  const path = sessionPath(id)

  const exchange = Effect.fnUntraced(function* (text: string, files: ReadonlyArray<Attachment>) {
    const parts = [{ type: "text", text }, ...(yield* fileParts(files))]
    const prompt = { agent: terms.agent, model: { providerID, modelID }, variant, parts }
    yield* activity.prompting(id, call("POST", `${path}/prompt_async`, prompt))
    yield* activity.awaitIdle(id)
    return yield* call<ReadonlyArray<HostMessage>>("GET", `${path}/message`)
  }, Effect.mapError(asReviewerError))

  const ask = Effect.fnUntraced(function* (text: string, files: ReadonlyArray<Attachment>) {
    const messages = yield* exchange(text, files)
    const now = yield* Clock.currentTimeMillis
    const givenUp = activity.givenUp.get(id)
    if (givenUp !== undefined) return yield* toReviewerError(toProviderFailure(givenUp, now), now)
    return yield* Effect.fromResult(answerIn(messages, now))
  })
  return { sessionID: id, ask }
})

const answerIn = (
  messages: ReadonlyArray<HostMessage>,
  now: number,
): Result.Result<string, ReviewerError> => {
  const fail = (message: string) => Result.fail(new ReviewerError({ message }))
  // After a compaction the model would be judging a summary of the evidence.
  if (messages.some(({ parts }) => parts.some(({ type }) => type === "compaction"))) {
    return fail(NO_ANSWER.overflow)
  }
  const last = messages.at(-1)
  if (last?.info.role !== "assistant") return fail(NO_ANSWER.silent)
  const { error, finish, tokens, providerID, modelID }: AssistantMessage = last.info
  if (error !== undefined) return Result.fail(toReviewerError(toProviderFailure(error, now), now))
  const asked = messages
    .filter(({ info }) => info.role === "user")
    .map(textOf)
    .join("\n")
  const flaw = flawIn({ model: { providerID, modelID }, asked, finish, tokens })
  return flaw === undefined ? Result.succeed(textOf(last)) : fail(flaw)
}

const textOf = ({ parts }: HostMessage): string =>
  parts.flatMap((it) => (it.type === "text" ? it.text : [])).join("")
