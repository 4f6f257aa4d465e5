import type { Agent, Config, Provider, Session } from "@opencode-ai/sdk/v2"
import { Clock, Effect, type Layer } from "effect"
import { parseModel } from "../domain/model.ts"
import { type Attachment, REVIEWER_AGENT } from "../domain/session.ts"
import type { Reviewer } from "../services/Reviewer.ts"
import {
  answerIn,
  asReviewerError,
  chosenVariant,
  type Exchange,
  inputTokensOf,
  reviewerOver,
  type Terms,
  toReviewerError,
} from "./hosting.ts"
import { toProviderFailure } from "./opencode1/Activity.ts"
import { abort, getSession, type Host, type HostMessage, sessionPath } from "./opencode1/Host.ts"
import { fileParts } from "./opencode1/parts.ts"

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
    return yield* answerIn(exchangeIn(messages, now), now)
  })
  return { sessionID: id, ask }
})

const exchangeIn = (messages: ReadonlyArray<HostMessage>, now: number): Exchange => {
  const last = messages.at(-1)
  const step = last?.info.role === "assistant" ? { ...last.info, text: textOf(last) } : undefined
  const questions = messages.filter(({ info }) => info.role === "user")
  return {
    isCompacted: messages.some(({ parts }) => parts.some(({ type }) => type === "compaction")),
    failure: step?.error && toProviderFailure(step.error, now),
    asked: questions.map(textOf).join("\n"),
    lastStep: step && { ...step, model: { providerID: step.providerID, modelID: step.modelID } },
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
  }, Effect.mapError(asReviewerError))

  return reviewerOver((terms) => openConversation(host, terms), candidates)
}
