import { Schema } from "effect"
import * as fc from "fast-check"
import { expect, it } from "vitest"
import { nextAction } from "../../../src/domain/localJob/driver.ts"
import {
  CLOSING_REVIEW,
  currentStep,
  hasEnded,
  headOf,
  isBeingLanded,
  type JobStep,
  LocalJob,
  stateOfJob,
  PARKED,
} from "../../../src/domain/localJob/LocalJob.ts"
import type { LocalJobEvent } from "../../../src/domain/localJob/LocalJobEvent.ts"
import { transition } from "../../../src/domain/localJob/transition.ts"
import { jobNeeds } from "../../../src/domain/question/needs.ts"
import { type Change, rulesFor } from "../../support/events.ts"
import { EVENT_TAGS, lives, unlandedCommits } from "../../support/localJobEvents.ts"

type Step = Change<LocalJob, LocalJobEvent>

// A life is long, so all the rules share one sample.
const SAMPLE = (await fc.sample(lives, { seed: 20_260_101, numRuns: 1000 })).flat()
// Without this, a failure would print all of it besides the change that broke the rule.
Object.assign(SAMPLE, { [fc.toStringMethod]: () => "the sample" })
const { always, by, changes } = rulesFor(fc.constant(SAMPLE), 1)
const any = () => true
const isSame = (one: unknown, other: unknown) => JSON.stringify(one) === JSON.stringify(other)
const keysOf = ({ steps }: LocalJob, status: JobStep["status"]) =>
  steps.filter((step) => step.status === status).map(({ key }) => key)
const leaves =
  (status: JobStep["status"]) =>
  ({ before, after }: Step) =>
    keysOf(before, status).some((key) => !keysOf(after, status).includes(key))
const enters =
  (status: JobStep["status"]) =>
  ({ before, event, after }: Step) =>
    leaves(status)({ before: after, event, after: before })
const movesHead = ({ before, after }: Step) => headOf(before) !== headOf(after)

it("meets every event and every status in these lives", () => {
  expect(new Set(SAMPLE.map(({ event }) => event._tag))).toEqual(new Set(EVENT_TAGS))
  expect(new Set(SAMPLE.map(({ after }) => stateOfJob(after).status))).toEqual(
    new Set(["preparing", "active", "paused", "blocked", "complete", "landed", "discarded"]),
  )
})

it("gives every change the next revision, in a row that can be stored", () => {
  const isJob = Schema.is(LocalJob)
  return always(any, ({ before, after }) =>
    after.revision === before.revision
      ? isSame(before, after)
      : after.revision === before.revision + 1 && isJob(after),
  )
})

it("never stands still unfinished without asking a person", () =>
  always(
    ({ after }) => nextAction(after) === undefined && !hasEnded(after),
    ({ after }) => stateOfJob(after).status === "complete" || jobNeeds(after, undefined).length > 0,
  ))

it("waits for parked steps only while no other is left", () =>
  always(
    ({ after }) => after.hold?.reason === PARKED,
    ({ after }) => keysOf(after, "parked").length > 0 && keysOf(after, "pending").length === 0,
  ))

it.each<LocalJobEvent>([{ _tag: "Landed" }, { _tag: "LandingFailed", message: "In the way" }])(
  "takes up an answer that came during a landing, after $_tag",
  (end) => {
    const { after: parked } = SAMPLE.find(({ after }) => after.hold?.reason === PARKED)!
    const [key = ""] = keysOf(parked, "parked")
    const after = (...meanwhile: LocalJobEvent[]) =>
      [{ _tag: "LandingBegun" } as const, ...meanwhile, end].reduce(
        (row, event) => transition(row, event, 0),
        parked,
      )
    expect(after().hold).toEqual(parked.hold)
    expect(nextAction(after({ _tag: "Answered", key, text: "This one" }))).toBe("choose")
  },
)

it("keeps a step parked until it is answered, changed or all that is left", () =>
  always(
    leaves("parked"),
    (step) =>
      by("Answered", "PlanRead", "WentBack")(step) ||
      (by("Resumed")(step) && step.before.hold?.reason === PARKED),
  ))

it("lets no answer open a step that is ticked or over", () =>
  always(by("Answered"), (step) => !leaves("skipped")(step) && !leaves("reverted")(step)))

it("is complete only with no step open, and a plan only after its closing review", () =>
  always(
    ({ after }) => ["complete", "landed"].includes(stateOfJob(after).status),
    ({ after }) =>
      after.plan?.isAccepted !== false &&
      after.toReplay.length === 0 &&
      after.steps.every(({ status }) => ["done", "skipped", "reverted"].includes(status)),
  ))

it("has at most one step under way, and no two steps with one key", () =>
  always(
    any,
    ({ after: { steps, current }, after }) =>
      new Set(steps.map(({ key }) => key)).size === steps.length &&
      isSame(keysOf(after, "active"), current && current !== CLOSING_REVIEW ? [current] : []),
  ))

it("gives whatever follows a step a goal of its own", () =>
  always(
    (step) => step.before.current !== null && changes("current")(step),
    ({ before, after }) => after.job.step.run > before.job.step.run && after.goalState === null,
  ))

it("has a step done only by its approval", () => always(enters("done"), by("StepDone")))

it("undoes a step only by going back", () => always(leaves("done"), by("WentBack")))

it("never changes a step that has landed", () =>
  always(
    ({ before }) => before.steps.some(({ isLanded }) => isLanded),
    ({ before, after }) =>
      before.steps
        .filter(({ isLanded }) => isLanded)
        .every(({ key, commit }) =>
          after.steps.some((step) => step.key === key && step.commit === commit && step.isLanded),
        ),
  ))

it("has on its branch the commits of the steps that are done, and no others", () =>
  always(
    ({ after }) => after.toReplay.length === 0 && !after.steps.some(isRedoing),
    ({ after }) => {
      const waiting = after.steps.filter(({ status, isLanded }) => status === "done" && !isLanded)
      const commits = new Set(waiting.flatMap(({ commit }) => commit ?? []))
      return isSame([...commits].toSorted(), unlandedCommits(after).toSorted())
    },
  ))

const isRedoing = ({ redoes, status }: JobStep) =>
  redoes !== null && (status === "pending" || status === "active")

it("counts a head as checked only after its approval or its checks", () =>
  always(
    (step) => step.after.isChecked && (movesHead(step) || !step.before.isChecked),
    by("StepDone", "Checked"),
  ))

it("lands nothing in the middle of a rebase", () =>
  always(by("Landed"), ({ after }) => !isBeingLanded(after) && after.base === headOf(after)))

it("sets aside the files of a step that ends without an approval, for that step", () =>
  always(
    (step) => leaves("active")(step) && !by("StepDone", "WentBack")(step),
    ({ before, after }) => after.staleFiles?.ofStep === before.current && !after.staleFiles.isKept,
  ))

it("sets the files aside before they are replaced or removed", () =>
  always(
    (step) =>
      (movesHead(step) && !by("StepDone")(step)) ||
      (hasEnded(step.after) && !hasEnded(step.before)),
    ({ after }) => after.staleFiles !== null,
  ))

it("ends a wish with whatever comes of it", () =>
  always(
    by("Refused", "Paused", "Resumed", "Discarded", "WentBack", "LandingBegun"),
    ({ after }) => after.wish === null,
  ))

it("takes a new best only from a measure of the head, or from a try that is kept", () =>
  always(
    ({ before, after }) => !isSame(before.measure?.best, after.measure?.best),
    ({ before, event, after }) =>
      after.measure?.best?.commit === headOf(after) &&
      (event._tag === "Measured" ||
        (event._tag === "StepDone" &&
          after.measure.best.value === currentStep(before)?.trial?.value)),
  ))
