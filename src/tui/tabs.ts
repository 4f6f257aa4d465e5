import { isJobOver } from "../domain/standing.ts"
import type { JobView, TaskView } from "../rpc.ts"
import { isPullOver } from "./tasks.ts"

/** What this TUI has done already, so that it never overrules the person. */
export interface TabMemory {
  /** Sessions whose start has been seen to. Null until the first look. */
  readonly started: ReadonlyArray<string> | null
  /** Sessions whose work is over, and whose tab has been closed or was not open. */
  readonly finished: ReadonlyArray<string>
}

export const NO_MEMORY: TabMemory = { started: null, finished: [] }

export interface Tab {
  readonly sessionID: string
  readonly busy: boolean
}

export interface TabPlan<Work> {
  readonly starting: ReadonlyArray<Work & { readonly sessionID: string }>
  readonly close: ReadonlyArray<string>
  readonly memory: TabMemory
}

/** Closes the tabs of the sessions that are `over`, each once, and as soon as it is idle. */
const closing = (memory: TabMemory, over: ReadonlySet<string>, tabs: ReadonlyArray<Tab>) => {
  const finished = new Set(memory.finished)
  const due = tabs.filter(({ sessionID }) => over.has(sessionID) && !finished.has(sessionID))
  const busy = new Set(due.filter((tab) => tab.busy).map(({ sessionID }) => sessionID))
  return {
    close: due.map(({ sessionID }) => sessionID).filter((id) => !busy.has(id)),
    // Work that is taken up again drops out, so its tabs close at its next end.
    finished: [...over].filter((id) => !busy.has(id)),
  }
}

const AT_WORK = new Set(["working", "sleeping"])
/** A short round can be over between two looks. Before these, its session may not exist yet. */
const HAS_WORKED = new Set([...AT_WORK, "asking", "publishing", "idle", "merging"])

export const planTabs = (
  memory: TabMemory,
  tasks: ReadonlyArray<TaskView>,
  tabs: ReadonlyArray<Tab>,
): TabPlan<TaskView> => {
  const started = new Set(memory.started)
  const unseen = tasks.filter(
    (task): task is TaskView & { readonly sessionID: string } =>
      task.sessionID !== null && !started.has(task.sessionID) && HAS_WORKED.has(task.phase),
  )
  const isNews = (task: TaskView): boolean =>
    !isPullOver(task) && (memory.started !== null || AT_WORK.has(task.phase))
  const over = new Set(tasks.filter(isPullOver).flatMap(({ sessions }) => sessions))
  const { close, finished } = closing(memory, over, tabs)
  return {
    starting: unseen.filter(isNews),
    close,
    memory: { started: [...started, ...unseen.map(({ sessionID }) => sessionID)], finished },
  }
}

/** A job keeps a tab for its newest session and for each parked step, however many steps it has. */
export const planJobTabs = (
  memory: TabMemory,
  jobs: ReadonlyArray<JobView>,
  tabs: ReadonlyArray<Tab>,
): TabPlan<unknown> => {
  const keptBy = (job: JobView): ReadonlyArray<string> =>
    (isJobOver(job) ? [] : job.steps).flatMap(({ status, sessionID }) =>
      sessionID !== null && (status === "parked" || sessionID === job.sessionID) ? [sessionID] : [],
    )
  const kept = jobs.flatMap(keptBy)
  const outdated = jobs.flatMap((job) =>
    isJobOver(job) ? job.sessions : job.sessions.slice(0, -1),
  )
  const over = new Set(outdated.filter((id) => !kept.includes(id)))
  const { close, finished } = closing(memory, over, tabs)
  const unseen = jobs
    .filter((job) => memory.started !== null || job.status !== "complete")
    .flatMap(keptBy)
    .filter((id) => !memory.started?.includes(id))
  return {
    starting: unseen.map((sessionID) => ({ sessionID })),
    close,
    memory: { started: kept, finished },
  }
}
