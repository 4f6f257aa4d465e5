import type { Agent, Config, Provider, Session } from "@opencode-ai/sdk/v2"
import { Clock, Effect, type Layer } from "effect"
import { parseModel } from "../domain/model.ts"
import { REVIEWER_AGENT } from "../domain/session.ts"
import type { Reviewer } from "../services/Reviewer.ts"
import { chosenVariant, inputTokensOf, reviewerOver, type Toolless } from "./hosting.ts"
import { toProviderFailure } from "./opencode1/Activity.ts"
import { abort, getSession, type Host, type HostMessage, sessionPath } from "./opencode1/Host.ts"
import { fileParts } from "./opencode1/parts.ts"

export const toolless = (host: Host): Toolless => {
  const { activity, call } = host
  // Only a session's own rules outrank the user's config.
  const permission = [{ permission: "*", pattern: "*", action: "deny" }]
  return {
    create: ({ parentID, agent, title }) =>
      Effect.map(
        call<Session>("POST", "/session", { parentID, agent, title, permission }),
        ({ id }) => id,
      ),
    stop: (id) => abort(host, id),
    send: Effect.fnUntraced(function* (id, { agent, model }, { text, files = [] }) {
      const { providerID, modelID, variant } = model
      const parts = [{ type: "text", text }, ...(yield* fileParts(files))]
      const prompt = { agent, model: { providerID, modelID }, variant, parts }
      yield* activity.prompting(id, call("POST", `${sessionPath(id)}/prompt_async`, prompt))
      yield* activity.awaitIdle(id)
      const messages = yield* call<ReadonlyArray<HostMessage>>("GET", `${sessionPath(id)}/message`)
      const last = messages.at(-1)
      const step =
        last?.info.role === "assistant" ? { ...last.info, text: textOf(last) } : undefined
      const givenUp = activity.givenUp.get(id)
      const error = givenUp ?? step?.error
      const allParts = messages.flatMap((message) => message.parts)
      const questions = messages.filter(({ info }) => info.role === "user")
      return {
        isCompacted: !givenUp && allParts.some(({ type }) => type === "compaction"),
        failure: error && toProviderFailure(error, yield* Clock.currentTimeMillis),
        asked: questions.map(textOf).join("\n"),
        lastStep: step && {
          ...step,
          model: { providerID: step.providerID, modelID: step.modelID },
        },
      }
    }),
  }
}

const textOf = ({ parts }: HostMessage): string =>
  parts.flatMap((it) => (it.type === "text" ? it.text : [])).join("")

export const layer = (host: Host): Layer.Layer<Reviewer> => {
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
  })

  return reviewerOver(toolless(host), candidates)
}
