import type { Agent, Config, Provider } from "@opencode-ai/sdk/v2"
import { Effect, Layer } from "effect"
import { parseModel } from "../domain/model.ts"
import { REVIEWER_AGENT } from "../domain/session.ts"
import { Reviewer } from "../services/Reviewer.ts"
import { chosenVariant, inputTokensOf } from "./hosting.ts"
import { asReviewerError, openConversation } from "./opencode1/conversation.ts"
import { getSession, type Host } from "./opencode1/Host.ts"

const make = (host: Host): Reviewer["Service"] => {
  const { call } = host

  const defaultModel = Effect.map(call<Config>("GET", "/config"), ({ model }) =>
    model === undefined ? undefined : parseModel(model),
  )

  const candidates = Effect.fn("Reviewer.candidates")(function* (sessionID: string) {
    const { providers } = yield* call<{ providers: Array<Provider> }>("GET", "/config/providers")
    const agents = yield* call<Array<Agent>>("GET", "/agent")
    const { model } = yield* getSession(host, sessionID)
    const reviewer = agents.find(({ name }) => name === REVIEWER_AGENT)
    return {
      catalog: providers.flatMap(({ id: providerID, models }) =>
        Object.values(models).map(({ id, variants = {}, limit, cost }) => ({
          providerID,
          modelID: id,
          variants: Object.keys(variants),
          inputTokens: inputTokensOf(limit),
          isFree: cost.input === 0,
        })),
      ),
      pinned: reviewer?.model && { ...reviewer.model, variant: chosenVariant(reviewer.variant) },
      parent: model ? { providerID: model.providerID, modelID: model.id } : yield* defaultModel,
    }
  }, Effect.mapError(asReviewerError))

  return Reviewer.of({
    candidates,
    open: (parentID, model) =>
      openConversation(host, { parentID, model, agent: REVIEWER_AGENT, title: "Goal review" }),
  })
}

export const layer = (host: Host): Layer.Layer<Reviewer> => Layer.sync(Reviewer, () => make(host))
