import { Effect, Layer } from "effect"
import type { ModelRef } from "../domain/model.ts"
import { REVIEWER_AGENT } from "../domain/session.ts"
import { Reviewer } from "../services/Reviewer.ts"
import { chosenVariant, inputTokensOf } from "./hosting.ts"
import { asking, openConversation } from "./opencode2/conversation.ts"
import { type Host, type HostModel, ref } from "./opencode2/Host.ts"

const toModelRef = (model: Pick<HostModel, "id" | "providerID" | "variant">): ModelRef => ({
  providerID: model.providerID,
  modelID: model.id,
  variant: chosenVariant(model.variant),
})

const make = (host: Host): Reviewer["Service"] => {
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

  return Reviewer.of({
    candidates,
    open: (parentID, model) =>
      openConversation(host, { parentID, model, agent: REVIEWER_AGENT, title: "Goal review" }),
  })
}

export const layer = (host: Host): Layer.Layer<Reviewer> => Layer.sync(Reviewer, () => make(host))
