import { Effect } from "effect"
import {
  bothReadings,
  type GoalCommand,
  GOAL_HELP,
  type OtherReading,
} from "../../domain/goal/command.ts"
import { announcement, stateLine, withoutMark } from "../../domain/goal/describe.ts"
import {
  type Goal,
  isEnded,
  isRelayed,
  isRestorable,
  PROTECTED_FILES_QUESTION,
} from "../../domain/goal/Goal.ts"
import { strayFlagWarnings } from "../../domain/goal/split.ts"
import type { GoalChanges } from "../../domain/goal/GoalEvent.ts"
import { canResume } from "../../domain/goal/personRules.ts"
import { hasEnded } from "../../domain/localJob/LocalJob.ts"
import { refusal } from "../../domain/Refusal.ts"
import { type Attachment, messageID, PLAN_AGENT } from "../../domain/session.ts"
import { preview } from "../../domain/text.ts"
import { Notifier } from "../../services/Notifier.ts"
import { Prompts } from "../../services/Prompts.ts"
import { Scheduler } from "../../services/Scheduler.ts"
import { Sessions } from "../../services/Sessions.ts"
import { atomically } from "../../services/store/Database.ts"
import { WakeStore } from "../../services/store/alarms.ts"
import { GoalStore, Journal } from "../../services/store/goals.ts"
import { LocalJobStore } from "../../services/store/localJobs.ts"
import { Workspace } from "../../services/Workspace.ts"
import { goalLoop } from "../loops.ts"
import { commit, currentGoal, dispatch, react, stopWork } from "./ledger.ts"
import {
  advanceQueue,
  checkoutWarnings,
  draftGoal,
  missingProgramWarnings,
  pickReviewer,
  protectPaths,
  queueGoal,
  requireRoot,
  startGoal,
  steering,
  withConfiguredChecks,
} from "./start.ts"
import { history, receipt, status } from "./reports.ts"
import { showDiff, undoCurrent } from "./undo.ts"

/** Carries out `/goal`. Gives the answer, for a command that only asks. */
export const runGoalCommand = Effect.fn("runGoalCommand")(function* (
  sessionID: string,
  command: GoalCommand,
  files: ReadonlyArray<Attachment>,
) {
  switch (command._tag) {
    case "help":
      return GOAL_HELP
    case "status":
      return yield* status(sessionID)
    case "list":
      return yield* history(sessionID)
    case "report":
      return yield* receipt(sessionID)
    case "diff":
      return yield* showDiff(sessionID)
    case "undo":
      return yield* undoCurrent(sessionID)
    default:
      return yield* Effect.as(steering(sessionID, steer(sessionID, command, files)), undefined)
  }
})

const steer = Effect.fnUntraced(function* (
  sessionID: string,
  command: GoalCommand,
  files: ReadonlyArray<Attachment>,
) {
  const sessions = yield* Sessions
  const goalStore = yield* GoalStore
  const session = yield* requireRoot(sessionID)
  const current = yield* currentGoal(sessionID)
  const unfinished = current === undefined || isEnded(current) ? undefined : current
  const queue = yield* goalStore.queue(sessionID)

  if (command._tag === "start" && command.or && (unfinished || command.or.isOnlyPolite)) {
    const { words, hasFlags, isGuess, isOnlyPolite } = command.or
    const resumes = command.or.command === "/goal resume" && !isGuess && !hasFlags
    if (!unfinished || !resumes || !canResume(unfinished)) return yield* bothReadings(command.or)
    return yield* resume(unfinished, isOnlyPolite ? "" : words, files)
  }
  if (command._tag === "start" && command.or?.namesNoWork) yield* refuseIfMeantForJob(command.or)
  if (command._tag === "drop") {
    const goal = (yield* goalStore.history(sessionID))[command.number - 1]
    if (goal !== undefined) return yield* dropQueued(goal)
    return yield* refusal(`This session has no goal ${command.number}. /goal list numbers them.`)
  }
  if (command._tag === "restore") return yield* restore(sessionID, unfinished)
  if (command._tag === "start" || command._tag === "queue") {
    const drafted = yield* draftGoal(sessionID, command.request, files)
    const warnings = strayFlagWarnings(command.request.objective)
    const draft = { ...drafted, notices: [...warnings, ...drafted.notices] }
    const mustQueue = command._tag === "queue" && (unfinished !== undefined || queue.length > 0)
    if (!mustQueue) return yield* Effect.asVoid(startGoal(draft, "person"))
    const line = yield* queueGoal(draft)
    yield* Notifier.use(({ changed }) => changed)
    return yield* sessions.showStatus(sessionID, line)
  }
  if (command._tag === "clear" && (unfinished !== undefined || queue.length > 0)) {
    return yield* clear(sessionID, unfinished, queue)
  }
  if (command._tag === "clear" && session.title && withoutMark(session.title) !== session.title) {
    return yield* sessions.setTitle(sessionID, withoutMark(session.title))
  }
  if (command._tag === "pause" && current?.status === "complete" && queue.length > 0) {
    return yield* Effect.andThen(advanceQueue(sessionID, "user"), stopWork(sessionID))
  }
  if (unfinished === undefined) {
    const ofJobs =
      command._tag === "edit"
        ? " A job's step is edited in its own session, which /jobs names."
        : ""
    return yield* refusal(`There is no unfinished goal to ${command._tag}.${ofJobs}`)
  }
  if (command._tag === "edit") return yield* edit(unfinished, command.changes, files)
  if (command._tag === "pause") return yield* pause(unfinished)
  return yield* resume(unfinished, "", files)
})

const pause = Effect.fnUntraced(function* (goal: Goal) {
  const sessions = yield* Sessions
  if (goal.status === "paused") return yield* sessions.showStatus(goal.sessionID, stateLine(goal))
  const change = yield* commit(goal.id, { _tag: "Paused", reason: "user" })
  // First, so that the work is marked as the worker leaves it.
  if (goal.governsSession) yield* stopWork(goal.sessionID)
  yield* react(change)
})

/** The person may have put the reviewer's configuration right since it failed. */
export const reviewerOnResume = Effect.fnUntraced(function* (goal: Goal) {
  const sessions = yield* Sessions
  if (goal.reviewer !== null && goal.reason !== "verifier-error") return goal.reviewer
  const choice = yield* pickReviewer(goal.sessionID)
  const reviewer = choice.model ?? goal.reviewer
  if (reviewer?.modelID !== goal.reviewer?.modelID) {
    for (const notice of choice.notices) yield* sessions.showStatus(goal.sessionID, notice)
  }
  if (choice.problem) yield* sessions.showStatus(goal.sessionID, `Warning: ${choice.problem}`)
  return reviewer
})

/** Any words and files amend the goal, as a message of the person's does. */
const resume = Effect.fnUntraced(function* (
  goal: Goal,
  text: string,
  attachments: ReadonlyArray<Attachment>,
) {
  const sessions = yield* Sessions
  const wakeStore = yield* WakeStore
  const journal = yield* Journal
  const { owner } = yield* Scheduler
  const { freeze } = yield* Workspace
  if ((yield* sessions.get(goal.sessionID)).agent === PLAN_AGENT) {
    return yield* refusal("The plan agent cannot do the work. Switch to another agent first.")
  }
  if (!canResume(goal)) {
    return yield* sessions.showStatus(goal.sessionID, stateLine(goal))
  }
  const reviewer = yield* reviewerOnResume(goal)
  if (goal.openRequests.includes(PROTECTED_FILES_QUESTION)) yield* protectPaths(goal, goal.protect)
  const withNote = text !== ""
  const files = withNote ? yield* Effect.forEach(attachments, freeze) : []
  yield* wakeStore.resetCount(goal.sessionID)
  yield* dispatch(goal, { _tag: "Adopted", owner, previousDied: false })
  const change = yield* atomically(
    Effect.andThen(
      withNote ? journal.addNote(goal.id, { text, files }) : Effect.void,
      commit(goal.id, { _tag: "Resumed", reviewer, withNote }),
    ),
  )
  yield* react(change)
})

/** For a caller that is `steering`, so that the goal cannot start meanwhile. */
export const dropQueued = Effect.fnUntraced(function* ({ id, sessionID }: Goal) {
  const sessions = yield* Sessions
  const goal = (yield* GoalStore.use(({ queue }) => queue(sessionID))).find((it) => it.id === id)
  if (goal === undefined) return yield* refusal("That goal is not queued, so nothing was dropped.")
  yield* dispatch(goal, { _tag: "Cleared" })
  yield* sessions.showStatus(sessionID, `Dropped from the queue: ${preview(goal.objective, 200)}`)
})

const clear = Effect.fnUntraced(function* (
  sessionID: string,
  goal: Goal | undefined,
  queue: ReadonlyArray<Goal>,
) {
  const sessions = yield* Sessions
  const doomed = goal === undefined ? queue : [...queue, goal]
  const changes = yield* atomically(
    Effect.forEach(doomed, ({ id }) => commit(id, { _tag: "Cleared" })),
  )
  if (goal?.governsSession) yield* stopWork(sessionID)
  yield* Effect.forEach(changes, react, { discard: true })
  if (queue.length > 0) yield* sessions.showStatus(sessionID, "The queue is cleared.")
})

const edit = Effect.fnUntraced(function* (
  goal: Goal,
  wanted: GoalChanges,
  attachments: ReadonlyArray<Attachment>,
) {
  const sessions = yield* Sessions
  const scheduler = yield* Scheduler
  const journal = yield* Journal
  const workspace = yield* Workspace
  const { render } = yield* Prompts

  const files = yield* Effect.forEach(attachments, workspace.freeze)
  const warnings = yield* protectPaths(goal, wanted.protect ?? [])
  const changes = {
    ...wanted,
    checks: wanted.checks && (yield* withConfiguredChecks(wanted.checks)),
  }
  const notes = changes.objective === undefined ? [] : yield* journal.notes(goal.id)
  const retiresNotes = notes.some(({ text }) => text !== "")
  const busy = yield* sessions.isBusy(goal.sessionID)
  const change = yield* atomically(
    Effect.gen(function* () {
      if (retiresNotes) yield* journal.retireNotes(goal.id)
      if (files.length > 0) yield* journal.addNote(goal.id, { text: "", files })
      const edited = yield* commit(goal.id, { _tag: "Edited", changes, busy })
      if (!isEnded(edited.after)) return edited
      return yield* refusal("The goal ended just before this edit. Start a new one with /goal.")
    }),
  )
  const lines = [
    announcement("edited", change.after),
    ...(retiresNotes
      ? ["The reviewer now gets this objective without your earlier messages."]
      : []),
    ...strayFlagWarnings(changes.objective ?? ""),
    ...warnings,
    ...(changes.checks === undefined ? [] : yield* missingProgramWarnings(change.after)),
  ]
  yield* sessions.showStatus(goal.sessionID, lines.join("\n"))
  yield* scheduler.poke(goalLoop(goal.directory))
  if (files.length > 0) {
    const id = messageID(goal.id, `files_${change.after.revision}`)
    yield* sessions.send(goal.sessionID, { id, text: render("goal/files", {}), files, quiet: true })
  }
  yield* react(change)
})

/**
 * Brings back the session's last cleared or superseded goal, paused. An unfinished goal is
 * superseded by it, and so is the one that another restore brings back.
 */
const restore = Effect.fn("restoreGoal")(function* (
  sessionID: string,
  unfinished: Goal | undefined,
) {
  const sessions = yield* Sessions
  const goalStore = yield* GoalStore
  const { owner } = yield* Scheduler

  const goals = yield* goalStore.history(sessionID)
  if (goals.some(isRelayed)) {
    return yield* refusal("This is a session of the bot's. Use /bot to retry its task.")
  }
  if (goals.some(({ parent }) => parent !== null)) {
    return yield* refusal("This session is a step of a job. Use /jobs resume to go on with it.")
  }
  const goal = goals.findLast(isRestorable)
  if (goal === undefined) return yield* refusal("This session has no cleared or superseded goal.")
  yield* requireSnapshots(goal)

  const { superseded, restored } = yield* atomically(
    Effect.gen(function* () {
      const ending = unfinished && (yield* commit(unfinished.id, { _tag: "Superseded" }))
      const ordinal = yield* goalStore.nextOrdinal(sessionID)
      const change = yield* commit(goal.id, { _tag: "Restored", ordinal })
      yield* commit(goal.id, { _tag: "Adopted", owner, previousDied: false })
      return { superseded: ending, restored: change }
    }),
  )
  if (superseded?.before.governsSession) yield* stopWork(sessionID)
  if (superseded !== undefined) yield* react(superseded)
  const lines = [
    announcement("restored", restored.after),
    ...(unfinished === undefined
      ? []
      : [`It replaces: ${preview(unfinished.objective, 60)}\n/goal restore brings that one back.`]),
    ...(yield* checkoutWarnings(goal)),
  ]
  yield* sessions.showStatus(sessionID, lines.join("\n"))
  yield* react(restored)
})

/** A new baseline would hide the work so far from the reviewer, and any change to a protected file. */
const requireSnapshots = Effect.fnUntraced(function* (goal: Goal) {
  const { directory } = yield* Sessions
  const name = `"${preview(goal.objective, 60)}"`
  if (goal.directory !== directory) {
    return yield* refusal(
      `${name} belongs to ${goal.directory}. Move the session back there first.`,
    )
  }
  if (goal.baseline === null && goal.protect.length === 0) return
  if (yield* hasSnapshots(goal)) return
  return yield* refusal(
    `${name} cannot be restored: its snapshots are gone, so its work could not be compared with ` +
      "where it began. They are kept for keepDays, and earlier releases kept none. Nothing was " +
      "changed, and your files are as they were. Start it again with /goal <objective>.",
  )
})

const hasSnapshots = Effect.fnUntraced(function* (goal: Goal) {
  const workspace = yield* Workspace
  if (goal.baseline !== null) return yield* Effect.isSuccess(workspace.snapshot(goal))
  // Outside git, only the protected files are recorded.
  return (yield* workspace.recorded).includes(goal.id)
})

/** With no goal to replace, words such as "retry" are an objective, unless there is a job. */
const refuseIfMeantForJob = Effect.fnUntraced(function* (reading: OtherReading) {
  const { host, directory } = yield* Sessions
  const jobs = yield* LocalJobStore.use(({ recent }) => recent(host, Number.MAX_SAFE_INTEGER))
  if (!jobs.some((job) => job.directory === directory && !hasEnded(job))) return
  const meant = reading.command.replace("/goal resume", "/jobs resume")
  return yield* bothReadings({ ...reading, command: meant.startsWith("/jobs") ? meant : "/jobs" })
})
