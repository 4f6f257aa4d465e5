import { count } from "../text.ts"
import { whyNotMerged } from "./blockers.ts"
import { post } from "./moves.ts"
import { codeBlock } from "./posts.ts"
import type { Pull } from "./Pull.ts"
import { isGuest, isOver, type Phase, type Round, type Task } from "./Task.ts"
import { HOW_TO_UNBLOCK, OVER_BUDGET } from "./words.ts"

// Where a task stands: in the comment that is edited as it goes on, and in the reply to `/status`.

const WORKING_ON: Readonly<Record<Round["kind"], string>> = {
  issue: "I am on it.",
  step: "I am working through the steps.",
  feedback: "I am working on your feedback.",
  repair: "A check is failing on my commit, and I am looking into it.",
  conflict: "The pull request conflicts with its base branch, so I am merging that in.",
  update: "I am merging the base branch in.",
}

/** The phases of one round read the same, since each new text costs a request. */
const progressOf = (task: Task): string => {
  const { phase, block, round, pull, plan } = task
  if (isOver(task)) return pull?.state === "merged" ? "Merged." : "This task is over."
  if (phase === "asking") return "I am waiting for an answer."
  if (phase === "blocked") return block === "stopped" ? "Stopped." : "I am blocked."
  if (phase === "idle" || phase === "merging") return `Round ${round.number} is done.`
  if (task.toldOfBudget && phase !== "publishing") return OVER_BUDGET
  if (plan !== null && round.kind === "step") {
    return `I am at step ${plan.done + 1} of ${plan.steps.length}.`
  }
  return `Round ${round.number}. ${WORKING_ON[round.kind]}`
}

export const statusText = (task: Task): string => {
  const { statusComment, notes, pull, feedback } = task
  const progress = [
    `**Status:** ${progressOf(task)}`,
    ...(pull === null || isGuest(task) ? [] : [`Pull request: #${pull.number}.`]),
    ...waiting(feedback),
  ]
  return [statusComment?.intro, ...notes, progress.join(" ")].filter(Boolean).join("\n\n")
}

const waiting = ({ length }: Task["feedback"]): ReadonlyArray<string> =>
  length === 0 ? [] : [`${count(length, "comment")} for the next round.`]

/** Decides to post or edit the status comment if it is out of date. One such write waits at a time. */
export const showStatus = (task: Task): Task => {
  const { statusComment: known, outbox } = task
  if (known === null || outbox.some(({ id, kind }) => kind === "edit" || id === known.postID)) {
    return task
  }
  const shown = statusText(task)
  if (shown === known.shown) return task
  const decided =
    known.commentID === null
      ? post(task, "ack", shown)
      : post(task, "edit", shown, { target: { kind: "comment", id: known.commentID } })
  const postID = known.commentID === null ? (decided.outbox.at(-1)?.id ?? null) : known.postID
  return { ...decided, statusComment: { ...known, shown, postID } }
}

const DOING: Readonly<Record<Phase, string>> = {
  triage: "I am reading the issue.",
  base: "I am choosing the base branch.",
  asking: "I am waiting for an answer to my last question.",
  queued: "I am waiting for a free slot, or for tomorrow's budget.",
  preparing: "I am setting up the worktree.",
  resuming: "I am taking the work up again.",
  working: "I am working.",
  sleeping: "I am asleep until an alarm, or until the model's provider is back.",
  publishing: "The work is approved and I am publishing it.",
  idle: "It is done.",
  merging: "I am merging the pull request.",
  stopping: "I am stopping.",
  blocked: "I am blocked.",
  closing: "This task is over.",
  closed: "This task is over.",
}

const pullStatus = (task: Task, pull: Pull): string => {
  const awaitsPhrase = isGuest(task) && pull.mergeBlocker === "not-approved"
  const why = awaitsPhrase ? "I merge it only if I am told to." : whyNotMerged(pull)
  return `Pull request: ${pull.url} (${pull.state}). ${why}`.trimEnd()
}

const standing = ({ phase, block, round, problem }: Task): ReadonlyArray<string> => {
  if (block === "stopped") return [`I am stopped. ${HOW_TO_UNBLOCK.stopped}`]
  if (round.number === 0 && phase === "idle") return ["I have done no work here yet."]
  return [
    `Round ${round.number}. ${DOING[phase]}`,
    ...(problem === null ? [] : [codeBlock(problem)]),
    ...(block === null ? [] : [HOW_TO_UNBLOCK[block]]),
  ]
}

export const taskStatus = (task: Task): string =>
  [
    ...standing(task),
    ...(task.pull === null ? [] : [pullStatus(task, task.pull)]),
    ...waiting(task.feedback),
  ].join("\n\n")
