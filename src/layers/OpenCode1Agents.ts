import { Effect, Layer } from "effect"
import { ONE_SHOT_AGENT, VIEWER_AGENT } from "../domain/session.ts"
import { Agents } from "../services/Agents.ts"
import { SessionError } from "../services/Sessions.ts"
import { NEVER_PUBLISH, ONE_SHOT_TITLE, spendOf } from "./hosting.ts"
import { makeLocks } from "./locks.ts"
import * as Node from "./node.ts"
import { abort, openConversation } from "./opencode1/conversation.ts"
import { getSession, type Host, type HostMessage, sessionPath } from "./opencode1/Host.ts"
import { leaveRules } from "./opencode1/worktreeRules.ts"

const failed = ({ message }: { readonly message: string }): SessionError =>
  new SessionError({ reason: "failed", message })

const make = (host: Host): Agents["Service"] => {
  const { call } = host
  const exclusively = makeLocks()
  return Agents.of({
    generate: Effect.fnUntraced(function* (model, prompt, onSpent) {
      const terms = { model, agent: ONE_SHOT_AGENT, title: ONE_SHOT_TITLE }
      const { sessionID, ask } = yield* openConversation(host, terms)
      const path = sessionPath(sessionID)
      yield* Effect.addFinalizer(() =>
        call<ReadonlyArray<HostMessage>>("GET", `${path}/message`).pipe(
          Effect.map((messages) => {
            for (const { info } of messages) if (info.role === "assistant") onSpent(spendOf(info))
          }),
          Effect.ensuring(
            Effect.ignore(Effect.andThen(abort(host, sessionID), call("DELETE", path)), {
              log: true,
            }),
          ),
          Effect.ignore({ log: true }),
        ),
      )
      return yield* ask(prompt, [])
    }, Effect.scoped),
    equip: (home) =>
      exclusively(home, leaveRules(host, home)).pipe(
        Effect.provide(Node.layer),
        Effect.mapError(failed),
      ),
    openWorker: Effect.fnUntraced(function* ({ id, directory, title, model }) {
      const { providerID, modelID, variant } = model
      // Only this route takes an id, and it takes neither title nor rules.
      const session = { id, location: { directory }, model: { providerID, id: modelID, variant } }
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
    openViewer: (parentID, model) =>
      openConversation(host, { parentID, model, agent: VIEWER_AGENT, title: "Attachments" }),
  })
}

export const layer = (host: Host): Layer.Layer<Agents> => Layer.sync(Agents, () => make(host))
