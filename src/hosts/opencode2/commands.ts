import { randomUUID } from "node:crypto"
import { Deferred, Effect } from "effect"
import { refusal } from "../../domain/Refusal.ts"
import { RepliesRpc } from "../../rpcReplies.ts"
import { Sessions } from "../../services/Sessions.ts"
import { COMMANDS, explained } from "../commands.ts"
import type { Instance } from "./Instance.ts"

const TIME_TO_SHOW = "2 seconds"

/** Gives what offers a text to the TUIs, and tells whether one that has the session open showed it. */
const registerReplies = Effect.fnUntraced(function* ({ ctx }: Instance) {
  const waiting = new Map<string, Deferred.Deferred<void>>()
  const { events } = yield* ctx.rpc.register(RepliesRpc, {
    shown: ({ id }) => {
      const shown = waiting.get(id)
      return Effect.as(shown ? Deferred.succeed(shown, undefined) : Effect.void, {})
    },
  })
  return Effect.fnUntraced(function* (sessionID: string, text: string) {
    const id = randomUUID()
    const shown = yield* Deferred.make<void>()
    waiting.set(id, shown)
    return yield* events
      .emit("reply", { id, directory: ctx.location.directory, sessionID, text })
      .pipe(
        Effect.andThen(Deferred.await(shown)),
        Effect.timeout(TIME_TO_SHOW),
        Effect.isSuccess,
        Effect.ensuring(Effect.sync(() => waiting.delete(id))),
      )
  })
})

export const registerCommands = Effect.fnUntraced(function* (instance: Instance) {
  const sessions = yield* Sessions
  const showInTui = yield* registerReplies(instance)

  // A status line would cost a busy session a model request. A failure reaches any client, but is
  // the last resort: the TUI calls it "Failed", and puts the command back into the prompt.
  const answer = Effect.fnUntraced(function* (sessionID: string, text: string | undefined) {
    if (text === undefined) return
    if (!(yield* sessions.isBusy(sessionID))) return yield* sessions.showStatus(sessionID, text)
    if (!(yield* showInTui(sessionID, text))) return yield* refusal(text)
  })

  yield* instance.ctx.command.transform((editor) => {
    for (const { name, description, run: command } of COMMANDS) {
      editor.add({
        name,
        description,
        execute: ({ sessionID, prompt }) =>
          command(sessionID, prompt.text, prompt.files ?? []).pipe(
            Effect.flatMap((text) => answer(sessionID, text)),
            explained,
            instance.run,
          ),
      })
    }
  })
})
