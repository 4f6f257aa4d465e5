import { dirname, join } from "node:path"
import type { Agent, Config, Provider, Session } from "@opencode-ai/sdk/v2"
import { Clock, Effect, FileSystem, Record } from "effect"
import { parseModel } from "../domain/model.ts"
import { REVIEWER_AGENT } from "../domain/session.ts"
import { dataDirectory, jobAt, jobHome } from "./dataDirectory.ts"
import {
  chosenVariant,
  inputTokensOf,
  type ModelLayers,
  modelLayers,
  NEVER_PUBLISH,
} from "./hosting.ts"
import { replaceSettings } from "./jsonFile.ts"
import { toProviderFailure } from "./opencode1/Activity.ts"
import {
  abort,
  fileParts,
  getSession,
  type Host,
  type HostMessage,
  sessionPath,
} from "./opencode1/Host.ts"

const textOf = ({ parts }: HostMessage): string =>
  parts.flatMap((it) => (it.type === "text" ? it.text : [])).join("")

const FILE = "opencode1-permissions.json"

/** A project's permission rules, its agents' included. */
export interface Rules {
  readonly permission: Config["permission"]
  readonly agents: Readonly<Record<string, Config["permission"]>>
}

/**
 * The host reads no config above a worktree, so rules that git does not track would be missing
 * there. They are left in the worktrees' parent, for Steward to apply as each one loads.
 */
const leaveRules = Effect.fnUntraced(function* ({ call }: Host, home: string) {
  const { permission, agent = {} } = yield* call<Config>("GET", "/config")
  const rules: Rules = { permission, agents: Record.map(agent, (it) => it?.permission) }
  yield* replaceSettings(join(home, FILE), rules)
})

export const rulesLeftFor = Effect.fnUntraced(function* (directory: string) {
  const fs = yield* FileSystem.FileSystem
  // A job may work in a folder deep inside its worktree.
  const job = jobAt(dataDirectory(), directory)
  const file = join(job ? jobHome(dataDirectory(), job) : dirname(directory), FILE)
  if (!(yield* fs.exists(file))) return undefined
  return JSON.parse(yield* fs.readFileString(file)) as Rules
})

export const layers = (host: Host): ModelLayers => {
  const { activity, call } = host
  // Only a session's own rules outrank the user's config.
  const denyAll = [{ permission: "*", pattern: "*", action: "deny" }]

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

  return modelLayers({
    candidates,
    create: ({ parentID, agent, title }) =>
      Effect.map(
        call<Session>("POST", "/session", { parentID, agent, title, permission: denyAll }),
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

    usages: (sessionID) =>
      Effect.map(call<Array<HostMessage>>("GET", `${sessionPath(sessionID)}/message`), (messages) =>
        messages.flatMap(({ info }) => (info.role === "assistant" ? [info] : [])),
      ),
    remove: (sessionID) =>
      Effect.andThen(abort(host, sessionID), call("DELETE", sessionPath(sessionID))),
    equip: (home) => leaveRules(host, home),
    openWorker: Effect.fnUntraced(function* ({ id, directory, title, model, agent }) {
      const chosen = model && {
        providerID: model.providerID,
        id: model.modelID,
        variant: model.variant,
      }
      // Only this route takes an id, and it takes neither title nor rules.
      const session = { id, location: { directory }, model: chosen, agent }
      yield* call("POST", "/api/session", session)
      if ((yield* getSession(host, id)).permission !== undefined) return
      const permission = NEVER_PUBLISH.map((pattern) => ({
        permission: "bash",
        pattern,
        action: "deny",
      }))
      yield* call("PATCH", sessionPath(id), { title, permission })
    }),
    isGuarded: (sessionID) =>
      Effect.map(getSession(host, sessionID), ({ directory }) => host.guarded.has(directory)),
  })
}
