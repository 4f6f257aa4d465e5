import { applyRule, isSameRow, type Rules } from "../event.ts"
import { transition as moveJob } from "../job/transition.ts"
import { renewJobBudget } from "./budget.ts"
import * as Landing from "./landingRules.ts"
import { currentStep, hasEnded, type LocalJob } from "./LocalJob.ts"
import type { Fields, LocalJobEvent } from "./LocalJobEvent.ts"
import * as Measure from "./measureRules.ts"
import * as Plan from "./planRules.ts"
import * as Step from "./stepRules.ts"

/** The job after `event`. Its revision grows unless the event means nothing to it. */
export const transition = (row: LocalJob, event: LocalJobEvent, now: number): LocalJob => {
  const next = applyRule(RULES, row, event, now)
  return isSameRow(next, row) ? row : { ...next, revision: row.revision + 1, updatedAt: now }
}

const RULES: Rules<LocalJob, LocalJobEvent> = {
  Wished: (row, { wish }) => (row.wish === null ? { ...row, wish, refusal: null } : row),
  Answered: (row, event) =>
    event.key === null ? advised(row, event.text) : Plan.answered(row, event),
  Refused: (row, { message }) => ({ ...Step.leftStanding(row), wish: null, refusal: message }),
  Paused: (row, { hold }) => ({ ...row, wish: null, hold: row.hold ?? hold }),
  Resumed: (row, event) => ({ ...resumed(row, event), wish: null }),
  Discarded: (row, event) => ({ ...discarded(row, event), wish: null }),
  RemovalRetried: (row) => (hasEnded(row) ? removalRetried(row) : row),
  WentBack: (row, event) => ({ ...Plan.wentBack(row, event), wish: null }),
  LandingBegun: (row) => ({ ...Landing.begun(row), wish: null }),

  PlanRead: Plan.read,
  Chosen: Step.chosen,
  GoalSeen: Step.goalSeen,
  StepDone: (row, event) => Measure.tryKept(Step.done(row, event), currentStep(row), event.idea),
  Restarted: Step.restarted,
  SetAside: (row, { question }) => Step.setAside(row, question),
  CheckoutChanged: Step.checkoutChanged,
  Accepted: Plan.accepted,
  FoundUnmet: Plan.foundUnmet,
  Finished: (row) => ({ ...row, outcome: "complete" }),

  Measured: Measure.measured,
  TwinReady: Measure.twinReady,
  TryBegun: Measure.tryBegun,
  TryMeasured: Measure.tryMeasured,
  TryReverted: Measure.tryReverted,

  RebaseBegun: Landing.rebaseBegun,
  Replayed: Landing.replayed,
  StepNeeded: Landing.stepNeeded,
  Checked: (row) => ({ ...row, isChecked: true }),
  LandingFailed: Landing.failed,
  Landed: Landing.landed,

  Adopted: (row, { owner }) => (owner === row.owner ? row : { ...Step.leftStanding(row), owner }),
  Held: (row, { hold }) => ({ ...Step.leftStanding(row), hold }),
  JobChanged: (row, { change }) => ({ ...row, job: moveJob(row.job, change) }),
  FilesKept: Step.filesKept,
  FilesReplaced: (row) => ({ ...row, staleFiles: null }),
  Removed: (row, { remains }) => (hasEnded(row) ? { ...row, remains } : row),
}

const advised = (row: LocalJob, text: string): LocalJob => ({
  ...row,
  measure: row.measure && { ...row.measure, advice: [...(row.measure.advice ?? []), text] },
  plan: row.plan && { ...row.plan, advice: [...(row.plan.advice ?? []), text] },
})

/** Also brings back a job that was discarded. */
const resumed = (row: LocalJob, { usage, setup }: Fields<"Resumed">): LocalJob => ({
  ...Measure.withMoreTries(Plan.unparked(row)),
  hold: null,
  setup: setup ?? row.setup,
  limits: renewJobBudget(row, usage),
  ...(row.outcome === "discarded" && { outcome: null, remains: "worktree" }),
})

const discarded = (row: LocalJob, { keepsStep }: Fields<"Discarded">): LocalJob => ({
  ...(keepsStep ? Step.leftUncommitted(row) : Step.setAside(row, null)),
  outcome: "discarded",
  hold: null,
  landing: null,
})

/** The sweep asks for this too, and must not take another wish away. */
const removalRetried = (row: LocalJob): LocalJob => ({
  ...row,
  hold: null,
  wish: row.wish?.action === "discard" ? null : row.wish,
})
