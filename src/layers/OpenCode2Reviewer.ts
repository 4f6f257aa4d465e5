import { Effect, Layer, Result } from "effect"
import type { ModelRef, ReviewerModel } from "../domain/model.ts"
import { type Attachment, REVIEWER_AGENT } from "../domain/session.ts"
import { Reviewer, ReviewerError } from "../services/Reviewer.ts"
import {
  type Host,
  type HostAgentID,
  type HostMessage,
  type HostModel,
  ref,
} from "./opencode2/Host.ts"

export const DENY_ALL = { action: "*", resource: "*", effect: "deny" } as const
export const OVERFLOW = "the evidence overflowed the model's context window"

/** For a model whose limits the catalog does not know. */
const ASSUMED_INPUT_TOKENS = 128_000

const toModelRef = (model: Pick<HostModel, "id" | "providerID" | "variant">): ModelRef => ({
  providerID: model.providerID,
  modelID: model.id,
  // The host writes "default" where no variant was chosen.
  variant: model.variant === "default" ? undefined : model.variant,
})

const toHostModel = ({ providerID, modelID, variant }: ReviewerModel): HostModel =>
  ({ providerID, id: modelID, ...(variant !== undefined && { variant }) }) as HostModel

const make = ({ ctx, call: callHost }: Host): Reviewer["Service"] => {
  const call = <A>(effect: Effect.Effect<A, unknown>): Effect.Effect<A, ReviewerError> =>
    Effect.mapError(callHost(effect), ({ message }) => new ReviewerError({ message }))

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
      catalog: models.map(({ providerID, id, variants, limit }) => ({
        providerID,
        modelID: id,
        variants: variants.map((variant) => variant.id),
        inputTokens:
          limit.input ||
          Math.max(limit.context - limit.output, limit.context / 2) ||
          ASSUMED_INPUT_TOKENS,
      })),
      pinned: pinned && toModelRef(pinned),
      parent: parent ? toModelRef(parent) : undefined,
    }
  })

  const open = Effect.fn("Reviewer.open")(function* (parentID: string, model: ReviewerModel) {
    const { id } = yield* Effect.acquireRelease(
      call(
        ctx.session.create({
          parentID: ref(parentID).sessionID,
          title: "Goal review",
          agent: REVIEWER_AGENT as HostAgentID,
          model: toHostModel(model),
          // Only a session's own rules outrank the user's config.
          permissions: [DENY_ALL],
        }),
      ),
      (session) => Effect.ignore(call(ctx.session.interrupt(ref(session.id)))),
    )
    const ask = Effect.fn("Reviewer.ask")(function* (
      text: string,
      files: ReadonlyArray<Attachment>,
    ) {
      yield* call(ctx.session.prompt({ ...ref(id), text, files }))
      yield* call(ctx.session.wait(ref(id)))
      return yield* Effect.fromResult(answerIn(yield* call(ctx.session.context(ref(id)))))
    })
    return { sessionID: id, ask }
  })

  return Reviewer.of({ candidates, open })
}

const answerIn = (messages: ReadonlyArray<HostMessage>): Result.Result<string, ReviewerError> => {
  const fail = (message: string) => Result.fail(new ReviewerError({ message }))
  // After a compaction the model would be judging a summary of the evidence.
  if (messages.some((message) => message.type === "compaction")) return fail(OVERFLOW)
  const sinceAsked = messages.slice(messages.findLastIndex((message) => message.type === "user"))
  const step = sinceAsked.findLast((message) => message.type === "assistant")
  const error = sinceAsked.findLast((message) => message.type === "idle")?.error ?? step?.error
  if (error !== undefined) {
    return fail(error.status === undefined ? error.message : `${error.status} ${error.message}`)
  }
  if (step === undefined) return fail("the model did not answer")
  if (step.finish === "length") return fail("the answer was cut off at the model's output limit")
  return Result.succeed(step.content.flatMap((it) => (it.type === "text" ? it.text : [])).join(""))
}

export const layer = (host: Host): Layer.Layer<Reviewer> => Layer.sync(Reviewer, () => make(host))
