import { Effect, Layer, Predicate } from "effect"
import { VIEWER_AGENT } from "../domain/session.ts"
import { Agents } from "../services/Agents.ts"
import { SessionError } from "../services/Sessions.ts"
import { NEVER_PUBLISH } from "./hosting.ts"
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
    generate: (model, prompt) =>
      Effect.map(
        call(ctx.generate.text({ prompt, model: toHostModel(model) })),
        ({ text }) => text,
      ),
    equip: (home) =>
      exclusively(home, writeWorktreeConfig(host, home)).pipe(
        Effect.provide(Node.layer),
        Effect.mapError(({ message }) => new SessionError({ reason: "failed", message })),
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
