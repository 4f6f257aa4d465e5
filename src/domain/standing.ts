// Rules that the plugin and its clients share. They take a row or its view.

interface GoalState {
  readonly status: string
  readonly reason: string | null
}

interface TaskState {
  readonly phase: string
  readonly problem: string | null
}

export const awaitsPerson = ({ reason }: Pick<GoalState, "reason">): boolean =>
  reason === "permission" || reason === "question"

export const hasStopped = ({ status }: Pick<GoalState, "status">): boolean =>
  status === "paused" || status === "blocked"

export const goalNeedsPerson = (goal: GoalState): boolean => hasStopped(goal) || awaitsPerson(goal)

/** True if it goes on only while its project is loaded. An alarm loads the project itself. */
export const needsItsProject = (goal: GoalState): boolean =>
  ["preparing", "active", "waiting"].includes(goal.status) &&
  goal.reason !== "alarm" &&
  !awaitsPerson(goal)

export const UNATTENDED =
  "OpenCode has not loaded its project since a restart. opencode-steward up does that."

export const jobNeedsPerson = (
  job: GoalState & { readonly steps: ReadonlyArray<{ readonly status: string }> },
): boolean =>
  !isJobOver(job) && (goalNeedsPerson(job) || job.steps.some(({ status }) => status === "parked"))

/** A job that is complete is not over, since it waits to be landed. */
export const isJobOver = ({ status }: Pick<GoalState, "status">): boolean =>
  status === "landed" || status === "discarded"

/** Ended without an outcome, so that there is nothing to show of it. */
export const isDropped = ({ status }: GoalState): boolean =>
  status === "cleared" || status === "superseded"

export const taskNeedsPerson = ({ phase, problem }: TaskState): boolean =>
  phase === "asking" || phase === "blocked" || (phase === "idle" && problem !== null)

export const canRetry = ({ phase }: TaskState): boolean => phase === "blocked"

const AT_REST = new Set(["blocked", "stopping", "closing", "closed"])

export const canStop = ({ phase }: TaskState): boolean => !AT_REST.has(phase)
