import { Effect, Exit, Scope } from "effect"
import { showNotices, tendTabs } from "./alerts.ts"
import { registerBotCommand } from "./botCommand.ts"
import { connect, type Context } from "./connection.ts"
import { follow } from "./live.ts"
import { showSlots } from "./slots.ts"

const start = Effect.fnUntraced(function* (ctx: Context) {
  const connection = connect(ctx)
  yield* showSlots(ctx, yield* follow(ctx, connection, tendTabs(ctx)))
  yield* showNotices(ctx, connection)
  yield* registerBotCommand(ctx, connection)
})

export default {
  id: "steward",
  setup: (ctx: Context): (() => Promise<void>) => {
    const scope = Scope.makeUnsafe()
    Effect.runSync(Scope.provide(start(ctx), scope))
    return () => Effect.runPromise(Scope.close(scope, Exit.void))
  },
}
