import { Clock, Effect, type Layer } from "effect"
import type { ModelRef } from "../domain/model.ts"
import { type Attachment, REVIEWER_AGENT } from "../domain/session.ts"
import { type Reviewer, ReviewerError } from "../services/Reviewer.ts"
import {
  answerIn,
  asReviewerError,
  chosenVariant,
  type Exchange,
  inputTokensOf,
  reviewerOver,
  type Terms,
} from "./hosting.ts"
import { failureOf } from "./opencode2/fate.ts"
import {
  DENY_ALL,
  type Host,
  type HostAgentID,
  type HostMessage,
  type HostModel,
  ref,
  toHostModel,
} from "./opencode2/Host.ts"

const asking =
  ({ call }: Host) =>
  <A>(effect: Effect.Effect<A, unknown>): Effect.Effect<A, ReviewerError> =>
    Effect.mapError(call(effect), asReviewerError)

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
    const now = yield* Clock.currentTimeMillis
    return yield* answerIn(exchangeIn(messages, model, now), now)
  })
  return { sessionID: id, ask }
})

const exchangeIn = (
  messages: ReadonlyArray<HostMessage>,
  model: ModelRef,
  now: number,
): Exchange => {
  const sinceAsked = messages.slice(messages.findLastIndex((message) => message.type === "user"))
  const step = sinceAsked.findLast((message) => message.type === "assistant")
  const error = sinceAsked.findLast((message) => message.type === "idle")?.error ?? step?.error
  const texts = step?.content.flatMap((it) => (it.type === "text" ? it.text : [])) ?? []
  return {
    isCompacted: messages.some((message) => message.type === "compaction"),
    failure: error && failureOf(error, now),
    asked: messages.flatMap((it) => (it.type === "user" ? it.text : [])).join("\n"),
    lastStep: step && { model, tokens: step.tokens, finish: step.finish, text: texts.join("") },
  }
}

const toModelRef = (model: Pick<HostModel, "id" | "providerID" | "variant">): ModelRef => ({
  providerID: model.providerID,
  modelID: model.id,
  variant: chosenVariant(model.variant),
})

export const layer = (host: Host): Layer.Layer<Reviewer> => {
  const { ctx } = host
  const call = asking(host)

  const candidates = Effect.fn("Reviewer.candidates")(function* (sessionID: string) {
    const { data: models } = yield* call(ctx.model.list())
    const { data: agents } = yield* call(ctx.agent.list())
    const session = yield* call(ctx.session.get(ref(sessionID)))
    const pinned = agents.find((agent) => agent.id === REVIEWER_AGENT)?.model
    const parent =
      session.model ??
      // The host lists the default agent first.
      agents.find((agent) => agent.id === (session.agent ?? agents[0]?.id))?.model ??
      (yield* call(ctx.model.default())).data
    return {
      catalog: models.map(({ providerID, id, variants, limit, cost }) => ({
        providerID,
        modelID: id,
        variants: variants.map((variant) => variant.id),
        inputTokens: inputTokensOf(limit),
        isFree: cost.every(({ input }) => input === 0),
      })),
      pinned: pinned && toModelRef(pinned),
      parent: parent ? toModelRef(parent) : undefined,
    }
  })

  return reviewerOver((terms) => openConversation(host, terms), candidates)
}
