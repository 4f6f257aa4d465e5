// Gathers what a receipt or a page tells. It is loaded by the first report.
import { Clock, Effect } from "effect"
import { MAX_PATCH_CHARACTERS } from "../domain/diff.ts"
import { type Goal, isEnded } from "../domain/goal/Goal.ts"
import { headOf, type LocalJob } from "../domain/localJob/LocalJob.ts"
import { commitOfStep, goalStory, jobStory, type Run } from "../domain/report/tell.ts"
import { needsItsProject } from "../domain/standing.ts"
import { JobGit } from "../services/JobGit.ts"
import { Scheduler } from "../services/Scheduler.ts"
import { Journal } from "../services/store/goals.ts"
import { QuestionStore } from "../services/store/questions.ts"
import { Workspace } from "../services/Workspace.ts"
import { adoptIfOrphaned } from "./goal/ledger.ts"
import { workersOwn } from "./goal/messages.ts"
import { markedWork, currentTree, workUpTo } from "./goal/work.ts"
import { goalsOf } from "./job/step.ts"
import { showJob, usageOf } from "./localJob/list.ts"
import { unreviewedFiles } from "./localJob/unreviewed.ts"
import { logged } from "./logged.ts"

export { describeReceipt } from "../domain/report/receipt.ts"

/** What a job's steps share, and the least that each gets. */
const ROOM_FOR_PATCHES = 4_000_000
const SHORTEST_PATCH = 20_000

const runOf = Effect.fnUntraced(function* (goal: Goal) {
  const journal = yield* Journal
  // Earlier releases stored a stall's claim as the worker's.
  const reviews = yield* Effect.forEach(yield* journal.reviews(goal.id), (review) =>
    Effect.map(workersOwn(review.claimText), (claimText) => ({ ...review, claimText })),
  )
  return { goal, reviews, moments: yield* journal.moments(goal.id) } satisfies Run
})

const workIn = Effect.fnUntraced(function* (goal: Goal) {
  const workspace = yield* Workspace
  const span =
    (yield* markedWork(goal)) ??
    (isEnded(goal) ? undefined : yield* workUpTo(goal, yield* currentTree(goal)))
  if (span === undefined) return undefined
  const patch = yield* logged("Reading a goal's diff")(
    workspace.patch(goal, span, MAX_PATCH_CHARACTERS),
  )
  return { files: yield* workspace.changes(goal, span), patch: patch ?? null }
})

export const storyOfGoal = Effect.fnUntraced(function* (found: Goal) {
  const { isAlive } = yield* Scheduler
  const goal = yield* adoptIfOrphaned(found)
  const all = yield* QuestionStore.use(({ about }) => about(goal.parent?.id ?? goal.id))
  // A parent asks on its goal's behalf.
  const questions = all.filter(
    ({ source, status }) => source === goal.id || (status === "open" && !isEnded(goal)),
  )
  const isUnattended = needsItsProject(goal) && !(yield* isAlive(goal.owner))
  const now = yield* Clock.currentTimeMillis
  return goalStory(yield* runOf(goal), yield* workIn(goal), isUnattended, { questions, now })
})

/** A story is still worth telling once its commits, or its repository, are gone. */
const patchesOf = Effect.fnUntraced(function* (row: LocalJob) {
  const git = yield* JobGit
  const { checkout } = row.job
  const head = headOf(row)
  const steps = row.steps.filter((step) => commitOfStep(step) !== null)
  const room = Math.max(Math.floor(ROOM_FOR_PATCHES / Math.max(steps.length, 1)), SHORTEST_PATCH)
  const texts = yield* git.patches(
    checkout,
    steps.flatMap((step) => commitOfStep(step) ?? []),
    room,
  )
  const patches = new Map(
    steps.flatMap(({ key }, at) => (texts[at] ? [[key, texts[at]] as const] : [])),
  )
  const files = yield* unreviewedFiles(row)
  if (files && row.current !== null) {
    patches.set(row.current, yield* git.diff(checkout, { from: head, to: files }))
  }
  return { patches, patch: yield* git.diff(checkout, { from: row.start, to: files ?? head }) }
}, logged("Reading a job's diffs"))

export const storyOfJob = Effect.fnUntraced(function* (row: LocalJob) {
  const diffs = row.remains === "nothing" ? undefined : yield* patchesOf(row)
  return jobStory(row, {
    ...(diffs ?? { patches: new Map(), patch: null }),
    view: yield* showJob(row),
    usage: yield* usageOf(row),
    runs: yield* Effect.forEach(yield* goalsOf(row.job), ({ goal }) => runOf(goal)),
    questions: yield* QuestionStore.use(({ about }) => about(row.id)),
    now: yield* Clock.currentTimeMillis,
  })
})
