import { Effect, Layer } from "effect"
import { VIEWER_AGENT } from "../domain/session.ts"
import { Agents } from "../services/Agents.ts"
import { SessionError } from "../services/Sessions.ts"
import { NEVER_PUBLISH } from "./hosting.ts"
import { makeLocks } from "./locks.ts"
import * as Node from "./node.ts"
import { ONE_SHOT_AGENT, openConversation } from "./opencode1/conversation.ts"
import { getSession, type Host, sessionPath } from "./opencode1/Host.ts"
import { leaveRules } from "./opencode1/worktreeRules.ts"

const failed = ({ message }: { readonly message: string }): SessionError =>
  new SessionError({ reason: "failed", message })

const make = (host: Host): Agents["Service"] => {
  const { call } = host
  const exclusively = makeLocks()
  return Agents.of({
    generate: Effect.fnUntraced(
      function* (model, prompt) {
        const terms = { model, agent: ONE_SHOT_AGENT, title: "Steward is thinking" }
        const { sessionID, ask } = yield* openConversation(host, terms)
        yield* Effect.addFinalizer(() => Effect.ignore(call("DELETE", sessionPath(sessionID))))
        return yield* ask(prompt, [])
      },
      Effect.scoped,
      Effect.mapError(failed),
    ),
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
