import { Clock, Effect, Result } from "effect"
import type { ModelRef } from "../../domain/model.ts"
import type { Attachment } from "../../domain/session.ts"
import { ReviewerError } from "../../services/Reviewer.ts"
import { flawIn, NO_ANSWER, toReviewerError } from "../hosting.ts"
import { failureOf } from "./fate.ts"
import { type Host, type HostAgentID, type HostMessage, ref, toHostModel } from "./Host.ts"

export const DENY_ALL = { action: "*", resource: "*", effect: "deny" } as const

interface Terms {
  readonly parentID?: string
  readonly model: ModelRef
  readonly agent: string
  readonly title: string
}

export const asking =
  ({ call }: Host) =>
  <A>(effect: Effect.Effect<A, unknown>): Effect.Effect<A, ReviewerError> =>
    Effect.mapError(call(effect), (cause) => new ReviewerError({ message: cause.message, cause }))

/** A session with no tools, which stops when the scope closes. */
export const openConversation = Effect.fn("openConversation")(function* (
  host: Host,
  { parentID, model, agent, title }: Terms,
) {
  const { ctx } = host
  const call = asking(host)
  const { id } = yield* Effect.acquireRelease(
    call(
      ctx.session.create({
        ...(parentID === undefined
          ? { location: { directory: ctx.location.directory } }
          : { parentID: ref(parentID).sessionID }),
        title,
        agent: agent as HostAgentID,
        model: toHostModel(model),
        // Only a session's own rules outrank the user's config.
        permissions: [DENY_ALL],
      }),
    ),
    (session) => Effect.ignore(call(ctx.session.interrupt(ref(session.id)))),
  )
  const ask = Effect.fn("Conversation.ask")(function* (
    text: string,
    files: ReadonlyArray<Attachment>,
  ) {
    yield* call(ctx.session.prompt({ ...ref(id), text, files }))
    yield* call(ctx.session.wait(ref(id)))
    const messages = yield* call(ctx.session.context(ref(id)))
    return yield* Effect.fromResult(answerIn(messages, model, yield* Clock.currentTimeMillis))
  })
  return { sessionID: id, ask }
})

const answerIn = (
  messages: ReadonlyArray<HostMessage>,
  model: ModelRef,
  now: number,
): Result.Result<string, ReviewerError> => {
  const fail = (message: string) => Result.fail(new ReviewerError({ message }))
  // After a compaction the model would be judging a summary of the evidence.
  if (messages.some((message) => message.type === "compaction")) {
    return fail(NO_ANSWER.overflow)
  }
  const sinceAsked = messages.slice(messages.findLastIndex((message) => message.type === "user"))
  const step = sinceAsked.findLast((message) => message.type === "assistant")
  const error = sinceAsked.findLast((message) => message.type === "idle")?.error ?? step?.error
  if (error !== undefined) return Result.fail(toReviewerError(failureOf(error, now), now))
  if (step === undefined) return fail(NO_ANSWER.silent)
  const asked = messages.flatMap((it) => (it.type === "user" ? it.text : [])).join("\n")
  const flaw = flawIn({ model, asked, finish: step.finish, tokens: step.tokens })
  if (flaw !== undefined) return fail(flaw)
  return Result.succeed(step.content.flatMap((it) => (it.type === "text" ? it.text : [])).join(""))
}
