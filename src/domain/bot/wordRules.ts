import { RESUME, YES } from "../question/Question.ts"
import { control, decide } from "./commandRules.ts"
import * as Move from "./moves.ts"
import { asksForUpdate, attributed, hasPlanLine } from "./reading.ts"
import type { Feedback, Unsorted } from "./Conversation.ts"
import { hasStarted, isGuest, isStopped, type Task } from "./Task.ts"
import type { Fields } from "./TaskEvent.ts"
import * as Words from "./words.ts"

// What an author's words do, from a comment or a review. `commentRules.ts` has the table.

/** Has the words wait for a model to sort them, unless its answer could change nothing. */
export const hear = (task: Task, words: Unsorted, { isLate = false } = {}): Task => {
  // What was written before a stop must not undo it.
  if (task.block === "rounds" || (isStopped(task) && isLate)) {
    const kept = Move.addFeedback(voidIfApproval(task, words), Move.asFeedback(words))
    return hasStarted(task) ? kept : task
  }
  // A stop that has failed was asked for all the same.
  const isHeld = isStopped(task) || (task.next === "stopping" && task.round.afterStop === null)
  if (isHeld && !words.mentionsBot) return voidIfApproval(task, words)
  const isAtRest = task.phase === "idle" && task.pull?.approvals.length === 0
  if (isAtRest && isAmongPeople(task, words)) return task
  const held = task.phase === "merging" ? Move.moveTo(task, "idle") : task
  return { ...held, unsorted: [...held.unsorted, words] }
}

/** On a person's pull request, words that do not address the bot can only stop it. */
const isAmongPeople = (task: Task, { mentionsBot, follows }: Unsorted): boolean =>
  isGuest(task) && !mentionsBot && follows === null

export const sortDelayed = (task: Task): Task => {
  const call = task.unsorted.find(({ mentionsBot }) => mentionsBot)
  if (call === undefined || task.toldOfBudget || task.told.includes("no-budget")) return task
  return Move.reply({ ...task, told: [...task.told, "no-budget"] }, call.thread, Words.OVER_BUDGET)
}

export const sorted = (found: Task, { id, answer, maxRounds }: Fields<"Sorted">): Task => {
  const [words, ...later] = found.unsorted
  if (words?.id !== id) return found
  const before = { ...found, told: found.told.filter((it) => it !== "no-budget") }
  if (answer.intent === "work" && isAmongPeople(before, words)) {
    const unapproved = Move.withPull({ ...before, unsorted: later }, { approvals: [] })
    return Move.takeUpFeedback(unapproved, maxRounds)
  }
  const isForBot = answer.intent !== "none" || words.mentionsBot
  const task = (isForBot ? words.targets : []).reduce(Move.react, { ...before, unsorted: later })
  switch (answer.intent) {
    case "none":
      return Move.takeUpFeedback(task, maxRounds)
    case "stop":
      return later.reduce(
        (stopped, next) => hear(stopped, next),
        control({ ...task, unsorted: [] }, "stop", words.thread),
      )
    case "work":
      return Move.takeUpFeedback(
        actOn(
          voidIfApproval(task, words),
          words,
          answer.update ?? asksForUpdate(words.text),
          maxRounds,
        ),
        maxRounds,
      )
  }
}

/** An approval with a condition is none, even if the round that it starts changes no file. */
const voidIfApproval = (task: Task, { id, isApproval }: Unsorted): Task =>
  isApproval ? Move.withPull(task, { voidReviews: [...(task.pull?.voidReviews ?? []), id] }) : task

/**
 * Words take up a task that was stopped or has failed, or else answer its open question. Otherwise
 * they are more of the request until work starts, and from then on feedback for the next round.
 */
const actOn = (task: Task, words: Unsorted, wantsUpdate: boolean, maxRounds: number): Task => {
  const feedback = Move.asFeedback(words, wantsUpdate)
  const isAnswer = words.follows !== null && words.follows === task.question?.postID
  const permission = task.question?.permission
  const counted = (taken: Task): Task => countReply(taken, maxRounds)

  if (isStopped(task) || task.block === "failed") return counted(takeUp(task, feedback))
  if (isAnswer && !permission) return counted(answerWith(task, attributed(words.from, words.text)))
  if (!hasStarted(task)) return reconsider(task, words)
  const kept = Move.addFeedback(task, feedback)
  // They may think that they have answered the request.
  return isAnswer && permission && task.replies < maxRounds
    ? counted(Move.reply(kept, words.thread, Words.howToPermit(permission.id)))
    : kept
}

/** Another bot that answers every post would otherwise keep this going for ever. */
const countReply = (before: Task, maxRounds: number): Task => {
  const task = { ...before, replies: before.replies + 1 }
  return task.replies > maxRounds
    ? Move.block(task, "rounds", Words.outOfRounds(maxRounds), task.next ?? task.phase)
    : task
}

/** The task once its open question, which is no permission request, has this answer. */
const answerWith = (task: Task, text: string): Task => {
  const { question } = task
  if (question === null || question.topic === "permission") return task
  const { topic } = question
  if (topic === "work" || topic === "goal") return Move.withReply(task, text)
  if (topic === "conflict") return Move.proceedTo(Move.withInput(task, text), "preparing")
  // Triage decides whether the reply to a proposal was a yes.
  const proposed = task.plan === null ? question.text : Words.listSteps(task.plan)
  const statement = question.isProposal ? proposed : task.statement
  return Move.moveTo({ ...task, statement }, topic)
}

/** Trying the same again may never work, as with a push that the remote will not take. */
const takeUp = (before: Task, feedback: Feedback): Task => {
  if (Move.isBetweenRounds(before)) return Move.addFeedback(Move.moveTo(before, "idle"), feedback)
  const { text, inline } = feedback
  const task = Move.withRound(before, { inline: [...new Set([...before.round.inline, ...inline])] })
  if (task.phase === "stopping") {
    const told = hasStarted(task) ? Move.withInput(task, text) : task
    return Move.withRound(told, { afterStop: "retry" })
  }
  if (!hasStarted(task)) return Move.moveTo(task, "triage")
  if (task.next === "resuming") return Move.withReply(task, text)
  const afresh = task.block === "failed" ? Move.rerun(task) : task
  return Move.proceedTo(Move.withInput(afresh, text), "preparing")
}

/** Until work starts, more words are more of the request, and may name another base. */
const reconsider = (task: Task, { text }: Unsorted): Task => {
  if (task.phase === "triage") return Move.moveTo(task, "triage")
  const isPastTriage =
    task.phase === "base" || task.phase === "queued" || task.phase === "preparing"
  return isPastTriage ? Move.moveTo(task, hasPlanLine(text) ? "triage" : "base") : task
}

const OPERATOR = "The bot's operator"

/** What an author's comment would do. The words are not posted, since they may be private. */
export const answeredElsewhere = (before: Task, text: string): Task => {
  const { question, block, round } = before
  if (question === null && block === null) return before
  const told = Move.reply(before, round.thread, Words.ANSWERED_ELSEWHERE)
  if (question?.permission) return decide(told, text === YES, OPERATOR)
  if (block !== null && text === RESUME) return control(told, "retry")
  const task = Move.said(told, { from: OPERATOR, text, prose: text })
  const feedback = Move.asFeedback({ from: OPERATOR, text, thread: round.thread, inline: [] })
  if (block === "rounds") return control(Move.addFeedback(task, feedback), "retry")
  return question === null ? takeUp(task, feedback) : answerWith(task, feedback.text)
}
