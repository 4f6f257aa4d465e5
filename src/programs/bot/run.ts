import { Effect, Schedule } from "effect"
import { ask, moveTo, rerun, withRound } from "../../domain/bot/moves.ts"
import { goalIDOf, hasStarted, sessionIDOf, type Task, withSession } from "../../domain/bot/Task.ts"
import * as Words from "../../domain/bot/words.ts"
import { type Goal, isEnded } from "../../domain/goal/Goal.ts"
import { parseModel } from "../../domain/model.ts"
import { describeCheck } from "../../domain/review/checks.ts"
import { shellCommand } from "../../domain/shellWords.ts"
import { preview } from "../../domain/text.ts"
import { MINUTE, SECOND } from "../../domain/time.ts"
import { Agents } from "../../services/Agents.ts"
import { Sessions } from "../../services/Sessions.ts"
import { Store } from "../../services/Store.ts"
import { Workspace } from "../../services/Workspace.ts"
import { Worktrees } from "../../services/Worktrees.ts"
import { commit } from "../goal/ledger.ts"
import { draftGoal, startGoal } from "../goal/start.ts"
import { Bot, BotError } from "./Bot.ts"
import { endGoal } from "./holding.ts"
import { guidance, objectiveOf } from "./material.ts"
import { triageVersion } from "./plan.ts"
import { advance, isOvertaken, updateTask } from "./records.ts"
import { remoteOf, worktreeOf, worktreeWithOutput } from "./remote.ts"
import { updateRun } from "./runRecords.ts"

const SETUP_TIMEOUT = 30 * MINUTE

/** Makes the worktree ready and starts the round's goal in it. Every part is safe to repeat. */
export const prepare = Effect.fn("prepare")(function* (found: Task) {
  const { config } = yield* Bot
  const store = yield* Store
  if (!hasStarted(found) && found.triageVersion !== (yield* triageVersion)) {
    return yield* advance(found, (row) => moveTo(row, "triage"))
  }
  // Only the record of it was lost. After a restart, the goal goes on once its worktree is loaded.
  if ((yield* store.goals.get(goalIDOf(found))) !== undefined) {
    yield* requireGuards(found)
    return yield* advance(found, (row) => moveTo(row, "working"))
  }
  yield* guidance("all", found.directory, config)
  if (found.sessions.length > 0) yield* stopLastRun(found)

  const pinned = yield* pin(found)
  if (pinned.task.epoch !== found.epoch) return pinned.task
  const task = yield* catchUp(pinned.task, pinned.parent, pinned.tip)
  if (task.epoch !== found.epoch) return task
  const head = pinned.tip ?? pinned.parent
  const start = yield* baselineOf(task, head, pinned.tip !== undefined)
  const baseline = yield* completeFiles(task, task.round.kind === "conflict" ? start : head, start)
  yield* setUp(task)
  const ready = yield* advance(task, (row) => row)
  return ready.epoch === found.epoch ? yield* launch(ready, baseline) : ready
})

/** Fixes the remote's address, git's settings and the first commit before a worker can alter them. */
const pin = Effect.fnUntraced(function* (found: Task) {
  const worktrees = yield* Worktrees
  const remote = yield* remoteOf(found)
  if (worktrees.pin) yield* worktrees.pin(found.directory, "before-work")
  const tip = yield* worktrees.fetch(remote, found.branch)
  // Files that an earlier holder or a lost database left there stand on nobody knows what.
  if (found.parent === null) yield* worktrees.setAside(worktreeOf(found))
  const parent = found.parent ?? tip ?? (yield* fetchBase(found))
  const task = yield* advance(found, (row) => ({ ...row, remoteUrl: remote.url, parent }))
  return { task, parent, tip }
})

const fetchBase = Effect.fnUntraced(function* (task: Task) {
  const worktrees = yield* Worktrees
  const head = yield* worktrees.fetch(yield* remoteOf(task), task.base ?? "")
  if (head !== undefined) return head
  return yield* new BotError({
    reason: "refused",
    message: `The base branch ${task.base} is gone.`,
  })
})

/** Builds on whatever people have pushed, and asks if that conflicts with unpublished work. */
const catchUp = Effect.fnUntraced(function* (task: Task, parent: string, tip: string | undefined) {
  const worktrees = yield* Worktrees
  if (yield* worktrees.ensure(worktreeOf(task), parent)) {
    yield* updateTask(task, (row) => ({ ...row, isSetUp: false }))
  }
  if (tip === undefined || tip === parent) return yield* advance(task, (row) => row)
  const conflicts = yield* worktrees.carry(yield* worktreeWithOutput(task), parent, tip)
  // The files have moved, whatever else has happened to the task.
  return yield* updateTask(task, (row) => {
    const carried = withRound({ ...row, parent: tip }, { conflicts })
    if (conflicts.length === 0 || row.epoch !== task.epoch) return carried
    return ask(carried, "conflict", Words.carryConflict(conflicts), Words.HOW_TO_ANSWER)
  })
})

/** Gives what the round's work is to be compared with: as a rule, its parent. */
const baselineOf = Effect.fnUntraced(function* (task: Task, head: string, isPushed: boolean) {
  const worktrees = yield* Worktrees
  // Whatever a new pull request would hold is reviewed, also if it was on the branch already.
  if (task.pull === null && isPushed) {
    return yield* worktrees.forkPoint(task.directory, yield* fetchBase(task), head)
  }
  if (task.round.kind !== "conflict") return head
  const merging = task.round.merging ?? (yield* fetchBase(task))
  yield* advance(task, (row) => withRound(row, { merging }))
  const { tree, conflicts } = yield* worktrees.mergeIn(
    yield* worktreeWithOutput(task),
    head,
    merging,
  )
  yield* advance(task, (row) =>
    withRound(row, { conflicts: [...new Set([...row.round.conflicts, ...conflicts])] }),
  )
  return tree
})

/** Brings in submodules and LFS content, and gives the baseline in the form that the files have. */
const completeFiles = Effect.fnUntraced(function* (task: Task, tree: string, baseline: string) {
  const { fill, asFiles } = yield* Worktrees
  const remote = yield* remoteOf(task)
  if (fill) yield* fill(worktreeOf(task), remote, tree)
  return asFiles ? yield* asFiles(remote, baseline) : baseline
})

const setUp = Effect.fnUntraced(function* (task: Task) {
  const { setup } = (yield* Bot).config
  const workspace = yield* Workspace
  if (task.isSetUp || setup === undefined) return
  const result = yield* Effect.raceFirst(
    workspace
      .recordOutput(task.worktree)
      .pipe(
        Effect.andThen(workspace.run(task.worktree, shellCommand(setup), SETUP_TIMEOUT)),
        Effect.scoped,
      ),
    // A /stop does not wait for a long install.
    isOvertaken(task).pipe(
      Effect.repeat({ until: Boolean, schedule: Schedule.spaced(SECOND) }),
      Effect.as(undefined),
    ),
  )
  if (result === undefined) return
  if (result.exitCode !== 0) {
    const message = `The setup command failed.\n${describeCheck(result)}`
    return yield* new BotError({ reason: "passing", message })
  }
  yield* updateTask(task, (row) => ({ ...row, isSetUp: true }))
})

/** Markers that a worker leaves alone are in no diff, so a check has to find them. */
const noMarkersIn = (paths: ReadonlyArray<string>): ReadonlyArray<string> =>
  paths.length === 0
    ? []
    : [`! ${shellCommand(["grep", "-sHn", "-e", "^<<<<<<< ", "--", ...paths])} | grep .`]

const launch = Effect.fnUntraced(function* (task: Task, baseline: string) {
  const { config, checks } = yield* Bot
  const agents = yield* Agents
  const sessionID = sessionIDOf(task)
  const title = `#${task.issue} ${preview(task.request.title, 60)} (round ${task.round.number})`

  yield* updateTask(task, (row) => withSession(row, sessionID))
  yield* equip(task)
  yield* agents.openWorker({
    id: sessionID,
    directory: task.worktree,
    title,
    model: parseModel(config.model),
  })
  yield* requireGuards(task)

  const draft = yield* draftGoal(sessionID, {
    objective: yield* objectiveOf(task),
    checks: [],
    protect: [],
    budget: {},
  })
  if (yield* isOvertaken(task)) return task
  const goal = {
    ...draft.goal,
    id: goalIDOf(task),
    directory: task.worktree,
    task: { id: task.id, directory: task.directory },
    checks: [...checks, ...noMarkersIn(task.round.conflicts)],
    baseline,
    // Nobody is at a bot's session to resume it.
    timing: { ...draft.goal.timing, resumeWithinMinutes: Number.MAX_SAFE_INTEGER },
  }
  yield* startGoal({ ...draft, goal }, "person")
  return yield* advance(task, (row) => moveTo(row, "working"))
})

const equip = Effect.fnUntraced(function* ({ directory }: Task) {
  const agents = yield* Agents
  const worktrees = yield* Worktrees
  yield* agents.equip(worktrees.homeOf(directory))
})

export const requireGuards = Effect.fnUntraced(function* (task: Task) {
  const agents = yield* Agents
  if (yield* agents.isGuarded(sessionIDOf(task))) return
  return yield* new BotError({
    reason: "refused",
    message:
      "Steward is not loaded in the task's worktree, so the work would run unguarded. See whether the repository's own OpenCode config turns it off.",
  })
})

/** Sets a waiting goal going again, with the reply if there is one. */
export const resume = Effect.fn("resume")(function* (task: Task) {
  const { config } = yield* Bot
  const store = yield* Store
  const worktrees = yield* Worktrees
  const { reply } = task.round
  const goal = yield* store.goals.get(goalIDOf(task))
  if (goal?.status === "complete") return yield* advance(task, (row) => moveTo(row, "publishing"))

  const wasDeleted =
    task.parent !== null && (yield* worktrees.ensure(worktreeOf(task), task.parent))
  if (goal === undefined || isEnded(goal) || wasDeleted) {
    yield* endRun(task)
    return yield* advance(task, (row) =>
      moveTo(rerun({ ...row, isSetUp: row.isSetUp && !wasDeleted }, reply ?? ""), "preparing"),
    )
  }
  yield* guidance("all", task.directory, config)
  yield* requireGuards(task)

  yield* updateRun(task, {
    when: ({ epoch }) => epoch === task.epoch,
    task: (row) => moveTo(withRound(row, { reply: null }), "working"),
    goal: (row) => goOn(row, task),
  })
  return task
})

const goOn = Effect.fnUntraced(function* (goal: Goal, { round: { reply }, epoch }: Task) {
  const store = yield* Store
  if (reply === null) return yield* commit(goal.id, { _tag: "Resumed", reviewer: goal.reviewer })
  // In a fleet, a crash can lose the task's change and keep this one.
  if (yield* store.journal.markSeen(goal.id, `reply ${epoch}`)) {
    yield* store.journal.addNote(goal.id, { text: reply, files: [] })
  }
  yield* store.wakes.resetCount(goal.sessionID)
  return yield* commit(goal.id, { _tag: "Replied" })
})

/** The last run's worker may still be at its closing words, and must not write files any more. */
const stopLastRun = ({ round, ...task }: Task) =>
  Sessions.use((sessions) =>
    Effect.ignore(sessions.stop(sessionIDOf({ ...task, round: { ...round, run: round.run - 1 } }))),
  )

export const endRun = Effect.fnUntraced(function* (task: Task) {
  const store = yield* Store
  const goal = yield* store.goals.get(goalIDOf(task))
  if (goal !== undefined && !isEnded(goal)) yield* endGoal(goal)
})
