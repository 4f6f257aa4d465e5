import { Clock, Effect } from "effect"
import type { ClaimKind, Goal } from "../../domain/goal/Goal.ts"
import { type CheckResult, passed, withHistory } from "../../domain/review/checks.ts"
import {
  type Objection,
  obstacleIn,
  toFailedChecks,
  toMovedSession,
  toProtectedChanges,
  toRestlessFiles,
} from "../../domain/review/objections.ts"
import { pathsOf, type Review } from "../../domain/review/Review.ts"
import { SECOND } from "../../domain/time.ts"
import { Sessions } from "../../services/Sessions.ts"
import { Journal } from "../../services/store/goals.ts"
import { Workspace } from "../../services/Workspace.ts"
import { currentTree } from "./work.ts"

/** A formatter settles in one run, which leaves one to spare for a person's edit. */
const MAX_CHECK_RUNS = 3

export interface Inspection {
  readonly checks: ReadonlyArray<CheckResult>
  /** The files that the checks ran on, and that are to be judged. Null outside git. */
  readonly tree: string | null
  readonly objection: Objection | undefined
}

/** The paths that differ between two snapshots. */
export const pathsBetween = Effect.fnUntraced(function* (
  goal: Goal,
  from: string | null,
  to: string | null,
) {
  if (from === null || to === null || from === to) return []
  return (yield* Workspace.use(({ changes }) => changes(goal, { from, to }))).flatMap(pathsOf)
})

/** Everything that the plugin can find out about a claim without a model. */
export const inspect = Effect.fn("inspect")(function* (goal: Goal, claim: ClaimKind) {
  // Both before the checks and after, since they run the worker's code and that could undo the traces.
  const early =
    claim === "complete"
      ? ((yield* movedAway(goal)) ?? (yield* protectedChanges(goal, goal.checks.length > 0)))
      : undefined
  if (claim !== "complete" || early !== undefined || goal.checks.length === 0) {
    return { checks: [], tree: yield* currentTree(goal), objection: early } satisfies Inspection
  }
  const checked = yield* inLightOfHistory(goal, yield* checkUntilStill(goal))
  return { ...checked, objection: checked.objection ?? (yield* protectedChanges(goal)) }
})

/** A result says nothing of files that changed meanwhile, so the checks then run again. */
const checkUntilStill = Effect.fnUntraced(function* (goal: Goal) {
  const workspace = yield* Workspace
  let last: { tree: string | null; rewritten: ReadonlyArray<string> } | undefined
  for (let run = 1; ; run++) {
    const writtenSince = yield* workspace.watchWrites(goal)
    const before = last ? last.tree : yield* currentTree(goal)
    const startedAt = yield* Clock.currentTimeMillis
    const checks = yield* runChecks(goal, goal.repeat)
    const tree = yield* currentTree(goal)
    const rewritten = yield* writtenSince(startedAt)
    const differing = yield* pathsBetween(goal, before, tree)
    // Output that the worker had overwritten leaves the tree when a check writes it again.
    const output = new Set(differing.length === 0 ? [] : yield* workspace.output(goal.directory))
    const changed = differing.filter((path) => !output.has(path))
    // Snapshots miss a file that was put back as it was, and outside git there are none. What is
    // rewritten in two runs running is taken for the check's own doing.
    const lastRewritten = new Set(last?.rewritten)
    const isPassInDoubt = checks.every(passed) && rewritten.some((path) => !lastRewritten.has(path))
    if ((changed.length === 0 && !isPassInDoubt) || run === MAX_CHECK_RUNS) {
      const objection = toFailedChecks(checks) ?? toRestlessFiles(changed, run)
      return { checks, tree, objection } satisfies Inspection
    }
    last = { tree, rewritten }
  }
}, Effect.scoped)

export type CheckTerms = Pick<Goal, "directory" | "sessionID" | "checks" | "timing">

/** Runs each check until it fails or has passed `repeat` times. What they leave behind is output. */
export const runChecks = Effect.fnUntraced(function* (goal: CheckTerms, repeat: number) {
  const workspace = yield* Workspace
  const timeout = goal.timing.checkTimeoutSeconds * SECOND
  const runCheck = Effect.fnUntraced(function* (command: string) {
    for (let number = 1; ; number++) {
      const result: CheckResult = yield* workspace.run(
        goal.directory,
        command,
        timeout,
        goal.sessionID,
      )
      if (repeat === 1) return result
      if (number === repeat || !passed(result)) return { ...result, run: { number, of: repeat } }
    }
  })
  yield* workspace.recordOutput(goal.directory)
  return yield* Effect.forEach(goal.checks, runCheck)
}, Effect.scoped)

/** Sets the results beside the rehearsal, and beside those of earlier claims. */
const inLightOfHistory = Effect.fnUntraced(function* (goal: Goal, found: Inspection) {
  const { checks, tree, objection } = found
  const reviews = yield* Journal.use((journal) => journal.reviews(goal.id))
  const last = reviews.findLast((review) => review.checks.length > 0)
  // Outside git, the files are known to be the same only if the worker has done nothing new since.
  const isOfSameFiles = (review: Review): boolean =>
    tree === null ? review === last && goal.standingRejection !== null : review.tree === tree
  const earlier = reviews.filter(isOfSameFiles).flatMap((review) => review.checks)
  return {
    tree,
    checks: checks.map((check) => withHistory(check, goal.rehearsal ?? [], earlier)),
    objection: objection && { ...objection, obstacle: obstacleIn(checks, last?.checks ?? []) },
  } satisfies Inspection
})

/** The checks and the diff are of the goal's directory, and say nothing of work done elsewhere. */
const movedAway = Effect.fnUntraced(function* (goal: Goal) {
  const sessions = yield* Sessions
  const { directory = goal.directory } = yield* sessions.get(goal.sessionID)
  return directory === goal.directory ? undefined : toMovedSession(goal.directory, directory)
})

export const violations = Effect.fnUntraced(function* (goal: Goal, isBeforeChecks = false) {
  const workspace = yield* Workspace
  const found = yield* Effect.forEach(goal.protect, (glob) =>
    workspace.violations(goal, glob, { isBeforeChecks }),
  )
  return [...new Set(found.flat())]
})

const protectedChanges = Effect.fnUntraced(function* (goal: Goal, isBeforeChecks = false) {
  const journal = yield* Journal
  const paths = yield* violations(goal, isBeforeChecks)
  if (paths.length === 0) return undefined
  const last = (yield* journal.reviews(goal.id)).at(-1)
  return toProtectedChanges(paths, yield* journal.calls(goal.id), last)
})
