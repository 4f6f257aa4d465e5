import {
  budgetBehind,
  describeBudget,
  describeGrant,
  describeUsage,
  type Grant,
  grantOf,
} from "../budget.ts"
import type { CommandResult } from "../review/checks.ts"
import type { Review } from "../review/Review.ts"
import { capitalized, count, preview, sentence, previewCommand } from "../text.ts"
import { quoted } from "../shellWords.ts"
import { hasStopped } from "../standing.ts"
import {
  type Goal,
  GoalStatus,
  isEnded,
  type PauseReason,
  type WaitReason,
  isRestorable,
} from "./Goal.ts"

const EXPLANATIONS: Readonly<Record<PauseReason | WaitReason, string>> = {
  user: "",
  interrupted: "The session was interrupted.",
  "no-progress": "The worker stopped making progress.",
  rejected: "Its claims kept being rejected.",
  "gave-up": "The worker says that it is blocked, and the reviewer disagrees.",
  "verifier-error": "The review failed.",
  "provider-error": "The model's provider failed.",
  "plan-mode": "The plan agent cannot do the work. Switch to another agent.",
  restart: "OpenCode was down for too long to go on unasked.",
  "wait-expired": "",
  moved: "Somebody switched the checkout to another branch.",
  "budget-turns": "The turn budget is spent.",
  "budget-tokens": "The token budget is spent.",
  "budget-time": "The time budget is spent.",
  "budget-cost": "The cost budget is spent.",
  alarm: "It sleeps until its alarm.",
  background: "Background work is still running.",
  question: "A question needs your answer.",
  permission: "A permission request needs your answer.",
  provider: "",
}

const TITLE_MARK = new RegExp(`^\\[goal (?:${GoalStatus.literals.join("|")})(?:: [a-z-]+)?\\] ?`)

/** The part of a row, or of a client's view of one, that says how the goal stands. */
interface State {
  readonly status: string
  readonly reason: string | null
  readonly detail: string | null
  /** Left out where the budgets are not at hand. */
  readonly resumeGrants?: Grant
}

export const resumeGrantsOf = (state: State | Goal): Grant | undefined =>
  "allowance" in state ? grantOf(state.usage, state.limits, state.allowance) : state.resumeGrants

/** The stored reason says why it paused, and stays when somebody raises that budget. */
const isBudgetRaised = (state: State): boolean => {
  const budget = budgetBehind(state.reason)
  const grant = budget && resumeGrantsOf(state)
  return budget !== undefined && grant !== undefined && !(budget in grant)
}

/** For telling states apart. People are shown `stateOf`. */
export const storedState = ({ status, reason }: State): string =>
  reason === null ? status : `${status} (${reason})`

const reasonInWords = (state: State): string | null => {
  if (isBudgetRaised(state)) return "budget-raised"
  return state.reason === "verifier-error" ? "review-failed" : state.reason
}

export const stateOf = (state: State): string =>
  storedState({ ...state, reason: reasonInWords(state) })

const VERDICTS: Readonly<Record<string, string>> = {
  refused: "rejected before review",
  void: "not counted",
  error: "not reviewed",
}

/** What became of a claim, from a review's stored outcome. */
export const verdictInWords = (outcome: string): string => VERDICTS[outcome] ?? outcome

export const withoutMark = (title: string): string => title.replace(TITLE_MARK, "")

/** True if the title says that the session's goal is under way. */
export const showsLiveGoal = (title: string): boolean =>
  /^\[goal (?:active|waiting|blocked)\b/.test(title)

/** The session's title with the goal's state in front of the person's own words. */
export const titleFor = (goal: Goal, title: string | undefined): string => {
  const words = withoutMark(title ?? "") || preview(goal.objective, 60)
  if (goal.status === "cleared" || goal.status === "superseded") return words
  return `[goal ${goal.status}${goal.reason === null ? "" : `: ${reasonInWords(goal)}`}] ${words}`
}

/** A sentence on what a resume would add to the budgets, or "". */
export const resumeGrantsLine = (state: State): string => {
  const grant = resumeGrantsOf(state)
  if (grant === undefined)
    return budgetBehind(state.reason) ? "Resuming grants that budget again." : ""
  const amounts = describeGrant(grant)
  return amounts && `Resuming grants ${amounts}.`
}

/** Why a goal is as it is, and what to do about it. */
export const explain = (goal: State, resume: string = "/goal resume continues it."): string =>
  [
    isBudgetRaised(goal)
      ? "It reached a budget that has since been raised."
      : (Object.entries(EXPLANATIONS).find(([reason]) => reason === goal.reason)?.[1] ?? ""),
    capitalized(sentence(preview(goal.detail ?? "", 500))),
    ...(hasStopped(goal) && resume !== "" ? [resume, resumeGrantsLine(goal)] : []),
  ]
    .filter((part) => part !== "")
    .join(" ")

/** The checks that failed at the last claim, or "". */
export const failingChecks = (
  checks: ReadonlyArray<Pick<CommandResult, "command" | "exitCode">>,
): string => {
  const failing = checks.filter(({ exitCode }) => exitCode !== 0)
  return failing.length === 0
    ? ""
    : `Failing: ${sentence(failing.map(({ command }) => previewCommand(command, 200)).join("; "))}`
}

/** Why work has stopped, for someone who cannot see its session. `last` is its newest review. */
export const whyStopped = (state: State, last: Review | undefined): string => {
  const words = last?.claim === "blocked" ? last.claimText?.trim() : undefined
  if (words && state.status === "blocked") return words
  const parts = [
    explain(state, "") || "It was paused.",
    words && state.reason === "gave-up" ? `The worker says: ${sentence(words)}` : "",
    failingChecks(last?.checks ?? []),
    resumeGrantsLine(state),
  ]
  return parts.filter((part) => part !== "").join(" ")
}

export const stateLine = (goal: Goal): string =>
  goal.status === "superseded" && isRestorable(goal)
    ? "Goal superseded. /goal restore brings it back."
    : `Goal ${stateOf(goal)}. ${explain(goal)}`.trimEnd()

const STATE_LINE = new RegExp(`^Goal (?:${GoalStatus.literals.join("|")})(?: \\([a-z-]+\\))?\\.`)

/** True of what `stateLine` gives. */
export const isStateLine = (text: string): boolean => STATE_LINE.test(text)

const checksLine = ({ checks }: Goal): string =>
  checks.length === 0
    ? "No checks: only the reviewer will judge it. Add one with /goal --edit --check CMD."
    : `Checks: ${checks.map((check) => previewCommand(check, 200)).join("; ")}`

const termsOf = (goal: Goal): ReadonlyArray<string> => [
  checksLine(goal),
  ...(goal.repeat === 1 ? [] : [`Each check must pass ${goal.repeat} times running.`]),
  ...(goal.protect.length === 0 ? [] : [`Protected: ${goal.protect.join(", ")}`]),
]

export const announcement = (
  verb: "started" | "edited" | "queued" | "restored",
  goal: Goal,
): string =>
  [
    `Goal ${verb}: ${preview(goal.objective, 200)}`,
    ...termsOf(goal),
    `Budget: ${describeBudget(goal.limits)}`,
  ].join("\n")

export const suggestCheck = (command: string): string =>
  `This project's tests run with ${command}. To make that a check:\n/goal --edit --check ${quoted(command)}`

export const NO_DIFF =
  "There is no diff, since git does not track this folder. The reviewer will judge from the checks and the worker's tool calls."

export const sharedCheckoutWarning = (other: Goal): string =>
  `Warning: another goal is unfinished in this checkout: ${preview(other.objective, 60)} (session ${other.sessionID}). ` +
  `Each will find the other's changes in its diff. --worktree gives a goal a folder of its own.`

export const describeStatus = (
  goal: Goal,
  last: Review | undefined,
  history: ReadonlyArray<Goal>,
): string =>
  [
    stateLine(goal),
    `Objective: ${preview(goal.objective, 200)}`,
    `Used: ${describeUsage(goal.usage, goal.limits)}`,
    ...(isEnded(goal) && goal.checks.length === 0 ? [] : termsOf(goal)),
    ...(last === undefined ? [] : [`Last claim: ${describeVerdict(last)}`]),
    ...queueLines(history),
  ].join("\n")

const historyLine = (goal: Goal, index: number): string =>
  `${index + 1}. ${stateOf(goal)}: ${preview(goal.objective, 100)}`

export const describeHistory = (goals: ReadonlyArray<Goal>): string =>
  goals.map(historyLine).join("\n")

/** With the history's numbers, so that a number means one goal wherever it is read. */
const queueLines = (history: ReadonlyArray<Goal>): ReadonlyArray<string> => {
  const lines = history.flatMap((goal, index) =>
    goal.status === "queued" ? [historyLine(goal, index)] : [],
  )
  if (lines.length === 0) return []
  return [`Queued: ${count(lines.length, "goal")}. /goal drop N drops one.`, ...lines]
}

export const describeVerdict = ({ claim, outcome, reason, unmet }: Review): string =>
  [
    `"${claim}" ${verdictInWords(outcome)}: ${sentence(preview(reason, 500))}`,
    ...unmet.map((item) => `  - unmet: ${preview(item, 500)}`),
  ].join("\n")
