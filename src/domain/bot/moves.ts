import { type JobEvent, transition as jobAfter } from "../job/transition.ts"
import type { Comment, Reactable } from "./forge.ts"
import { codeBlock, markerOf } from "./posts.ts"
import { attributed } from "./reading.ts"
import { followsGoal, hasStarted, isOver, isStopped, newRound, UNHINDERED } from "./Task.ts"
import type { Feedback, Post, Remark, Unsorted } from "./Conversation.ts"
import type { Pull } from "./Pull.ts"
import type { Operation, Phase, Round, RoundTerms, Task, Topic } from "./Task.ts"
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
  { thread = task.issue, closing = null, target = null }: Partial<Post> = {},
): Task => ({
  ...task,
  posts: task.posts + 1,
  outbox: [...task.outbox, { kind, id: nextPostID(task), thread, text, closing, target }],
})

/** A comment in answer to one that a person has written. */
export const reply = (task: Task, thread: number, text: string): Task =>
  post(task, "status", text, { thread })

export const react = (task: Task, target: Reactable): Task => post(task, "seen", "", { target })

/** Adds a line to the status comment, unless it has it. */
export const withNote = (task: Task, note: string): Task =>
  task.notes.includes(note) ? task : { ...task, notes: [...task.notes, note] }

/** From here on the task has a status comment, which `status.ts` keeps up to date. */
export const withStatusComment = (task: Task, intro?: string): Task => {
  const known = task.statusComment ?? { intro: "", shown: "", postID: null, commentID: null }
  return { ...task, statusComment: { ...known, intro: intro ?? known.intro } }
}

export const posted = (task: Task, postID: string, id: number): Task => {
  const sent = task.outbox.find((it) => it.id === postID)
  if (sent === undefined) return task
  const { question, statusComment } = task
  // Inline comments are numbered apart, so whatever is still unread counts as written after one.
  const commentID = sent.target ? Math.max(task.lastCommentID, task.pull?.lastCommentID ?? 0) : id
  return {
    ...task,
    outbox: task.outbox.filter((it) => it !== sent),
    resultCommentID: sent.kind === "result" ? commentID : task.resultCommentID,
    question: question?.postID === postID ? { ...question, commentID } : question,
    statusComment:
      statusComment?.postID === postID ? { ...statusComment, commentID } : statusComment,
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

export const said = (task: Task, remark: Remark): Task => ({
  ...task,
  dialogue: [...task.dialogue, remark],
})

export const saidByBot = (task: Task, text: string): Task =>
  said(task, { from: null, text, prose: "" })

const UNANSWERED = { commentID: null, permission: null, inline: null, isProposal: false }

/** Asks where the round was asked for: in its inline thread, if it is about just one. */
export const ask = (
  task: Task,
  topic: Topic,
  text: string,
  closing: string = Words.HOW_TO_ANSWER,
): Task => {
  const [inline = null] = task.round.inline.length === 1 ? task.round.inline : []
  const place: Partial<Post> =
    inline === null
      ? { thread: task.round.thread }
      : { thread: task.pull?.number, target: { kind: "inline", id: inline } }
  return {
    ...post(saidByBot(moveTo(task, "asking"), text), "question", text, { ...place, closing }),
    question: { ...UNANSWERED, topic, text, postID: nextPostID(task), inline },
  }
}

export const askPermission = (task: Task, operation: Operation): Task => {
  const id = `p${task.posts + 1}`
  const text = Words.permissionRequest(operation)
  const permission = { id, ...operation }
  const options = { thread: task.round.thread, closing: Words.howToPermit(id) }
  return {
    ...post(moveTo(task, "asking"), "permission", text, options),
    question: { ...UNANSWERED, topic: "permission", text, postID: nextPostID(task), permission },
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

/** `reviewRules.ts` voids the approving reviews, the next time that it reads them. */
export const withoutApprovals = (task: Task): Task =>
  withPull(task, { approvals: [], hasNewStop: true })

export const isBetweenRounds = ({ phase, next }: Task): boolean =>
  phase === "idle" || phase === "merging" || (phase === "blocked" && next === "idle")

export const withInput = (task: Task, text: string | null): Task =>
  withRound(task, { input: [task.round.input, text].filter(Boolean).join("\n\n") })

/** Has the round's goal go on, with these words. */
export const withReply = (task: Task, text: string): Task =>
  proceedTo(withJob(task, { _tag: "Replied", text }), "resuming")

/** A new session starts with none of the last one's permissions. */
export const forNewSession = (task: Task, extraInput: string | null): Task =>
  withRound(withInput(task, extraInput), { grants: [], isDraft: false })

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
  return proceedTo(withStatusComment(begun), "preparing")
}

export const asFeedback = (
  {
    id,
    from,
    text,
    thread,
    inline,
  }: Pick<Unsorted, "from" | "text" | "thread" | "inline"> & Pick<Feedback, "id">,
  wantsUpdate = false,
): Feedback => ({
  ...(id !== undefined && { id }),
  text: attributed(from, text),
  thread,
  inline,
  wantsUpdate,
})

export const addFeedback = (task: Task, feedback: Feedback): Task => ({
  ...(task.phase === "merging" ? moveTo(task, "idle") : task),
  feedback: [...task.feedback, feedback],
})

/** Comments that came in during a round start the next one, all together. */
export const takeUpFeedback = (task: Task, maxRounds: number): Task => {
  const { feedback } = task
  const last = feedback.at(-1)
  if (task.phase !== "idle" || task.unsorted.length > 0 || last === undefined) return task
  const terms: RoundTerms = {
    kind: task.pull !== null && feedback.some((it) => it.wantsUpdate) ? "update" : "feedback",
    input: feedback.flatMap(({ text }) => text || []).join("\n\n"),
    thread: last.thread,
    sources: feedback.flatMap(({ id }) => id ?? []),
    inline: [...new Set(feedback.flatMap(({ inline }) => inline))],
  }
  const begun = startRound(withPull({ ...task, feedback: [] }, { repairs: 0 }), terms, maxRounds)
  // An `/update` may find nothing to merge. If it does any work, the round's end takes them back.
  const isOnlyUpdate = terms.kind === "update" && terms.input === ""
  return isOnlyUpdate ? withPull(begun, { approvals: task.pull?.approvals ?? [] }) : begun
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
  const noted = withRound(task, { wasStopped: isStopped(task) })
  const closing = { ...moveTo(noted, "closing"), feedback: [], unsorted: [], told: [] }
  return wasWorking ? post(closing, "closed", Words.WORK_KEPT) : closing
}

/** For a task whose thread takes no more comments. */
export const closeSilently = (task: Task): Task => ({ ...close(task), outbox: [] })

/** The issue or its pull request was opened again, so a comment starts a round once more. */
export const reopen = (task: Task): Task => {
  if (task.phase !== "closed" || (task.pull !== null && task.pull.state !== "open")) return task
  // Whoever wrote the issue can close and reopen it, and must not undo a stop that way.
  if (hasStarted(task) && !task.round.wasStopped) return moveTo(task, "idle")
  const next = hasStarted(task) ? "idle" : "triage"
  return { ...moveTo(task, "blocked", next), block: "stopped", problem: "It was closed." }
}
