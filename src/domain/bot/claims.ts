import { withoutInvisible } from "../invisible.ts"
import { preview } from "../text.ts"
import { CLOSING_KEYWORD, inert } from "./markdown.ts"
import type { Task } from "./Task.ts"
import type { Answers } from "./TaskEvent.ts"

// What is made of a worker's account of its round: a summary, replies, and a commit's message.

const SUBJECT_LENGTH = 72
const SUBJECT = /^[ \t*-]*subject:\**[ \t]*(.*)$/gim
const REPLY = /^[ \t*-]*thread (\d+):\**[ \t]*(.*)$/gim

const ownWords = (claim: string): string => claim.replace(SUBJECT, "").replace(REPLY, "").trim()

export const summaryIn = (claim: string): string => inert(ownWords(claim))

/** A thread that the worker has not answered apart gets the summary. */
export const answersIn = (claim: string, threads: ReadonlyArray<number>): Answers =>
  threads.map((thread) => {
    const lines = [...claim.matchAll(REPLY)].filter(([, id]) => Number(id) === thread)
    const text = lines.map(([, , words]) => words).join("\n") || ownWords(claim)
    return { thread, text: inert(text || "See my comment on the pull request.") }
  })

/**
 * A title or a subject that pings nobody, closes no issue and skips no CI. It stays in the history,
 * so it is reworded where a comment would get an invisible character.
 */
export const plainLine = (text: string, length: number): string =>
  preview(
    preview(withoutInvisible(text), 1000)
      .replace(/(?<![a-z\d])@+(?=\w)/gi, "")
      .replace(CLOSING_KEYWORD, "$& issue")
      .replace(/\[((?:skip|no) (?:ci|actions)|(?:ci|actions) skip)\]/gi, "($1)")
      .replaceAll("<!--", "<! --"),
    length,
  )

const subjectOf = (task: Task, claim: string): string => {
  const { round, plan, base } = task
  if (task.job.step.merging !== null) return `Merge ${base}`
  if (round.isDraft) return `Draft: ${task.title ?? task.request.title}`
  const [stated] = [...claim.matchAll(SUBJECT)].flatMap(([, text]) => text?.trim() || [])
  const named = round.kind === "step" ? plan?.steps[plan.done]?.title : undefined
  const first = task.pull === null ? task.title : undefined
  const [sentence] = ownWords(claim).split(/\n|\.(?:\s|$)/)
  return stated ?? named ?? first ?? (sentence || task.request.title)
}

export const commitMessage = (task: Task, claim: string, signedOffBy: string | null): string =>
  [
    plainLine(subjectOf(task, claim), SUBJECT_LENGTH) || "Change files",
    `Round ${task.round.number} of the work on #${task.issue}.`,
    ...(signedOffBy === null ? [] : [`Signed-off-by: ${signedOffBy}`]),
  ].join("\n\n")
