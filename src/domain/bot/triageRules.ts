import { Equal } from "effect"
import * as Move from "./moves.ts"
import { inert } from "./posts.ts"
import { baseShortcut, hasPlanLine, namesBranch, saysWhatToDo } from "./reading.ts"
import type { Plan, Task } from "./Task.ts"
import type { Checklist, Fields } from "./TaskEvent.ts"
import * as Words from "./words.ts"

// What is settled before any work: what the task is, and its base branch. On a stranger's issue the
// task is what authors wrote themselves, and a proposal that one of them has answered. A question is
// never a proposal.

export const triaged = (before: Task, { answer, version, checklist }: Fields<"Triaged">): Task => {
  const steps = checklist?.steps ?? []
  const plan = steps.length === 0 ? null : { steps, done: 0 }
  const task = Move.withRound({ ...before, plan }, { kind: plan === null ? "issue" : "step" })
  if (checklist !== undefined && plan === null && !task.told.includes("no-plan")) {
    return question({ ...task, told: [...task.told, "no-plan"] }, Words.NO_CHECKLIST)
  }

  const text = [inert(answer.comment), ...(plan ? [Words.listSteps(plan)] : [])].join("\n\n")
  if (answer.decision !== "proceed" || !isAgreed(before, checklist)) {
    const isProposal = task.request.byStranger && (answer.decision !== "ask" || plan !== null)
    return isProposal ? proposal(task, text) : question(task, text)
  }
  const settled = { ...Move.moveTo(task, "base"), triageVersion: version }
  // A triage that is redone and comes out the same has been acknowledged already.
  if (task.triageVersion !== null && hasSteps(before, steps)) return settled
  return Move.withStatusComment(Move.saidByBot(settled, text), text)
}

const question = (task: Task, text: string, closing: string = Words.HOW_TO_ANSWER): Task =>
  Move.ask({ ...task, statement: null, triageVersion: null }, "triage", text, closing)

const proposal = (task: Task, text: string): Task => {
  const asked = question(task, text, Words.HOW_TO_CONFIRM)
  return { ...asked, question: asked.question && { ...asked.question, isProposal: true } }
}

const hasSteps = ({ plan }: Task, steps: Plan["steps"]): boolean =>
  Equal.equals(plan?.steps ?? [], steps)

const isAgreed = (task: Task, checklist: Checklist | undefined): boolean => {
  if (!task.request.byStranger) return true
  if (checklist?.byStranger && checklist.steps.length > 0) {
    return task.statement !== null && hasSteps(task, checklist.steps)
  }
  return task.statement !== null || authorizedProse(task).some(saysWhatToDo)
}

/** Where to look for the steps, if an author has written `/plan`: in that comment, then in the issue. */
export const planSources = ({
  request,
  dialogue,
}: Task): ReadonlyArray<{ readonly text: string; readonly byStranger: boolean }> => {
  const issue = { text: request.body, byStranger: request.byStranger }
  const remark = dialogue.findLast(({ from, prose }) => from !== null && hasPlanLine(prose))
  if (remark !== undefined) return [{ text: remark.text, byStranger: false }, issue]
  return !request.byStranger && hasPlanLine(request.prose) ? [issue] : []
}

/** The authors' own words, oldest first. Only these can name a base. */
const authorizedProse = ({ request, dialogue }: Task): ReadonlyArray<string> => [
  ...(request.byStranger ? [] : [request.prose]),
  ...dialogue.filter(({ from }) => from !== null).map(({ prose }) => prose),
]

/** A shortcut needs no model, unless something was said after it. */
export const finalShortcut = (task: Task): string | undefined =>
  baseShortcut(authorizedProse(task).at(-1) ?? "")

export type BaseChoice = { readonly branch: string } | "default" | "unclear"

export const readBaseChoice = (
  task: Task,
  answer: { readonly branch: string | null; readonly ambiguous: boolean },
  usual: string,
): BaseChoice => {
  if (answer.ambiguous) return "unclear"
  const prose = authorizedProse(task).join("\n")
  const branch = answer.branch?.trim() ?? baseShortcut(prose)
  if (branch === undefined || branch === usual) return "default"
  return namesBranch(prose, branch) ? { branch } : "unclear"
}
