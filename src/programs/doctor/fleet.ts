import { Effect } from "effect"
import { failed, ok } from "../../domain/Finding.ts"
import { count } from "../../domain/text.ts"
import { Store } from "../../services/Store.ts"
import { withoutWaiting } from "../bot/records.ts"

const CORRECT_SETTINGS =
  "Start PostgreSQL, or correct the STEWARD_ variables in OpenCode's environment and restart it."
const MOVE_QUEUE = "Run `opencode-steward move-queue`."

/** Finds nothing on a machine that works alone. */
export const examineFleet = Effect.fnUntraced(
  function* (host: string, directory: string) {
    const { fleet } = yield* Store
    if (fleet === undefined) return []
    yield* withoutWaiting(fleet.machines(host, directory))
    const unmoved = yield* withoutWaiting(fleet.unmoved(host, directory))
    return [
      unmoved === 0
        ? ok("machines", "Their PostgreSQL database answers, and is up to date.")
        : failed("machines", `The bot waits for ${count(unmoved, "task")} in SQLite.`, MOVE_QUEUE),
    ]
  },
  Effect.catch(({ message }) => Effect.succeed([failed("machines", message, CORRECT_SETTINGS)])),
)
