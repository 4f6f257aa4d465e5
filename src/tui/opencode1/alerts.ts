import type { TuiPluginApi } from "@opencode-ai/plugin/tui"
import type { TaskView } from "../../rpc.ts"
import { alertFor, roundStarted } from "../alert.ts"
import { registered } from "../Host.ts"
import { NO_MEMORY, planTabs } from "../tabs.ts"
import { onSignal } from "./calls.ts"

/** The server shows the toast, since a TUI may lack this part of the plugin. */
export const soundNotices = (api: TuiPluginApi) =>
  registered(() =>
    onSignal(api, (signal) => {
      if (signal._tag !== "Notice" || signal.notice.directory !== api.state.path.directory) return
      const { title, message, sound } = alertFor(signal.notice)
      void api.attention.notify({ title, message, sound })
    }),
  )

/** Gives what to do with each reading of the tasks, in a TUI that has no tabs. */
export const announceRounds = (api: TuiPluginApi): ((tasks: ReadonlyArray<TaskView>) => void) => {
  let memory = NO_MEMORY
  return (tasks) => {
    const plan = planTabs(memory, tasks, [])
    memory = plan.memory
    for (const task of plan.starting) {
      const { title, message, variant, sound } = alertFor(roundStarted(task))
      api.ui.toast({ title, message, variant })
      void api.attention.notify({ title, message, sound })
    }
  }
}
