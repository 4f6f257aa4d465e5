import { Schema, Struct } from "effect"
import { it } from "vitest"
import {
  Goal,
  isClaimDue,
  isEnded,
  isLive,
  isRunning,
  PauseReason,
  WaitReason,
} from "../../../src/domain/goal/Goal.ts"
import { allowsRequests } from "../../../src/domain/goal/workRules.ts"
import { rulesFor } from "../../support/events.ts"
import { lives, type Step } from "../../support/goalEvents.ts"

const { always, by, changes } = rulesFor(lives)

/** Also while its claim to be unblocked waits for the reviewer. */
const isBlocked = (goal: Goal) => goal.status === "blocked" || goal.pendingClaim?.kind === "active"
const any = () => true
const enters =
  (status: Goal["status"]) =>
  ({ before, after }: Step) =>
    before.status !== status && after.status === status

it.each(["complete", "blocked"] as const)(
  "becomes %s only by an approval of that claim",
  (status) =>
    always(
      (step) => enters(status)(step) && !(status === "blocked" && isBlocked(step.before)),
      ({ event }) => event._tag === "Approved" && event.claim === status,
    ),
)

it("goes on from blocked only by an approval, a resume or a reply", () =>
  always(
    ({ before, after }) => isBlocked(before) && isRunning(after) && !isBlocked(after),
    by("Approved", "Resumed", "Replied"),
  ))

it("stays ended unless it is restored, and sends nothing more", () =>
  always(
    ({ before, event }) => isEnded(before) && event._tag !== "Restored",
    ({ before, after }) =>
      after.status === before.status && after.turn.sequence === before.turn.sequence,
  ))

it("is restored only into a pause, and never once complete or under a parent", () =>
  always(
    ({ before, after }) => isEnded(before) && after.status !== before.status,
    ({ before, after }) =>
      after.status === "paused" && before.status !== "complete" && before.parent === null,
  ))

it("leaves a pause only at a person's word", () =>
  always(
    ({ before, after }) => before.status === "paused" && after.status !== "paused",
    by("Resumed", "Replied", "Cleared", "Superseded"),
  ))

it("changes its terms only at a person's word", () =>
  always(
    changes(
      "limits",
      "allowance",
      "objective",
      "checks",
      "protect",
      "reviewer",
      "timing",
      "baseline",
    ),
    by("Edited", "Resumed", "Replied"),
  ))

it("forgets rejections and void verdicts only at a resume or a reply", () =>
  always(
    ({ before, after }) =>
      (["rejections", "refusedBlocks", "voidVerdicts"] as const).some(
        (key) => after.counters[key] < before.counters[key],
      ),
    by("Resumed", "Replied"),
  ))

it("never lowers its usage", () =>
  always(any, ({ before, after }) =>
    (Object.keys(before.usage) as (keyof Goal["usage"])[]).every(
      (key) => after.usage[key] >= before.usage[key],
    ),
  ))

it("starts one turn at a time, and none beyond a budget", () =>
  always(
    ({ before, after }) => after.usage.turns > before.usage.turns,
    ({ before, after: { usage, limits } }) =>
      usage.turns === before.usage.turns + 1 &&
      usage.turns <= limits.turns &&
      usage.tokens < limits.tokens &&
      usage.cost < (limits.cost ?? Infinity),
  ))

it("lets a running or blocked goal make no request once its tokens are spent", () =>
  always(
    ({ after }) => isLive(after) && after.usage.tokens >= after.limits.tokens,
    ({ after }) => !allowsRequests(after),
  ))

it("always runs again after a resume from a pause", () =>
  always(
    ({ before, event }) => before.status === "paused" && event._tag === "Resumed",
    ({ after }) => after.status === "active",
  ))

it("counts no time while it is paused or sleeps on an alarm or an outage", () =>
  always(
    ({ before }) =>
      before.status === "paused" || before.reason === "alarm" || before.reason === "provider",
    ({ before, after }) => after.usage.activeMillis === before.usage.activeMillis,
  ))

it("has a deadline exactly when it waits for the provider or for background work", () =>
  always(
    any,
    ({ after }) =>
      (after.deadline !== null || isClaimDue(after)) ===
      (after.reason === "provider" || after.reason === "background"),
  ))

it("keeps a claim only while it waits for the provider, and makes no request until then", () =>
  always(
    ({ after }) => after.pendingClaim !== null,
    ({ after }) => after.reason === "provider" && (isClaimDue(after) || !allowsRequests(after)),
  ))

it("has a reason that fits its status", () =>
  always(any, ({ after: { status, reason } }) => {
    if (status === "paused") return Schema.is(PauseReason)(reason)
    return status === "waiting" ? Schema.is(WaitReason)(reason) : reason === null
  }))

it("gives every change the next revision, in a row that can be stored", () => {
  const isGoal = Schema.is(Goal)
  return always(
    ({ before, after, event }) =>
      after.revision !== before.revision ||
      changes(...Struct.keys(Goal.fields))({ before, after, event }),
    ({ before, after }) => after.revision === before.revision + 1 && isGoal(after),
  )
})
