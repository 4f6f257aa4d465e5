import { Effect } from "effect"
import { blocksTurn, describeUsage, NO_USAGE, within } from "../../domain/budget.ts"
import type { GoalRequest } from "../../domain/goal/command.ts"
import { stateLine, stateOf } from "../../domain/goal/describe.ts"
import { acceptsClaim } from "../../domain/goal/gateRules.ts"
import { type ClaimKind, isEnded, isRelayed } from "../../domain/goal/Goal.ts"
import { checkObjective } from "../../domain/goal/objective.ts"
import { refusal } from "../../domain/Refusal.ts"
import { simpleCommands } from "../../domain/shellWords.ts"
import { Sessions } from "../../services/Sessions.ts"
import { GoalStore } from "../../services/store/goals.ts"
import { currentGoal } from "./ledger.ts"
import { draftGoal, startGoal, steering, requireRoot } from "./start.ts"
import { gated, judgeClaim } from "./turns.ts"

const NO_GOAL = "This session has no goal."

export const getGoal = Effect.fn("getGoal")(function* (rootID: string) {
  const goal = yield* currentGoal(rootID)
  if (goal === undefined) return NO_GOAL
  const { standingRejection: rejection } = goal
  return [
    stateLine(goal),
    `Used: ${describeUsage(goal.usage, goal.limits)}`,
    ...goal.checks.map((check) => `Check: ${check}`),
    ...goal.protect.map((glob) => `Protected: ${glob}`),
    ...(rejection === null ? [] : [`Last refusal: ${rejection.reason}`]),
    ...(rejection?.unmet.map((item) => `Unmet: ${item}`) ?? []),
    `Objective: ${goal.objective}`,
  ].join("\n")
})

type WorkerGoal = Pick<GoalRequest, "objective" | "checks" | "budget">

export const setGoal = Effect.fn("setGoal")(function* (sessionID: string, wanted: WorkerGoal) {
  const sessions = yield* Sessions
  yield* requireRoot(sessionID)
  yield* Effect.fromResult(checkObjective(wanted.objective))
  if (wanted.checks.some((check) => check.trim() === "")) {
    return yield* refusal("A check must be a shell command, not blank.")
  }
  yield* budgetHolder(sessionID)
  // Outside the lock, because a person may take hours to answer.
  if (wanted.checks.length > 0) {
    yield* sessions.permitShell(sessionID, wanted.checks.flatMap(simpleCommands))
  }
  const goal = yield* steering(sessionID, begin(sessionID, wanted))
  return `${stateLine(goal)} Used: ${describeUsage(goal.usage, goal.limits)}`
})

const begin = Effect.fnUntraced(function* (sessionID: string, wanted: WorkerGoal) {
  const holder = yield* budgetHolder(sessionID)
  const draft = yield* draftGoal(sessionID, { ...wanted, protect: [], budget: {} })
  const { allowance, limits, reviewer, timing } = holder ?? draft.goal
  const usage = holder?.usage ?? NO_USAGE
  const goal = {
    ...draft.goal,
    usage,
    reviewer,
    timing,
    limits: within(limits, usage, wanted.budget),
    allowance: within(allowance, NO_USAGE, wanted.budget),
  }
  return yield* startGoal({ ...draft, goal }, "worker")
})

/** The goal whose budget a new one has to share, if any. Refuses where the worker may set none. */
const budgetHolder = Effect.fnUntraced(function* (sessionID: string) {
  const goalStore = yield* GoalStore
  const last = yield* currentGoal(sessionID)
  if (last === undefined) return undefined
  if (!isEnded(last) || (yield* goalStore.queue(sessionID)).length > 0) {
    return yield* refusal("This session has an unfinished goal, which only the user can replace.")
  }
  if (last.parent !== null)
    return yield* refusal(
      `In this session only ${isRelayed(last) ? "the bot" : "its job"} sets goals.`,
    )
  if (last.personWrote) return undefined
  if (last.status === "cleared") {
    return yield* refusal("The user cleared the last goal. Set no other until they write again.")
  }
  const spent = blocksTurn(last.usage, last.limits)
  if (spent === undefined) return last
  return yield* refusal(`Goals share one budget until the user writes, and it is spent (${spent}).`)
})

export const updateGoal = Effect.fn("updateGoal")(
  function* (sessionID: string, kind: ClaimKind, text: string) {
    yield* requireRoot(sessionID)
    const goal = yield* currentGoal(sessionID)
    if (goal === undefined) return yield* refusal(NO_GOAL)
    if (goal.pendingClaim !== null) return yield* refusal(stateLine(goal))
    if (acceptsClaim(goal, kind)) return (yield* judgeClaim(goal, { kind, text })).answer
    if (goal.status === "paused") {
      return yield* refusal(`The goal is ${stateOf(goal)}, and only the user can resume it.`)
    }
    if (goal.status === "blocked" && kind === "complete") {
      return yield* refusal('The goal is blocked. Set it to "active" first.')
    }
    return yield* refusal(`The goal is already ${stateOf(goal)}.`)
  },
  (effect, sessionID) => gated(sessionID, effect),
)
