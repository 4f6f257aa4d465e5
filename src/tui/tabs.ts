import type { TaskView } from "../rpc.ts"
import { isPullOver } from "./tasks.ts"

/** What this TUI has done already, so that it never overrules the person. */
export interface TabMemory {
  /** Sessions whose start has been seen to. Null until the first look. */
  readonly started: ReadonlyArray<string> | null
  /** Sessions whose pull request is over, and whose tab has been closed or was not open. */
  readonly finished: ReadonlyArray<string>
}

export const NO_MEMORY: TabMemory = { started: null, finished: [] }

export interface Tab {
  readonly sessionID: string
  readonly busy: boolean
}

export interface TabPlan {
  readonly starting: ReadonlyArray<TaskView & { readonly sessionID: string }>
  readonly close: ReadonlyArray<string>
  readonly memory: TabMemory
}

const AT_WORK = new Set(["working", "sleeping"])
/** A short round can be over between two looks. Before these, its session may not exist yet. */
const HAS_WORKED = new Set([...AT_WORK, "asking", "publishing", "idle", "merging"])

export const planTabs = (
  memory: TabMemory,
  tasks: ReadonlyArray<TaskView>,
  tabs: ReadonlyArray<Tab>,
): TabPlan => {
  const started = new Set(memory.started)
  const unseen = tasks.filter(
    (task): task is TabPlan["starting"][number] =>
      task.sessionID !== null && !started.has(task.sessionID) && HAS_WORKED.has(task.phase),
  )
  const isNews = (task: TaskView): boolean =>
    !isPullOver(task) && (memory.started !== null || AT_WORK.has(task.phase))

  const over = new Set(tasks.filter(isPullOver).flatMap(({ sessions }) => sessions))
  const finished = new Set(memory.finished)
  const due = tabs.filter(({ sessionID }) => over.has(sessionID) && !finished.has(sessionID))
  const busy = new Set(due.filter((tab) => tab.busy).map(({ sessionID }) => sessionID))

  return {
    starting: unseen.filter(isNews),
    close: due.map(({ sessionID }) => sessionID).filter((id) => !busy.has(id)),
    memory: {
      started: [...started, ...unseen.map(({ sessionID }) => sessionID)],
      // A pull request that is opened again drops out, so its tabs close at its next end.
      finished: [...over].filter((id) => !busy.has(id)),
    },
  }
}
