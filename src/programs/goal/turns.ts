import { Clock, Effect } from "effect"
import { awaitsAlarm } from "../../domain/alarm/rules.ts"
import { type Goal, isEnded, isLive, isRunning } from "../../domain/goal/Goal.ts"
import { callIdentity, OWN_TOOLS } from "../../domain/goal/progress.ts"
import { allowsRequests, needsLastReview } from "../../domain/goal/workRules.ts"
import {
  type Attachment,
  type BackgroundJob,
  PLAN_AGENT,
  type ToolCall,
} from "../../domain/session.ts"
import { clipMiddle } from "../../domain/text.ts"
import { Prompts } from "../../services/Prompts.ts"
import { Scheduler } from "../../services/Scheduler.ts"
import { Sessions } from "../../services/Sessions.ts"
import { Store } from "../../services/Store.ts"
import { Workspace } from "../../services/Workspace.ts"
import { logged } from "../logged.ts"
import { judgeClaim } from "./gate.ts"
import { commit, currentGoal, dispatch, react } from "./ledger.ts"
import { briefFor } from "./messages.ts"
import { startNext } from "./start.ts"

/** In git the diff shows what was written; outside it, only the call does. */
const CALL_INPUT_LENGTH = { inGit: 1000, outside: 40_000 }
const CALL_OUTPUT_LENGTH = 2000
const UNRECORDED = "The turn was stopped, because the goal could not be saved. See steward.log."

export interface Request {
  readonly rootID: string
  readonly fromRoot: boolean
  readonly agent: string
  /** Whether the newest message to the model is Steward's own. */
  readonly ownMessage: boolean
}

export interface Clearance {
  readonly allowed: boolean
  /** Text for the system prompt. */
  readonly brief: string | undefined
}

/** Every model request of a session and its subagents passes here, so the brakes are exact. */
export const clearRequest = Effect.fnUntraced(function* (request: Request) {
  const { goals } = yield* Store
  const goal = yield* goals.current(request.rootID)
  if (goal === undefined) return { allowed: true, brief: undefined } satisfies Clearance
  const clearance = yield* logged("Clearing a request")(clear(goal, request))
  if (clearance !== undefined) return clearance
  // A goal that cannot be written cannot be braked. Ordinary chat needs no brake.
  if (goal.engaged) yield* Sessions.use(({ showStatus }) => showStatus(goal.sessionID, UNRECORDED))
  return { allowed: !goal.engaged, brief: undefined } satisfies Clearance
})

const clear = Effect.fnUntraced(function* (stored: Goal, request: Request) {
  const { fromRoot, ownMessage } = request
  const { owner, isAlive } = yield* Scheduler
  // Whoever makes the session's requests drives its goal, even from a subagent's other project.
  const previousDied = !(yield* isAlive(stored.owner))
  const owned = yield* dispatch(stored, { _tag: "Adopted", owner, previousDied })
  const planMode = fromRoot && request.agent === PLAN_AGENT
  const goal = yield* dispatch(owned, { _tag: "Requesting", fromRoot, planMode, ownMessage })
  // The brief outlives the goal until its turn ends, or the closing request would miss the cache.
  const briefed = fromRoot && (goal.engaged || isLive(goal))
  const allowed = allowsRequests(goal)
  return { allowed, brief: briefed ? yield* briefFor(goal) : undefined } satisfies Clearance
})

/** A session's claims and turn ends take turns. */
export const gated = <A, E, R>(sessionID: string, job: Effect.Effect<A, E, R>) =>
  Scheduler.use((scheduler) => scheduler.exclusively(`gate ${sessionID}`, job))

/** The model has stopped: continue, wait, review or pause. Run it `gated`. */
export const endTurn = Effect.fnUntraced(function* (
  sessionID: string,
  background: ReadonlyArray<BackgroundJob>,
) {
  const store = yield* Store
  const found = yield* currentGoal(sessionID)
  if (found === undefined) return
  const alarms = yield* store.alarms.open(sessionID)
  const now = yield* Clock.currentTimeMillis
  const ended = {
    _tag: "TurnEnded",
    background,
    awaitsAlarm: awaitsAlarm(found, alarms, now),
  } as const
  let goal = yield* dispatch(found, ended)
  if (needsLastReview(goal)) {
    const { render } = yield* Prompts
    const judged = yield* judgeClaim(goal, { kind: "complete", text: render("review/stalled", {}) })
    goal = isRunning(judged.goal) ? judged.goal : yield* dispatch(judged.goal, ended)
  }
  if (goal.status === "complete") yield* startNext(sessionID)
})

/** What the person writes amends the objective, and frees the session from a pause's hold. */
export const notePersonWrote = Effect.fnUntraced(function* (
  sessionID: string,
  text: string,
  attachments: ReadonlyArray<Attachment>,
) {
  const store = yield* Store
  const goal = yield* currentGoal(sessionID)
  if (goal === undefined) return
  if (isEnded(goal)) return yield* Effect.asVoid(dispatch(goal, { _tag: "PersonWrote" }))
  const files = yield* forReviewer(sessionID, attachments)
  // Words tell a message's note from a command's, which an edit leaves in place.
  const note = { text: text || attachments.map(({ name }) => name ?? "(a file)").join(", "), files }
  const change = yield* store.transaction(
    Effect.andThen(store.journal.addNote(goal.id, note), commit(goal.id, { _tag: "PersonWrote" })),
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
  const store = yield* Store
  if (OWN_TOOLS.has(call.tool)) return
  const goal = yield* currentGoal(rootID)
  if (goal === undefined || isEnded(goal)) return
  yield* store.transaction(record(goal, call))
})

const record = Effect.fnUntraced(function* (goal: Goal, call: ToolCall) {
  const { journal } = yield* Store
  const inputLength = goal.baseline === null ? CALL_INPUT_LENGTH.outside : CALL_INPUT_LENGTH.inGit
  yield* journal.addCall(goal.id, {
    tool: call.tool,
    input: clipMiddle(JSON.stringify(call.input ?? null), inputLength),
    output: clipMiddle(call.output, CALL_OUTPUT_LENGTH),
    failed: call.failed,
  })
  // A call that failed before and succeeds now is new.
  const novel = yield* journal.markSeen(goal.id, `${call.failed} ${callIdentity(call)}`)
  yield* commit(goal.id, { _tag: "Called", novel, failed: call.failed })
})
