import * as fc from "fast-check"
import { NO_USAGE } from "../../src/domain/budget.ts"
import { JobID, newJob } from "../../src/domain/job/Job.ts"
import { choose, JOB_ERROR, nextAction } from "../../src/domain/localJob/driver.ts"
import {
  CLOSING_REVIEW,
  currentStep,
  hasEnded,
  headOf,
  isBeingLanded,
  type LocalJob,
  newLocalJob,
  newStep,
  stateOfJob,
  type Terms,
  type Wish,
} from "../../src/domain/localJob/LocalJob.ts"
import type { LocalJobEvent } from "../../src/domain/localJob/LocalJobEvent.ts"
import { transition } from "../../src/domain/localJob/transition.ts"
import type { Plan } from "../../src/domain/plan/Plan.ts"
import { anyEvent, type Change, type Generators } from "./events.ts"

const oneOf = fc.constantFrom
const text = oneOf("Some text")
/** Stands for a value that only the row knows, and that `aimedAt` fills in. */
const later = oneOf("")
const state = (status: string, reason: string | null = null) => ({ status, reason, detail: null })
const PAUSED = state("paused", "user")

/** One step for each letter. A capital is ticked. */
const planOf = (letters: string): Plan => ({
  source: "",
  steps: Array.from(letters, (letter) => {
    const key = letter.toLowerCase()
    return { key, title: key, text: key, links: [], status: letter === key ? "pending" : "skipped" }
  }),
  criteria: [],
  prose: "",
  links: [],
  strayBoxes: 0,
})

const wish = oneOf<Wish>(
  ...(["land", "land", "land", "land", "resume", "resume", "pause", "discard"] as const).map(
    (action) => ({ action }),
  ),
  { action: "back", step: 0 },
)

const EVENTS: Generators<LocalJobEvent> = {
  Wished: [3, { wish }],
  Answered: [1, { key: oneOf("a", "b"), text }],
  Refused: [2, { message: text }],
  Paused: [4, { hold: oneOf(PAUSED) }],
  Resumed: [6, { usage: oneOf(NO_USAGE) }],
  Discarded: [4, { keepsStep: oneOf(false) }],
  RemovalRetried: [2, {}],
  WentBack: [4, { head: later, undone: oneOf<string[]>([]) }],
  LandingBegun: [6, {}],

  PlanRead: [2, { plan: oneOf("ab", "ba", "Ab", "b", "abc").map(planOf), landed: oneOf([]) }],
  Chosen: [4, { key: later }],
  GoalSeen: [2, { state: oneOf(state("active"), state("blocked"), PAUSED) }],
  StepDone: [
    6,
    {
      commit: oneOf("", "", "", null),
      notes: oneOf([]),
      terms: oneOf({ checks: [], protect: [], repeat: 1, limits: {} }),
      idea: text,
    },
  ],
  Restarted: [1, { setback: text, hold: oneOf(undefined, PAUSED) }],
  SetAside: [5, { question: oneOf("Which?", "Which?", "Which?", null) }],
  CheckoutChanged: [1, { command: text, paths: oneOf(["a.txt"]) }],
  Accepted: [4, {}],
  FoundUnmet: [3, { items: oneOf(["One"], ["One", "Two"]) }],
  Finished: [3, {}],

  Measured: [
    4,
    {
      best: oneOf(9, 8).map((value) => ({ value, spread: 0, commit: "", holdout: null })),
    },
  ],
  TwinReady: [1, { commit: text }],
  TryBegun: [3, {}],
  TryMeasured: [4, { trial: oneOf(7, 4).map((value) => ({ value, isGain: true, heldOut: null })) }],
  TryReverted: [3, { idea: text, result: text }],

  RebaseBegun: [3, { onto: later, commits: oneOf<string[]>([]) }],
  Replayed: [4, { commit: later }],
  StepNeeded: [3, { title: text, text, shelved: oneOf("shelved", null) }],
  Checked: [4, {}],
  LandingFailed: [1, { message: text }],
  Landed: [4, {}],

  Adopted: [1, { owner: oneOf("one", "other") }],
  Held: [1, { hold: oneOf(state("paused", JOB_ERROR)) }],
  JobChanged: [1, { change: oneOf({ _tag: "SessionOpened", sessionID: "session" } as const) }],
  FilesKept: [6, { commit: oneOf("shelved", null) }],
  FilesReplaced: [6, {}],
  Removed: [3, { remains: oneOf("commits") }],
}
export const EVENT_TAGS = Object.keys(EVENTS)

/** When the programs record each event. */
const isDue = (row: LocalJob, { _tag }: LocalJobEvent): boolean => {
  const action = nextAction(row)
  const wished = hasEnded(row) ? undefined : row.wish?.action
  const step = action === "work" ? currentStep(row) : undefined
  const isClosing = action === "work" && row.current === CLOSING_REVIEW
  const mustMeasure = row.measure && !row.landing && row.measure.best?.commit !== headOf(row)
  switch (_tag) {
    case "Wished":
    case "Answered":
      return row.outcome !== "landed"
    case "Adopted":
    case "CheckoutChanged":
    case "JobChanged":
    case "GoalSeen":
    case "Restarted":
      return action === "work"
    case "Refused":
      return action === "wish"
    case "Paused":
      return wished === "pause" && stateOfJob(row).status !== "complete"
    case "Resumed":
      return row.wish?.action === "resume" && row.outcome !== "landed"
    case "Discarded":
      return wished === "discard"
    case "RemovalRetried":
      return hasEnded(row) && row.hold !== null
    case "WentBack":
      return wished === "back" && !isBeingLanded(row)
    case "LandingBegun":
      return wished === "land" && (headOf(row) !== row.base || row.outcome === "complete")
    case "PlanRead":
      return action === "choose"
    case "Measured":
      return action === "choose" && mustMeasure === true
    case "Chosen":
    case "TryBegun":
    case "Finished":
      return action === "choose" && !mustMeasure
    case "StepDone":
      return step !== undefined && (step.source !== "try" || step.trial !== null)
    case "SetAside":
      return step?.source === "plan"
    case "Accepted":
    case "FoundUnmet":
      return isClosing
    case "TwinReady":
    case "TryMeasured":
    case "TryReverted":
      return step?.source === "try"
    case "RebaseBegun":
    case "LandingFailed":
      return action === "land"
    case "Replayed":
      return action === "replay"
    case "StepNeeded":
      return action === "replay" || (action === "land" && !row.isChecked && row.current === null)
    case "Checked":
      return action === "land" && !row.isChecked && row.current === null
    case "Landed":
      return action === "land" && row.isChecked
    case "Held":
      return action !== undefined && action !== "wish" && action !== "land"
    case "FilesKept":
    case "FilesReplaced":
      return action === "tidy" && row.staleFiles?.isKept === (_tag === "FilesReplaced")
    case "Removed":
      return action === "remove"
  }
}

/** A commit's id spells its history, as in `start/3/8`. These are the commits after the base. */
export const unlandedCommits = (row: LocalJob): string[] => {
  const names = headOf(row).slice(row.base.length).split("/").slice(1)
  return names.map((_, at) => [row.base, ...names.slice(0, at + 1)].join("/"))
}

/** Fills in what only the row and git know, and lets the driver choose what follows a step. */
function aimedAt(row: LocalJob, event: LocalJobEvent, id: number): LocalJobEvent {
  const commit = `${headOf(row)}/${id}`
  const commits = unlandedCommits(row)
  if (["Chosen", "TryBegun", "Finished"].includes(event._tag)) return choose(row, NO_USAGE)
  if (event._tag === "WentBack") return { ...event, head: row.base, undone: commits }
  if (event._tag === "RebaseBegun") return { ...event, onto: `${row.base}/theirs${id}`, commits }
  if (event._tag === "Replayed") return { ...event, commit }
  if (event._tag === "Measured") return { ...event, best: { ...event.best, commit: headOf(row) } }
  if (event._tag !== "StepDone") return event
  const mayChangeNothing = currentStep(row)?.source !== "try"
  return event.commit === null && mayChangeNothing ? event : { ...event, commit }
}

const id = JobID.make("0123456789abcdef")
const place = { id, checkout: "/project", branch: "steward/work", worktree: "/jobs/project" }
const jobWith = (terms: Partial<Terms>): LocalJob =>
  newLocalJob(
    {
      id,
      host: "host",
      owner: "one",
      directory: "/project",
      sessionID: "session",
      objective: "Do it",
      checks: [],
      protect: [],
      repeat: 1,
      files: [],
      allowance: {},
      worker: { model: null, agent: null },
      port: 20_000,
      setup: null,
      plan: null,
      measure: null,
      origin: { branch: "main", commit: "start", folder: "", author: { name: "", email: "" } },
      job: { ...newJob(id, place), head: "start" },
      steps: [],
      ...terms,
    },
    0,
  )

const ofGoal = jobWith({
  steps: [newStep({ key: "objective", source: "objective", title: "Do it", text: "Do it" })],
})
const ofPlan = transition(
  jobWith({
    plan: {
      file: "/project/PLAN.md",
      path: "PLAN.md",
      keepGoing: true,
      prose: "",
      criteria: [],
      links: [],
      rejections: 0,
      isAccepted: false,
    },
  }),
  { _tag: "PlanRead", plan: planOf("ab"), landed: [] },
  0,
)
const ofMeasure = jobWith({
  measure: {
    direction: "minimize",
    command: "measure",
    holdout: null,
    target: 5,
    tries: 2,
    limit: 2,
    scripts: [],
    packageScripts: [],
    start: null,
    best: null,
    twinAt: null,
  },
})

/** The changes in a job's life. Each is one of the generated events that is due just then. */
export const lives: fc.Arbitrary<Change<LocalJob, LocalJobEvent>[]> = fc
  .tuple(
    oneOf(ofGoal, ofPlan, ofPlan, ofPlan, ofMeasure),
    fc.array(anyEvent(EVENTS), { minLength: 100, maxLength: 100 }),
    fc.array(fc.noBias(fc.nat(9999)), { maxLength: 80, size: "max" }),
  )
  .map(([first, events, picks]) => {
    let row = first
    return picks.flatMap((pick, index) => {
      const due = events.filter((event) => isDue(row, event))
      if (due.length === 0) return []
      const [before, event] = [row, aimedAt(row, due[pick % due.length]!, index)]
      row = transition(before, event, index)
      return [{ before, event, after: row }]
    })
  })
