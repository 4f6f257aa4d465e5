import { randomUUID } from "node:crypto"
import { Clock, Effect } from "effect"
import type { GoalRequest } from "../../domain/goal/command.ts"
import {
  announcement,
  NO_DIFF,
  sharedCheckoutWarning,
  suggestCheck,
} from "../../domain/goal/describe.ts"
import {
  type Goal,
  type GoalID,
  isEnded,
  type PauseReason,
  queuedGoal,
} from "../../domain/goal/Goal.ts"
import { chooseReviewer } from "../../domain/model.ts"
import { refusal } from "../../domain/Refusal.ts"
import { describeRehearsal, programsOf, shortened } from "../../domain/review/checks.ts"
import { type Attachment, PLAN_AGENT } from "../../domain/session.ts"
import { shellCommand } from "../../domain/shellWords.ts"
import { isInside, preview } from "../../domain/text.ts"
import { MINUTE } from "../../domain/time.ts"
import { Project } from "../../services/Project.ts"
import { Reviewer } from "../../services/Reviewer.ts"
import { Scheduler } from "../../services/Scheduler.ts"
import { Sessions } from "../../services/Sessions.ts"
import { Settings } from "../../services/Settings.ts"
import { WakeStore } from "../../services/store/alarms.ts"
import { atomically } from "../../services/store/Database.ts"
import { GoalStore, Journal } from "../../services/store/goals.ts"
import { Workspace } from "../../services/Workspace.ts"
import { runChecks } from "./inspect.ts"
import { commit, currentGoal, react, stopWork } from "./ledger.ts"

/** A goal that is not stored yet, with what the person should hear once it is. */
export interface Draft {
  readonly goal: Goal
  readonly files: ReadonlyArray<Attachment>
  readonly notices: ReadonlyArray<string>
  /** Why its reviewer could never answer. It then starts paused, before any work is paid for. */
  readonly problem?: string | undefined
}

export const requireRoot = Effect.fnUntraced(function* (sessionID: string) {
  const sessions = yield* Sessions
  const session = yield* sessions.get(sessionID)
  if (session.parentID === undefined) return session
  return yield* refusal("Only the main session can do this. Report back to it instead.")
})

export const pickReviewer = Effect.fnUntraced(function* (sessionID: string) {
  const settings = yield* Settings
  const reviewer = yield* Reviewer
  return chooseReviewer(settings.reviewer, yield* reviewer.candidates(sessionID))
})

export const withConfiguredChecks = (checks: ReadonlyArray<string>) =>
  Settings.useSync((settings): ReadonlyArray<string> => [
    ...new Set([...settings.checks, ...checks]),
  ])

/** Freezes the options into a goal, since the worker can edit the files that they come from. */
export const draftGoal = Effect.fnUntraced(function* (
  sessionID: string,
  request: GoalRequest,
  attachments: ReadonlyArray<Attachment> = [],
) {
  const { directory, host } = yield* Sessions
  const { owner } = yield* Scheduler
  const { budget, timing, rehearse } = yield* Settings
  const workspace = yield* Workspace
  const files = yield* Effect.forEach(attachments, workspace.freeze)
  const { model, notices, problem } = yield* pickReviewer(sessionID)
  const limits = { ...budget, ...request.budget }
  const goal = queuedGoal(
    { id: randomUUID() as GoalID, sessionID, directory, host, owner },
    {
      objective: request.objective,
      checks: yield* withConfiguredChecks(request.checks),
      repeat: request.repeat ?? 1,
      rehearsal: (request.rehearse ?? rehearse) ? [] : null,
      protect: request.protect,
      reviewer: model,
      timing,
      allowance: limits,
      limits,
    },
    yield* Clock.currentTimeMillis,
  )
  return { goal, files, notices, problem } satisfies Draft
})

/** Records the files that the globs match, and warns of a glob that matches none. */
export const protectPaths = Effect.fnUntraced(function* (goal: Goal, globs: ReadonlyArray<string>) {
  const workspace = yield* Workspace
  const empty = yield* Effect.filter(globs, (glob) =>
    Effect.map(workspace.protect(goal, glob), (matches) => matches === 0),
  )
  return empty.map((glob) => `Warning: --protect ${glob} matches no file.`)
})

/** Warns of each check whose program the shell would not find. Runs none of them. */
export const missingProgramWarnings = Effect.fnUntraced(function* (goal: Goal) {
  const workspace = yield* Workspace
  const programs = [...new Set(goal.checks.flatMap(programsOf))]
  if (programs.length === 0) return []
  const missing = yield* workspace.missingPrograms(goal.directory, programs, goal.sessionID)
  return missing.map(
    (name) =>
      `Warning: a check needs ${preview(name, 100)}, which was not found. Unless the work adds it, install it or change the check with /goal --edit --check CMD.`,
  )
})

/** Finds out what it can about the checks before any work is paid for, with lines for the person. */
const tryChecks = Effect.fnUntraced(function* (goal: Goal) {
  if (goal.rehearsal === null) {
    return { rehearsal: null, lines: yield* missingProgramWarnings(goal) }
  }
  // A job has run them already.
  const rehearsal =
    goal.rehearsal.length > 0 ? goal.rehearsal : (yield* runChecks(goal, 1)).map(shortened)
  return { rehearsal, lines: rehearsal.map(describeRehearsal) }
})

const insert = Effect.fnUntraced(function* ({ goal, files }: Draft) {
  const goalStore = yield* GoalStore
  const journal = yield* Journal
  yield* goalStore.insert(goal)
  if (files.length > 0) yield* journal.addNote(goal.id, { text: "", files })
})

export const queueGoal = Effect.fnUntraced(function* (draft: Draft) {
  yield* atomically(insert(draft))
  const warnings = draft.problem === undefined ? [] : [`Warning: ${draft.problem}`]
  return [announcement("queued", draft.goal), ...draft.notices, ...warnings].join("\n")
})

/** Starts a goal in place of the session's unfinished one, which stays if this cannot start. */
export const startGoal = Effect.fn("startGoal")(
  function* (draft: Draft, by: "person" | "worker", heldBy?: PauseReason) {
    const { goal } = draft
    const sessions = yield* Sessions
    const workspace = yield* Workspace
    const goalStore = yield* GoalStore
    const wakeStore = yield* WakeStore
    const { owner } = yield* Scheduler

    yield* goalStore.beginStart(goal.id, owner)
    const baseline = yield* workspace.begin(goal, goal.baseline)
    const warnings = yield* protectPaths(goal, goal.protect)
    const { rehearsal, lines } = yield* tryChecks(goal)
    const { agent } = yield* sessions.get(goal.sessionID)
    const detail = draft.problem
    const held = agent === PLAN_AGENT ? "plan-mode" : heldBy
    const pausedBy = detail === undefined ? held : "verifier-error"
    const previous = yield* currentGoal(goal.sessionID)

    const { superseded, change } = yield* atomically(
      Effect.gen(function* () {
        const ending = previous && (yield* commit(previous.id, { _tag: "Superseded" }))
        if ((yield* goalStore.get(goal.id)) === undefined) yield* insert(draft)
        yield* commit(goal.id, { _tag: "Adopted", owner, previousDied: false })
        if (by === "person") yield* wakeStore.resetCount(goal.sessionID)
        yield* goalStore.endStart(goal.id)
        const ordinal = yield* goalStore.nextOrdinal(goal.sessionID)
        const started = {
          _tag: "Started",
          ordinal,
          baseline,
          by,
          pausedBy,
          detail,
          rehearsal,
        } as const
        return { superseded: ending, change: yield* commit(goal.id, started) }
      }),
    )
    if (superseded !== undefined && !isEnded(superseded.before)) {
      if (superseded.before.governsSession) yield* stopWork(goal.sessionID)
      yield* react(superseded)
    }
    const advice = goal.parent === null ? yield* adviceFor(change.after) : []
    for (const line of [
      announcement("started", goal),
      ...draft.notices,
      ...warnings,
      ...lines,
      ...advice,
    ]) {
      yield* sessions.showStatus(goal.sessionID, line)
    }
    yield* react(change)
    return change.after
  },
  (start, { goal }) => Effect.onError(start, () => Effect.ignore(abandonStart(goal))),
)

/** A start that fails on a full disk must not be what keeps it full. */
const abandonStart = Effect.fnUntraced(function* (goal: Goal) {
  const goalStore = yield* GoalStore
  if ((yield* goalStore.get(goal.id))?.startedAt) return
  yield* Workspace.use(({ discard }) => discard(goal))
  yield* goalStore.endStart(goal.id)
})

/** What would make a goal that has just started safer. It runs whether or not this can be found out. */
const adviceFor = Effect.fnUntraced(function* (goal: Goal) {
  const tests = yield* testsFor(goal)
  return [
    ...(tests === undefined ? [] : [suggestCheck(tests)]),
    ...(goal.baseline === null ? [NO_DIFF] : []),
    ...(yield* checkoutWarnings(goal)),
  ]
})

/** The project's test command, if the goal has no check. */
export const testsFor = Effect.fnUntraced(
  function* ({ checks, directory }: Goal) {
    if (checks.length > 0) return undefined
    const project = yield* Effect.fromOption(yield* Effect.serviceOption(Project))
    const command = yield* project.testCommand(directory, { anyLanguage: true })
    return command === undefined ? undefined : shellCommand(command)
  },
  Effect.orElseSucceed(() => undefined),
)

/** Warns if another session's goal is unfinished in this goal's folder, or above or below it. */
export const checkoutWarnings = Effect.fnUntraced(
  function* ({ host, directory, sessionID }: Goal) {
    const goalStore = yield* GoalStore
    const unfinished = yield* goalStore.recent(host, undefined, Number.MAX_SAFE_INTEGER)
    const other = unfinished.findLast(
      (goal) =>
        goal.sessionID !== sessionID &&
        goal.status !== "queued" &&
        (isInside(goal.directory, directory) || isInside(directory, goal.directory)),
    )
    return other === undefined ? [] : [sharedCheckoutWarning(other)]
  },
  Effect.orElseSucceed((): ReadonlyArray<string> => []),
)

/** Commands and the queue take turns, so that a session never starts two goals at once. */
export const steering = <A, E, R>(sessionID: string, job: Effect.Effect<A, E, R>) =>
  Scheduler.use((scheduler) => scheduler.exclusively(`steering ${sessionID}`, job))

/** Starts the first queued goal if the current one is complete. Run it `steering`. */
export const advanceQueue = Effect.fnUntraced(function* (sessionID: string, heldBy?: PauseReason) {
  const goalStore = yield* GoalStore
  const [next] = yield* goalStore.queue(sessionID)
  const last = next && (yield* goalStore.current(sessionID))
  if (next === undefined || last?.status !== "complete") return
  const late = (yield* endedBeforeLongOutage(last)) ? "restart" : undefined
  yield* startGoal({ goal: next, files: [], notices: [] }, "person", heldBy ?? late)
})

const endedBeforeLongOutage = Effect.fnUntraced(function* (goal: Goal) {
  const { isAlive } = yield* Scheduler
  const journal = yield* Journal
  if (yield* isAlive(goal.owner)) return false
  const approvedAt = (yield* journal.reviews(goal.id)).at(-1)?.at ?? goal.updatedAt
  return (yield* Clock.currentTimeMillis) - approvedAt > goal.timing.resumeWithinMinutes * MINUTE
})
