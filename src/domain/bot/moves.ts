import { clip } from "../text.ts"
import { MINUTE, SECOND } from "../time.ts"
import type { Comment } from "./forge.ts"
import { codeBlock, markerOf } from "./posts.ts"
import {
  newRound,
  type Operation,
  type Phase,
  type Round,
  type RoundTerms,
  type Task,
  type Topic,
} from "./Task.ts"
import * as Words from "./words.ts"

const FIRST_BACKOFF = 2 * SECOND
const BACKOFF_FACTOR = 5
const LONGEST_BACKOFF = 15 * MINUTE

export const moveTo = (task: Task, phase: Phase, next: Phase | null = null): Task => ({
  ...task,
  phase,
  next,
  epoch: task.epoch + 1,
  block: null,
  problem: null,
  attempts: 0,
  wakeAt: null,
  question: null,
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

export const ask = (task: Task, topic: Topic, text: string, closing: string): Task => ({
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

/** The same round again, as a new goal in a new session. */
export const rerun = (task: Task, extraInput: string = ""): Task =>
  withRound(task, {
    run: task.round.run + 1,
    input: [task.round.input, extraInput].filter((part) => part !== "").join("\n\n"),
    reply: null,
    grants: [],
    commit: null,
  })

export const startRound = (task: Task, terms: RoundTerms, maxRounds: number): Task => {
  const round = newRound(task.round, terms)
  const begun = {
    ...task,
    rounds: task.rounds + 1,
    round,
    pull: task.pull && { ...task.pull, approvals: [] },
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
  const emptied = { ...task, feedback: [], pull: task.pull && { ...task.pull, repairs: 0 } }
  return startRound(emptied, { kind: "feedback", input, thread: last.thread }, maxRounds)
}

export interface Failure {
  readonly message: string
  readonly lasting: boolean
  /** Set for a rate limit, which uses up no attempt. */
  readonly retryAt?: number | undefined
}

export const backOff = (task: Task, { message, retryAt }: Failure, now: number): Task => {
  const problem = clip(message, 4000)
  if (retryAt !== undefined) return { ...task, problem, wakeAt: retryAt }
  const delay = Math.min(FIRST_BACKOFF * BACKOFF_FACTOR ** task.attempts, LONGEST_BACKOFF)
  return { ...task, problem, attempts: task.attempts + 1, wakeAt: now + delay }
}

export const stepFailed = (
  task: Task,
  failure: Failure,
  maxAttempts: number,
  now: number,
): Task => {
  const isSpent = failure.retryAt === undefined && task.attempts + 1 >= maxAttempts
  if (!failure.lasting && !isSpent) return backOff(task, failure, now)
  const problem = clip(failure.message, 4000)
  return task.phase === "closing"
    ? { ...moveTo(task, "closed"), problem }
    : block(task, "failed", problem, task.phase === "merging" ? "idle" : task.phase)
}
