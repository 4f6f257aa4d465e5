import type { TriageAnswer } from "./answers.ts"
import { ask, moveTo, post, said } from "./moves.ts"
import { inert } from "./posts.ts"
import { baseShortcut, namesBranch } from "./reading.ts"
import type { Task } from "./Task.ts"
import * as Words from "./words.ts"

export const triaged = (task: Task, { decision, comment }: TriageAnswer, version: string): Task => {
  const text = inert(comment)
  const { byStranger } = task.request
  if (decision === "ask" || (byStranger && task.statement === null)) {
    const closing = byStranger ? Words.HOW_TO_CONFIRM : Words.HOW_TO_ANSWER
    return ask({ ...task, statement: null, triageVersion: null }, "triage", text, closing)
  }
  const settled = { ...moveTo(task, "base"), triageVersion: version }
  // A triage that is redone and comes out the same has been acknowledged already.
  return task.triageVersion === null ? post(said(settled, text), "ack", text) : settled
}

/** The authors' own words, oldest first. Only these can name a base. */
export const authorizedProse = ({ request, dialogue }: Task): ReadonlyArray<string> => [
  ...(request.byStranger ? [] : [request.prose]),
  ...dialogue.filter(({ from }) => from !== null).map(({ prose }) => prose),
]

/** A shortcut needs no model, unless something was said after it. */
export const finalShortcut = (task: Task, trigger: string): string | undefined =>
  baseShortcut(authorizedProse(task).at(-1) ?? "", trigger)

export type BaseChoice = { readonly branch: string } | "default" | "unclear"

export const readBaseChoice = (
  task: Task,
  answer: { readonly branch: string | null; readonly ambiguous: boolean },
  { trigger, usual }: Readonly<Record<"trigger" | "usual", string>>,
): BaseChoice => {
  if (answer.ambiguous) return "unclear"
  const prose = authorizedProse(task).join("\n")
  const branch = answer.branch?.trim() ?? baseShortcut(prose, trigger)
  if (branch === undefined || branch === usual) return "default"
  return namesBranch(prose, branch) ? { branch } : "unclear"
}
