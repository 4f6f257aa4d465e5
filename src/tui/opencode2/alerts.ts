import { printable } from "../../domain/text.ts"
import { type JobView, type Notice, StewardRpc, type TaskView } from "../../rpc.ts"
import { RepliesRpc } from "../../rpcReplies.ts"
import { alertFor, roundStarted } from "../alert.ts"
import { type Host, registered } from "../Host.ts"
import { NO_MEMORY, planJobTabs, planTabs } from "../tabs.ts"
import { type Context, projectOf } from "./host.ts"

const TOAST_MILLIS = 8000
const REPLY_MILLIS = 15_000

const alert = (
  ctx: Context,
  notice: Pick<Notice, "kind" | "title" | "message" | "sessionID">,
): void => {
  const { title, message, variant, sound } = alertFor(notice)
  const sessionID = notice.sessionID ?? undefined
  ctx.ui.toast.show({ title, message, variant, sessionID, duration: TOAST_MILLIS })
  void ctx.attention.notify({ title, message, sound })
}

/** A shared server sends every project's notices to every TUI. */
export const showNotices = (ctx: Context, { currentSession }: Host) =>
  registered(() =>
    ctx.client.rpc(StewardRpc).events.on("notice", ({ data: notice }) => {
      const open = [currentSession(), ...ctx.ui.tabs.list().map((tab) => tab.sessionID)]
      const isOurs =
        notice.directory === projectOf(ctx) || open.some((id) => id === notice.sessionID)
      if (isOurs) alert(ctx, notice)
    }),
  )

/** Shows a busy session's answer to a command. A dialog would swallow what the person types next. */
export const showReplies = (ctx: Context, { currentSession, rootOf }: Host) =>
  registered(() => {
    const rpc = ctx.client.rpc(RepliesRpc)
    return rpc.events.on("reply", ({ data: { id, directory, sessionID, text } }) => {
      if (rootOf(sessionID) !== currentSession()) return
      ctx.ui.toast.show({ message: printable(text), variant: "info", duration: REPLY_MILLIS })
      // If this is lost, the command fails with the same text.
      rpc.shown({ id }, { location: { directory } }).catch(() => {})
    })
  })

/** Gives what to do with each reading of the tasks: open the tabs of new rounds, close those of old. */
export const tendTabs = (ctx: Context): ((tasks: ReadonlyArray<TaskView>) => void) => {
  // The host's, so that it outlives a reload of the plugin.
  const [kept, keep] = ctx.storage.memory("tabs", { initial: { memory: NO_MEMORY } })
  return (tasks) => {
    const { starting, close, memory } = planTabs(kept.memory, tasks, ctx.ui.tabs.list())
    keep((draft) => (draft.memory = memory))
    for (const sessionID of close) ctx.ui.tabs.close(sessionID)
    for (const task of starting) {
      ctx.ui.tabs.open(task.sessionID)
      alert(ctx, roundStarted(task))
    }
  }
}

/** The same for the jobs. A step's start is no news, so it gets a tab and no alert. */
export const tendJobTabs = (
  ctx: Context,
  { currentSession }: Host,
): ((jobs: ReadonlyArray<JobView>) => void) => {
  const [kept, keep] = ctx.storage.memory("jobTabs", { initial: { memory: NO_MEMORY } })
  return (jobs) => {
    // A step ends by itself, and must not take away what the person is reading.
    const tabs = ctx.ui.tabs
      .list()
      .map(({ sessionID, busy }) => ({ sessionID, busy: busy || sessionID === currentSession() }))
    const { starting, close, memory } = planJobTabs(kept.memory, jobs, tabs)
    keep((draft) => (draft.memory = memory))
    for (const sessionID of close) ctx.ui.tabs.close(sessionID)
    for (const { sessionID } of starting) ctx.ui.tabs.open(sessionID)
  }
}
