import { Boolean as Bool, Effect, Latch } from "effect"
import { isOwnMessage } from "../../src/domain/session.ts"
import { BOT_TOOLS } from "../../src/hosts/botGuards.ts"
import { TOOLS } from "../../src/hosts/tools.ts"
import { isSilenced } from "../../src/programs/bot/worker.ts"
import { authorizeRequest, endTurn, gated, noteToolCall } from "../../src/programs/goal/turns.ts"
import { isRetired } from "../../src/programs/localJob/worker.ts"
import { logged } from "../../src/programs/logged.ts"
import type { Instance } from "./instance.ts"
import type { Process } from "./Process.ts"
import type { Session } from "./Session.ts"
import { type Action, nextAction, STOP } from "./worker.ts"

const SPEND = { tokens: 100, cachedTokens: 0, cost: 0 }
const OUTAGE = { message: "503 Unavailable.", passing: true }

/** A session's run from waking to idle, calling the plugin's hooks where OpenCode calls them. */
export const execute = Effect.fnUntraced(function* (
  process: Process,
  instance: Instance,
  session: Session,
) {
  const { faults } = process.world
  const sessionID = session.id
  const idleHook = Effect.suspend(() => {
    const turnEnd = endTurn(sessionID, [], instance.feed.take(sessionID))
    return instance.run(logged("Ending a turn")(gated(sessionID, turnEnd)))
  })

  session.failure = undefined
  instance.feed.emit({ _tag: "Started", sessionID })
  while (session.inbox.length > 0) {
    let outcome = yield* step(process, instance, session)
    while (outcome === "called") outcome = yield* step(process, instance, session)
    if (outcome === "cut short") {
      session.cutShortAt = session.transcript.length
      return
    }
    if (session.inbox.length > 0 || faults.strikes("lost event", "the idle hook")) continue
    yield* idleHook
    if (faults.strikes("duplicate event", "the idle hook")) yield* idleHook
  }
  instance.feed.emit({ _tag: "Finished", sessionID })
})

/** One model request, with the tool call that it asks for. */
const step = Effect.fnUntraced(function* (process: Process, instance: Instance, session: Session) {
  const { world } = process
  const { dice, faults, judge, timeline } = world
  const sessionID = session.id
  session.transcript.push(...session.inbox.splice(0))
  const newest = session.transcript.findLast(({ kind }) => kind === "message" || kind === "prompt")
  const request = { rootID: sessionID, fromRoot: true, agent: "build" }

  const hold = judge.holdOn(sessionID)
  const isOver = Effect.zipWith(isRetired(sessionID), isSilenced(sessionID), Bool.or)
  if (yield* instance.run(logged("Guiding a worker")(isOver))) return "cut short"
  const clearance = yield* instance.run(
    logged("Applying the goal")(
      authorizeRequest({ ...request, ownMessage: isOwnMessage(newest?.id) }),
    ),
  )
  if (clearance?.allowed === false) {
    world.note(`a request of ${sessionID} is withheld`)
    return "cut short"
  }
  judge.spent(sessionID, "the worker", hold)
  const refusal = world.subscription.refuseWorker()
  const action = yield* process.write(`a model request of ${sessionID}`, () =>
    Effect.sync(() => (refusal ? STOP : nextAction(world, session, clearance?.brief))),
  )
  if (refusal === undefined) yield* Effect.sleep(dice.between(...world.thinks))
  if (refusal !== undefined || faults.strikes("provider outage", sessionID)) {
    const failure = refusal ?? { ...OUTAGE, resetsAt: timeline.now + 5000 }
    session.failure = failure
    instance.feed.emit({ _tag: "Failed", sessionID, failure })
    return "cut short"
  }

  const result = yield* perform(process, instance, session, action)
  world.note(`${sessionID}: ${JSON.stringify(action)} -> ${result.split("\n", 1)[0]}`)
  session.transcript.push({ kind: "step", text: action.tool }, { kind: "tool", text: result })
  // A step is stored a moment before its event is out.
  process.crashPoint("after a model step")
  if (process.isDead) return yield* Effect.never
  const { emit, hold: holdBack } = instance.feed
  const report = action.tool === "none" && world.schedule.holdsLastStep ? holdBack : emit
  report({
    _tag: "Spent",
    sessionID,
    key: world.newName("event"),
    spend: SPEND,
    workerStep: true,
    changedFiles: action.tool === "write",
  })
  return action.tool === "none" ? "stopped" : "called"
})

const perform = Effect.fnUntraced(function* (
  process: Process,
  { feed, run }: Instance,
  { id: sessionID, directory }: Session,
  { tool, input }: Action,
) {
  const { world, host } = process
  if (tool === "none") return ""
  const own = [...TOOLS, ...BOT_TOOLS].find(({ name }) => name === tool)
  if (own !== undefined) {
    const result = yield* run(own.run(input as never, { sessionID, rootID: sessionID })).pipe(
      Effect.catch(({ message }) => Effect.succeed(`Error: ${message}`)),
    )
    world.judge.toolAnswered({ tool, input }, result)
    return result
  }

  if (tool === "write") world.files.write(directory, String(input["wish"]))
  else {
    const id = world.newName("request")
    const answer = Latch.makeUnsafe()
    host.requests.add(answer)
    feed.emit({ _tag: "Asked", sessionID, id, kind: "permission" })
    yield* Effect.ensuring(
      answer.await,
      Effect.sync(() => host.requests.delete(answer)),
    )
    feed.emit({ _tag: "Answered", sessionID, id, refused: false })
  }
  const call = { tool, input: world.newName("call"), output: "", failed: false }
  yield* run(logged("Recording a tool call")(noteToolCall(sessionID, call)))
  return "Done."
})
