import * as fc from "fast-check"
import { type Goal, PauseReason } from "../../src/domain/goal/Goal.ts"
import type { GoalEvent } from "../../src/domain/goal/GoalEvent.ts"
import { transition } from "../../src/domain/goal/transition.ts"
import type { JobID } from "../../src/domain/job/Job.ts"
import { DAY, MINUTE } from "../../src/domain/time.ts"
import { anyEvent, type Change, type Generators } from "./events.ts"
import { startedGoal } from "./goals.ts"

const flag = fc.boolean()
const rarely = fc.nat(9).map((value) => value === 5)
const oneOf = fc.constantFrom
const none = oneOf(undefined)
const claim = oneOf("complete", "blocked", "active")
const requestID = oneOf("a", "b")
const budget = fc.record(
  {
    turns: fc.integer({ min: 1, max: 12 }),
    tokens: fc.integer({ min: 1, max: 20_000 }),
    minutes: fc.integer({ min: 1, max: 30 }),
    cost: fc.integer({ min: 1, max: 20 }),
  },
  { requiredKeys: [] },
)
const spend = fc.record({ tokens: fc.nat(1000), cachedTokens: fc.nat(90_000), cost: fc.nat(1) })

const EVENTS: Generators<GoalEvent> = {
  Edited: [
    2,
    {
      busy: flag,
      changes: fc.record({
        objective: oneOf(undefined, "Other"),
        checks: none,
        protect: none,
        budget,
      }),
    },
  ],
  Resumed: [8, { reviewer: oneOf(null) }],
  PersonWrote: [2, {}],
  Replied: [3, {}],
  AnsweredElsewhere: [2, {}],
  Restored: [1, { ordinal: oneOf(2) }],
  Cleared: [1, {}],
  Superseded: [1, {}],
  Started: [1, { ordinal: oneOf(1), baseline: oneOf(null), by: oneOf("worker"), pausedBy: none }],
  Paused: [1, { reason: oneOf(...PauseReason.literals) }],
  Requesting: [6, { fromRoot: flag, planMode: rarely, ownMessage: flag }],
  Spent: [25, { spend, workerStep: rarely.map((rare) => !rare), changedFiles: flag }],
  Called: [5, { novel: flag, failed: flag }],
  FilesChanged: [1, {}],
  BranchSeen: [
    2,
    {
      name: oneOf("main", "main", "other"),
      moment: oneOf("before-switch", "before-step", "other"),
    },
  ],
  Deferred: [
    3,
    {
      claim,
      text: oneOf("Done"),
      failure: fc.record({ message: oneOf("429"), passing: oneOf(true), resetsAt: none }),
    },
  ],
  Asked: [2, { id: requestID, kind: oneOf("permission", "question") }],
  Suspended: [2, { kind: oneOf("permission", "question") }],
  Answered: [4, { id: requestID, refused: rarely }],
  Interrupted: [1, { at: fc.nat(DAY) }],
  ProviderFailed: [
    3,
    {
      failure: fc.record({
        message: oneOf("503"),
        passing: flag,
        resetsAt: fc.option(fc.nat(2 * DAY), { nil: undefined }),
      }),
    },
  ],
  TurnEnded: [
    25,
    {
      awaitsAlarm: rarely,
      background: oneOf(
        [],
        [],
        [],
        [{ kind: "subagent" }],
        [{ kind: "shell", startedAt: 99 * DAY }],
      ),
    },
  ],
  AlarmFired: [3, {}],
  AlarmCancelled: [2, {}],
  Ticked: [8, {}],
  Nudged: [2, { messageLost: flag }],
  Adopted: [2, { owner: oneOf("a", "b"), previousDied: flag }],
  Claimed: [2, {}],
  Approved: [3, { claim, reason: oneOf("Fine") }],
  Rejected: [
    8,
    {
      rejection: fc.record({
        claim,
        by: oneOf("plugin", "reviewer"),
        tree: oneOf(null),
        reason: oneOf("No"),
        unmet: oneOf([]),
      }),
    },
  ],
  Voided: [2, { cause: oneOf("a.txt") }],
  VerifierFailed: [1, { cause: oneOf("500") }],
}

export type Step = Change<Goal, GoalEvent>

const PARENT = { id: "job" as JobID, directory: "/project" }

/** The steps of a goal's life under any events, with a clock that may also go back. */
export const lives: fc.Arbitrary<Step[]> = fc
  .tuple(
    budget,
    oneOf(null, PARENT),
    fc.array(fc.tuple(anyEvent(EVENTS), oneOf(0, 1000, 1000, MINUTE, 90 * MINUTE, -MINUTE)), {
      maxLength: 120,
      size: "max",
    }),
  )
  .map(([limits, parent, script]) => {
    let goal: Goal = { ...startedGoal(limits), parent }
    let now = 0
    return script.map(([event, elapsed]) => {
      const before = goal
      goal = transition(before, event, (now += elapsed))
      return { before, event, after: goal }
    })
  })
