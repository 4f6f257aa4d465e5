import { Effect, Layer, Predicate } from "effect"
import { ONE_SHOT_AGENT, VIEWER_AGENT } from "../domain/session.ts"
import { Agents } from "../services/Agents.ts"
import { SessionError } from "../services/Sessions.ts"
import { NEVER_PUBLISH, ONE_SHOT_TITLE, spendOf } from "./hosting.ts"
import { makeLocks } from "./locks.ts"
import * as Node from "./node.ts"
import { openConversation } from "./opencode2/conversation.ts"
import { type Host, ref, toHostModel } from "./opencode2/Host.ts"
import { writeWorktreeConfig } from "./opencode2/worktreeConfig.ts"

/** A command that only an instance with the bot's guards in place has. */
export const GUARD_COMMAND = "steward-guarded"

const make = (host: Host): Agents["Service"] => {
  const { ctx, call } = host
  const exclusively = makeLocks()
  return Agents.of({
    // `ctx.generate.text` runs no session hook, and providers add their credentials in those.
    generate: Effect.fnUntraced(function* (model, prompt, onSpent) {
      const terms = { model, agent: ONE_SHOT_AGENT, title: ONE_SHOT_TITLE }
      const { sessionID, ask } = yield* openConversation(host, terms)
      yield* Effect.addFinalizer(() =>
        call(ctx.session.get(ref(sessionID))).pipe(
          Effect.map((session) => onSpent(spendOf(session))),
          Effect.ensuring(Effect.ignore(call(ctx.session.remove(ref(sessionID))), { log: true })),
          Effect.ignore({ log: true }),
        ),
      )
      return yield* ask(prompt, [])
    }, Effect.scoped),
    equip: (home) =>
      exclusively(home, writeWorktreeConfig(host, home)).pipe(
        Effect.provide(Node.layer),
        Effect.mapError(
          (cause) => new SessionError({ reason: "failed", message: cause.message, cause }),
        ),
      ),
    openWorker: ({ id, directory, title, model }) =>
      Effect.asVoid(
        call(
          ctx.session.create({
            id: ref(id).sessionID,
            title,
            location: { directory: directory as typeof ctx.location.directory },
            model: toHostModel(model),
            permissions: NEVER_PUBLISH.map((resource) => ({
              action: "shell",
              resource,
              effect: "deny",
            })),
          }),
        ),
      ),
    isGuarded: (sessionID) =>
      ctx.session.command({ ...ref(sessionID), name: GUARD_COMMAND, text: "" }).pipe(
        Effect.as(true),
        Effect.catchIf(Predicate.isTagged("Command.NotFoundError"), () => Effect.succeed(false)),
        call,
      ),
    openViewer: (parentID, model) =>
      openConversation(host, { parentID, model, agent: VIEWER_AGENT, title: "Attachments" }),
  })
}

export const layer = (host: Host): Layer.Layer<Agents> => Layer.sync(Agents, () => make(host))
