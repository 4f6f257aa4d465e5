import { Effect } from "effect"
import { refusal } from "../../domain/Refusal.ts"
import { Sessions } from "../../services/Sessions.ts"
import { COMMANDS, explained } from "../commands.ts"
import type { Instance } from "./Instance.ts"

/** A busy session cannot show a line for free, and a command's failure is its only toast. */
const answer = Effect.fnUntraced(function* (sessionID: string, text: string | undefined) {
  const sessions = yield* Sessions
  if (text === undefined) return
  if (yield* sessions.isBusy(sessionID)) return yield* refusal(text)
  yield* sessions.showStatus(sessionID, text)
})

export const registerCommands = ({ ctx, run }: Instance) =>
  ctx.command.transform((editor) => {
    for (const { name, description, run: command } of COMMANDS) {
      editor.add({
        name,
        description,
        execute: ({ sessionID, prompt }) =>
          command(sessionID, prompt.text, prompt.files ?? []).pipe(
            Effect.flatMap((text) => answer(sessionID, text)),
            explained,
            run,
          ),
      })
    }
  })
