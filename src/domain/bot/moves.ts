import { type JobEvent, transition as jobAfter } from "../job/transition.ts"
import type { Comment } from "./forge.ts"
import { codeBlock, markerOf } from "./posts.ts"
import { followsGoal, hasStarted, isOver, newRound, UNHINDERED } from "./Task.ts"
import type { Operation, Phase, Pull, Round, RoundTerms, Task, Topic } from "./Task.ts"
import * as Words from "./words.ts"

// The small changes that the rules are made of.

export const moveTo = (task: Task, phase: Phase, next: Phase | null = null): Task => ({
  ...task,
  phase,
  next,
  epoch: task.epoch + 1,
  ...UNHINDERED,
})

/** Work on the files waits for a slot; everything else goes ahead at once. */
export const proceedTo = (task: Task, phase: Phase): Task =>
  phase === "preparing" || phase === "resuming"
    ? moveTo(task, "queued", phase)
    : moveTo(task, phase)

export const withRound = (task: Task, changes: Partial<Round>): Task => ({
  ...task,
  round: { ...task.round, ...changes },
})

export const withPull = (task: Task, changes: Partial<Pull>): Task => ({
  ...task,
  pull: task.pull && { ...task.pull, ...changes },
})

export const withJob = (task: Task, event: JobEvent): Task => ({
  ...task,
  job: jobAfter(task.job, event),
})

const postPrefix = ({ uuid }: Task): string => `${uuid.slice(0, 8)}-`
const nextPostID = (task: Task): string => postPrefix(task) + (task.posts + 1)

/** Decides on a comment. `text` must be inert already. */
export const post = (
  task: Task,
  kind: string,
  text: string,
  { thread = task.issue, closing = null }: { thread?: number; closing?: string | null } = {},
): Task => ({
  ...task,
  posts: task.posts + 1,
  outbox: [...task.outbox, { kind, id: nextPostID(task), thread, text, closing }],
})

export const posted = (task: Task, postID: string, commentID: number): Task => {
  const sent = task.outbox.find(({ id }) => id === postID)
  if (sent === undefined) return task
  const { question } = task
  return {
    ...task,
    outbox: task.outbox.filter(({ id }) => id !== postID),
    resultCommentID: sent.kind === "result" ? commentID : task.resultCommentID,
    question: question?.postID === postID ? { ...question, commentID } : question,
  }
}

/** The later copies of a post. A machine that froze just before posting makes one when it wakes. */
export const repeatedPosts = (
  task: Task,
  comments: ReadonlyArray<Comment>,
  self: string,
): ReadonlyArray<number> => {
  const own = comments.flatMap(({ id, author, body }) => {
    const postID = author.login === self ? markerOf(body.raw)?.id : undefined
    return postID?.startsWith(postPrefix(task)) ? [{ id, postID }] : []
  })
  return [...Map.groupBy(own, ({ postID }) => postID).values()].flatMap((copies) =>
    copies.slice(1).map(({ id }) => id),
  )
}

export const said = (task: Task, text: string): Task => ({
  ...task,
  dialogue: [...task.dialogue, { from: null, text, prose: "" }],
})

export const ask = (
  task: Task,
  topic: Topic,
  text: string,
  closing: string = Words.HOW_TO_ANSWER,
): Task => ({
  ...post(said(moveTo(task, "asking"), text), "question", text, { closing }),
  question: { topic, text, postID: nextPostID(task), commentID: null, permission: null },
})

export const askPermission = (task: Task, operation: Operation): Task => {
  const id = `p${task.posts + 1}`
  const text = Words.permissionRequest(operation)
  const permission = { id, ...operation }
  return {
    ...post(moveTo(task, "asking"), "permission", text, { closing: Words.howToPermit(id) }),
    question: { topic: "permission", text, postID: nextPostID(task), commentID: null, permission },
  }
}

export const block = (
  task: Task,
  why: NonNullable<Task["block"]>,
  problem: string,
  next: Phase,
): Task => {
  const text = why === "failed" ? `${Words.BLOCKED}\n\n${codeBlock(problem)}` : problem
  const blocked = { ...moveTo(task, "blocked", next), block: why, problem }
  const { thread } = task.round
  return post(blocked, "blocked", text, { thread, closing: Words.HOW_TO_UNBLOCK[why] })
}

/** A new session starts with none of the last one's permissions. */
export const forNewSession = (task: Task, extraInput: string | null): Task => {
  const input = [task.round.input, extraInput].filter(Boolean).join("\n\n")
  return withRound(task, { input, grants: [] })
}

/** The same round again, as a new goal in a new session. */
export const rerun = (task: Task, extraInput: string | null = null): Task =>
  withJob(forNewSession(task, extraInput), { _tag: "Restarted" })

export const startRound = (task: Task, terms: RoundTerms, maxRounds: number): Task => {
  const begun = {
    ...withPull(withJob(task, { _tag: "NextStep" }), { approvals: [] }),
    rounds: task.rounds + 1,
    round: newRound(task.round.number + 1, terms),
  }
  if (begun.rounds > maxRounds)
    return block(begun, "rounds", Words.outOfRounds(maxRounds), "preparing")
  const { thread } = terms
  return post(proceedTo(begun, "preparing"), "ack", Words.ROUND_BEGINS[terms.kind], { thread })
}

/** Comments that came in during a round start the next one, all together. */
export const takeUpFeedback = (task: Task, maxRounds: number): Task => {
  const last = task.feedback.at(-1)
  if (task.phase !== "idle" || last === undefined) return task
  const input = task.feedback.map(({ text }) => text).join("\n\n")
  const emptied = withPull({ ...task, feedback: [] }, { repairs: 0 })
  return startRound(emptied, { kind: "feedback", input, thread: last.thread }, maxRounds)
}

/** What is left of a round that was stopped: the files, and a new goal when it is taken up. */
export const stopped = (task: Task, why: string): Task =>
  hasStarted(task)
    ? block(rerun(task), "stopped", why, "preparing")
    : block(task, "stopped", why, "triage")

/** The issue or the pull request was closed, which ends the rounds. */
export const close = (task: Task): Task => {
  if (isOver(task)) return task
  const wasWorking = followsGoal(task) || task.phase === "publishing"
  const closing = { ...moveTo(task, "closing"), feedback: [] }
  return wasWorking ? post(closing, "closed", Words.WORK_KEPT) : closing
}

/** For a task whose thread takes no more comments. */
export const closeSilently = (task: Task): Task => ({ ...close(task), outbox: [] })

/** The issue or its pull request was opened again, so a comment starts a round once more. */
export const reopen = (task: Task): Task => {
  if (task.phase !== "closed" || (task.pull !== null && task.pull.state !== "open")) return task
  if (hasStarted(task)) return moveTo(task, "idle")
  return { ...moveTo(task, "blocked", "triage"), block: "stopped", problem: "It was closed." }
}
