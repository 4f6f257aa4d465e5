import type { TuiPluginApi } from "@opencode-ai/plugin/tui"
import { Effect, Exit, Scope } from "effect"
import type { JobView, TaskView } from "../rpc.ts"
import { registerCommands } from "./commands.ts"
import type { Host } from "./Host.ts"
import { follow } from "./live.ts"
import * as OpenCode1 from "./opencode1/host.ts"
import { showNotices, showReplies, tendJobTabs, tendTabs } from "./opencode2/alerts.ts"
import * as OpenCode2 from "./opencode2/host.ts"
import { showSlots } from "./slots.ts"

/** Gives what stops it. */
const start = (
  host: Host,
  notices: Effect.Effect<unknown, never, Scope.Scope>,
  onTasks: (tasks: ReadonlyArray<TaskView>) => void,
  onJobs?: (jobs: ReadonlyArray<JobView>) => void,
): (() => Promise<void>) => {
  const scope = Scope.makeUnsafe()
  const slots = Effect.flatMap(follow(host, onTasks, onJobs), (live) => showSlots(host, live))
  Effect.runSync(Scope.provide(Effect.all([slots, notices, registerCommands(host)]), scope))
  return () => Effect.runPromise(Scope.close(scope, Exit.void))
}

/** OpenCode 2 calls `setup`, and OpenCode 1 `tui`. */
export default {
  id: "steward",
  setup: (ctx: OpenCode2.Context): (() => Promise<void>) => {
    const host = OpenCode2.makeHost(ctx)
    const notices = Effect.all([showNotices(ctx, host), showReplies(ctx, host)])
    return start(host, notices, tendTabs(ctx), tendJobTabs(ctx, host))
  },
  tui: async (api: TuiPluginApi): Promise<void> => {
    const host = OpenCode1.makeHost(api)
    api.lifecycle.onDispose(start(host, OpenCode1.soundNotices(api), OpenCode1.announceRounds(api)))
  },
}
