// What becomes of a task that passes from one machine to another.
import { forNewSession, proceedTo, withJob } from "./moves.ts"
import { hasStarted, type Phase, PUBLISH_ACTION, type Task } from "./Task.ts"
import type { Fields } from "./TaskEvent.ts"

const IN_A_STEP: ReadonlySet<Phase> = new Set([
  "queued",
  "preparing",
  "resuming",
  "working",
  "sleeping",
  "publishing",
])

/** The task without what stays on its machine: the worktree, the session and the approval. */
export const released = (before: Task): Task => {
  const unheld = { ...before, machine: null, lease: before.lease + 1, epoch: before.epoch + 1 }
  if (!hasStarted(before)) return unheld
  const task = withJob(forNewSession(unheld, before.job.step.reply), { _tag: "FilesLost" })
  if (IN_A_STEP.has(task.phase) || task.question?.permission?.action === PUBLISH_ACTION) {
    return proceedTo(task, "preparing")
  }
  return task.next !== null && IN_A_STEP.has(task.next) ? { ...task, next: "preparing" } : task
}

export const claimed = (task: Task, { holder, home }: Fields<"Claimed" | "Adopted">): Task => {
  const worktree = `${home}/${task.job.branch.replace(/^.*\//, "")}`
  return withJob({ ...task, ...holder }, { _tag: "Moved", checkout: holder.directory, worktree })
}
