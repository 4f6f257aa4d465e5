import { Effect } from "effect"
import { viewAlarm, viewGoal, viewTask } from "../../domain/views.ts"
import { listTasks, scanNow } from "../../programs/bot/commands.ts"
import { currentGoal } from "../../programs/goal/ledger.ts"
import { StewardRpc } from "../../rpc.ts"
import { Sessions } from "../../services/Sessions.ts"
import { Store } from "../../services/Store.ts"
import type { Instance } from "./Instance.ts"

export const registerRpc = Effect.fnUntraced(function* ({ ctx, run }: Instance) {
  const { host } = yield* Sessions
  const { alarms } = yield* Store
  yield* ctx.rpc.register(StewardRpc, {
    getGoal: ({ sessionID }) =>
      currentGoal(sessionID).pipe(
        Effect.map((goal) => (goal === undefined ? null : viewGoal(goal))),
        run,
        Effect.orDie,
      ),
    listAlarms: ({ sessionID }) =>
      (sessionID === undefined ? alarms.openOnHost(host) : alarms.open(sessionID)).pipe(
        Effect.map((open) => open.map(viewAlarm)),
        run,
        Effect.orDie,
      ),
    listTasks: () =>
      listTasks.pipe(
        Effect.map((tasks) => tasks.map(viewTask)),
        run,
        Effect.orDie,
      ),
    scan: () => run(Effect.catch(scanNow, ({ message }) => Effect.succeed({ problem: message }))),
  })
})
