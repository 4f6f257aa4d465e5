import { Clock, Effect } from "effect"
import { awaitsAlarm } from "../../domain/alarm/rules.ts"
import { callIdentity, OWN_TOOLS, treeMark } from "../../domain/goal/progress.ts"
import {
  allowsRequests,
  canSwitchBranch,
  needsLastReview,
  onlyRepeatedItself,
} from "../../domain/goal/workRules.ts"
import { showsLiveGoal, stateLine } from "../../domain/goal/describe.ts"
import {
  type Goal,
  isClaimDue,
  isEnded,
  isLive,
  isRunning,
  type Claim,
  type PauseReason,
} from "../../domain/goal/Goal.ts"
import type { GoalEvent } from "../../domain/goal/GoalEvent.ts"
import { stallNotice } from "../../domain/notice.ts"
import { refusal } from "../../domain/Refusal.ts"
import {
  type Attachment,
  type BackgroundJob,
  PLAN_AGENT,
  type Spent,
  type ToolCall,
} from "../../domain/session.ts"
import { clipMiddle } from "../../domain/text.ts"
import { Notifier } from "../../services/Notifier.ts"
import { Prompts } from "../../services/Prompts.ts"
import { Scheduler } from "../../services/Scheduler.ts"
import { Sessions } from "../../services/Sessions.ts"
import { atomically, Database } from "../../services/store/Database.ts"
import { AlarmStore } from "../../services/store/alarms.ts"
import { GoalStore, Journal } from "../../services/store/goals.ts"
import { Workspace } from "../../services/Workspace.ts"
import { logged } from "../logged.ts"
import { charge, commit, currentGoal, dispatch, followBranch, react } from "./ledger.ts"
import { briefFor } from "./messages.ts"
import { currentTree } from "./work.ts"

// Each is loaded by its first use, since most sessions never have a goal.
const loadGate = Effect.promise(() => import("./gate.ts"))
const loadStart = Effect.promise(() => import("./start.ts"))

export const judgeClaim = (goal: Goal, claim: Claim) =>
  Effect.flatMap(loadGate, (gate) => gate.judgeClaim(goal, claim))

/** Starts the first queued goal if the current one is complete. */
export const startNext = (sessionID: string, heldBy?: PauseReason) =>
  Effect.flatMap(loadStart, ({ steering, advanceQueue }) =>
    steering(sessionID, advanceQueue(sessionID, heldBy)),
  )

/** In git the diff shows what was written; outside it, only the call does. */
const CALL_INPUT_LENGTH = { inGit: 1000, outside: 40_000 }
const CALL_OUTPUT_LENGTH = 2000
const UNRECORDED = "The turn was stopped, because the goal could not be saved. See steward.log."
const UNREADABLE =
  "The turn was stopped, because this session's goal cannot be read and so has no brakes. See steward.log. To chat here anyway, take the goal's mark off the session's title."

export interface Request {
  readonly rootID: string
  readonly fromRoot: boolean
  readonly agent: string
  /** Whether the newest message to the model is Steward's own. */
  readonly ownMessage: boolean
}

export interface Authorization {
  readonly allowed: boolean
  /** Text for the system prompt. */
  readonly brief: string | undefined
}

/** Every model request of a session and its subagents passes here, so the brakes are exact. */
export const authorizeRequest = Effect.fnUntraced(function* (request: Request) {
  const goalStore = yield* GoalStore
  const { rootID } = request
  const goal = yield* logged("Reading the goal")(goalStore.current(rootID))
  if (goal === undefined) return yield* authorizeWithoutRow(rootID)
  const decided = yield* logged("Authorizing a request")(authorize(goal, request))
  if (decided !== undefined) return decided
  // A goal that cannot be written cannot be braked. Ordinary chat needs no brake.
  if (goal.governsSession) yield* Sessions.use(({ showStatus }) => showStatus(rootID, UNRECORDED))
  yield* explainStall(rootID)
  return { allowed: !goal.governsSession, brief: undefined } satisfies Authorization
})

/** If the row cannot be read, the session's title still says whether it has a goal. */
const authorizeWithoutRow = Effect.fnUntraced(function* (rootID: string) {
  const goalStore = yield* GoalStore
  const sessions = yield* Sessions
  const unreadable = yield* logged("Reading the goal")(goalStore.unreadable(rootID))
  const hasGoal =
    unreadable?.length !== 0 && showsLiveGoal((yield* sessions.get(rootID)).title ?? "")
  if (hasGoal) yield* sessions.showStatus(rootID, UNREADABLE)
  return { allowed: !hasGoal, brief: undefined } satisfies Authorization
})

const authorize = Effect.fnUntraced(function* (stored: Goal, request: Request) {
  const { fromRoot, ownMessage } = request
  const { owner, isAlive } = yield* Scheduler
  // Whoever makes the session's requests drives its goal, even from a subagent's other project.
  const previousDied = !(yield* isAlive(stored.owner))
  const owned = yield* dispatch(stored, { _tag: "Adopted", owner, previousDied })
  const planMode = fromRoot && request.agent === PLAN_AGENT
  const placed = yield* followBranch(owned, fromRoot ? "before-step" : "other")
  const goal = yield* dispatch(placed, { _tag: "Requesting", fromRoot, planMode, ownMessage })
  // The brief outlives the goal until its turn ends, or the closing request would miss the cache.
  const briefed = fromRoot && (goal.governsSession || isLive(goal))
  const allowed = allowsRequests(goal)
  return { allowed, brief: briefed ? yield* briefFor(goal) : undefined } satisfies Authorization
})

/** Every tool call of a session and its subagents passes here first. A refusal stops it. */
export const beforeToolCall = Effect.fnUntraced(function* (
  rootID: string,
  call: Pick<ToolCall, "tool" | "input">,
) {
  const look = Effect.flatMap(currentGoal(rootID), (goal) =>
    goal ? followBranch(goal, canSwitchBranch(call) ? "before-switch" : "other") : Effect.undefined,
  )
  // If the store fails, the next model request is stopped.
  const goal = yield* logged("Looking at the branch")(look)
  if (goal?.reason === "moved" && goal.governsSession) return yield* refusal(stateLine(goal))
})

/** Elsewhere a worker would be outside its goal's evidence, and perhaps its brakes and guards. */
export const authorizeMove = Effect.fnUntraced(function* (rootID: string, destination: string) {
  const goal = yield* currentGoal(rootID)
  if (goal === undefined || destination === goal.directory) return
  if (isEnded(goal) && goal.parent === null) return
  return yield* refusal(`This session's goal is judged in ${goal.directory}, so work there.`)
})

/** A session's claims and turn ends take turns. */
export const gated = <A, E, R>(sessionID: string, job: Effect.Effect<A, E, R>) =>
  Scheduler.use((scheduler) => scheduler.exclusively(`gate ${sessionID}`, job))

/**
 * The model has stopped: continue, wait, review or pause. Run it `gated`. `lastStep` is usage that
 * the host has held back, so that one write serves for it and for the turn's end.
 */
export const endTurn = Effect.fnUntraced(
  function* (sessionID: string, background: ReadonlyArray<BackgroundJob>, lastStep?: Spent) {
    const alarmStore = yield* AlarmStore
    const current = yield* currentGoal(sessionID)
    if (current === undefined) return
    const found = onlyRepeatedItself(current) ? yield* creditNewFiles(current, lastStep) : current
    const alarms = yield* alarmStore.open(sessionID)
    const now = yield* Clock.currentTimeMillis
    const ended = (goal: Goal): GoalEvent => ({
      _tag: "TurnEnded",
      background,
      awaitsAlarm: awaitsAlarm(goal, alarms, now),
    })
    let goal =
      lastStep && found.governsSession
        ? (yield* Effect.tap(charge(found, lastStep, [ended]), react)).after
        : yield* dispatch(found, ended(found))
    if (needsLastReview(goal)) {
      const { render } = yield* Prompts
      const judged = yield* judgeClaim(goal, {
        kind: "complete",
        text: render("review/stalled", {}),
      })
      goal = isRunning(judged.goal) ? judged.goal : yield* dispatch(judged.goal, ended(found))
    }
    if (goal.status === "complete") yield* startNext(sessionID)
  },
  (turn, sessionID) => Effect.onError(turn, () => explainStall(sessionID)),
)

/** A script that converts one more batch each time is the same call, and is progress all the same. */
const creditNewFiles = Effect.fnUntraced(function* (known: Goal, lastStep: Spent | undefined) {
  const journal = yield* Journal
  const goal = lastStep ? (yield* charge(known, lastStep)).after : known
  const tree = yield* logged("Looking for progress")(currentTree(goal))
  if (!tree || !(yield* journal.markSeen(goal.id, treeMark(tree)))) return goal
  // Files are not looked at after a turn with progress, so these may be as that turn left them.
  const isThisTurns = goal.turn.effort === "rewrote" || goal.counters.stalls > 0
  return isThisTurns && tree !== goal.baseline
    ? yield* dispatch(goal, { _tag: "FilesChanged" })
    : goal
})

/** Judges a claim whose wait for the reviewer's provider is over. Run it `gated`. */
export const judgePendingClaim = Effect.fnUntraced(function* (sessionID: string) {
  const goal = yield* currentGoal(sessionID)
  if (!goal?.pendingClaim || !isClaimDue(goal)) return
  const judged = yield* judgeClaim(goal, goal.pendingClaim)
  if (!isRunning(judged.goal)) yield* endTurn(sessionID, [])
})

/** What the person writes amends the objective, and frees the session from a pause's hold. */
export const notePersonWrote = Effect.fnUntraced(function* (
  sessionID: string,
  text: string,
  attachments: ReadonlyArray<Attachment>,
) {
  const journal = yield* Journal
  const goal = yield* currentGoal(sessionID)
  if (goal === undefined) return
  if (isEnded(goal)) return yield* Effect.asVoid(dispatch(goal, { _tag: "PersonWrote" }))
  const files = yield* forReviewer(sessionID, attachments)
  // Words tell a message's note from a command's, which an edit leaves in place.
  const note = { text: text || attachments.map(({ name }) => name ?? "(a file)").join(", "), files }
  const change = yield* atomically(
    Effect.andThen(journal.addNote(goal.id, note), commit(goal.id, { _tag: "PersonWrote" })),
  )
  yield* react(change)
})

/** Only copies: a folder or a range of lines could be gone by the review, and would fail it. */
const forReviewer = Effect.fnUntraced(function* (
  sessionID: string,
  attachments: ReadonlyArray<Attachment>,
) {
  const { freeze } = yield* Workspace
  const { showStatus } = yield* Sessions
  const frozen = yield* Effect.forEach(attachments, (attachment) =>
    Effect.catch(freeze(attachment), ({ message }) =>
      Effect.as(showStatus(sessionID, `${message} The reviewer will not see it.`), attachment),
    ),
  )
  return frozen.filter(({ uri }) => uri.startsWith("data:"))
})

export const noteToolCall = Effect.fnUntraced(function* (rootID: string, call: ToolCall) {
  if (OWN_TOOLS.has(call.tool)) return
  const goal = yield* currentGoal(rootID)
  if (goal === undefined || isEnded(goal)) return
  yield* record(goal, call)
})

const record = Effect.fnUntraced(function* (goal: Goal, call: ToolCall) {
  const journal = yield* Journal
  const inputLength = goal.baseline === null ? CALL_INPUT_LENGTH.outside : CALL_INPUT_LENGTH.inGit
  yield* journal.addCall(goal.id, {
    tool: call.tool,
    input: clipMiddle(JSON.stringify(call.input ?? null), inputLength),
    output: clipMiddle(call.output, CALL_OUTPUT_LENGTH),
    failed: call.failed,
  })
  // A call that failed before and succeeds now is new.
  // Outside git, so is one with a new result: nothing else shows that it did more work.
  const result = goal.baseline === null ? ` ${call.output}` : ""
  const novel = yield* journal.markSeen(goal.id, `${call.failed} ${callIdentity(call)}${result}`)
  yield* commit(goal.id, { _tag: "Called", novel, failed: call.failed })
}, atomically)

/** Says why a goal stands still, if the store's trouble is the reason. Its own row cannot. */
export const explainStall = Effect.fnUntraced(
  function* (sessionID: string) {
    const database = yield* Database
    const goalStore = yield* GoalStore
    const problem = yield* database.problem
    if (problem === undefined) return
    const goal = yield* goalStore.current(sessionID)
    if (goal === undefined || !(isRunning(goal) || goal.governsSession)) return
    if (!(yield* database.isUntold(`stall ${goal.id} ${goal.revision}`))) return
    const notice = stallNotice(goal, problem, yield* Clock.currentTimeMillis)
    yield* Notifier.use(({ notify }) => notify(notice))
    yield* Sessions.use(({ showStatus }) => showStatus(sessionID, notice.message))
  },
  (effect) => Effect.ignore(effect),
)
