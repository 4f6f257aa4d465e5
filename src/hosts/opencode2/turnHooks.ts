import type { SessionIdle } from "@opencode/plugin/effect/session"
import { Effect, Fiber, Result, Stream } from "effect"
import { stateLine } from "../../domain/goal/describe.ts"
import {
  type Attachment,
  type BackgroundJob,
  isOwnMessage,
  type Spent,
} from "../../domain/session.ts"
import { onPersonWrote } from "../../programs/events.ts"
import { currentGoal } from "../../programs/goal/ledger.ts"
import { status } from "../../programs/goal/reports.ts"
import { endTurn, gated } from "../../programs/goal/turns.ts"
import { logged } from "../../programs/logged.ts"
import { GoalStore } from "../../services/store/goals.ts"
import {
  commandIn,
  explained,
  nameIfUntitled,
  runInPrompt,
  type TypedCommand,
} from "../commands.ts"
import type { Instance } from "./Instance.ts"

// The hooks with which a turn begins and ends, and what both do for `opencode run`.

interface Prompt {
  text: string
  files?: Array<Attachment>
}

const ANSWERED = "(A command that was answered without the model.)"

export const registerPromptHook = (instance: Instance) =>
  instance.ctx.session.hook("prompt", ({ sessionID, messageID, prompt }) =>
    isOwnMessage(messageID) ? Effect.void : instance.run(onPrompt(instance, sessionID, prompt)),
  )

const onPrompt = Effect.fnUntraced(function* (
  instance: Instance,
  sessionID: string,
  prompt: Prompt,
) {
  const place = yield* logged("Finding a session")(instance.lineage.of(sessionID))
  if (place?.rootID !== sessionID) return
  const typed = commandIn(prompt.text)
  if (typed !== undefined) return yield* runTyped(instance, sessionID, typed, prompt)
  yield* logged("Noting a message")(onPersonWrote(sessionID, prompt.text, prompt.files))
})

/** The prompt cannot be withdrawn, so it becomes the message that the command would have sent. */
const runTyped = Effect.fnUntraced(function* (
  instance: Instance,
  sessionID: string,
  typed: TypedCommand,
  prompt: Prompt,
) {
  const { sent, outcome } = yield* runInPrompt(sessionID, typed, prompt.files ?? [])
  if (sent.length > 0) {
    instance.feed.headless.add(sessionID)
    prompt.text = sent.map((message) => message.text).join("\n\n")
    prompt.files = sent.flatMap((message) => message.files ?? [])
    return
  }
  const reply =
    Result.getOrElse(outcome, (error) => error.message) ??
    (yield* Effect.catch(explained(status(sessionID)), ({ message }) => Effect.succeed(message)))
  // Failing the next request would take a running turn down with it.
  if (instance.running.has(sessionID)) return yield* Effect.die(new Error(reply))
  instance.replies.set(sessionID, reply)
  yield* logged("Setting the title")(nameIfUntitled(sessionID, prompt.text))
  prompt.text = ANSWERED
  prompt.files = []
})

export const registerIdleHook = (instance: Instance) =>
  instance.ctx.session.hook("experimental.idle", (idle) =>
    instance.feed.withLastStep(idle.sessionID, (lastStep) =>
      logged("Ending a turn")(onIdle(instance, idle, lastStep)).pipe(
        Effect.andThen(failRunIfPaused(instance, idle.sessionID)),
        instance.run,
      ),
    ),
  )

const onIdle = Effect.fnUntraced(function* (
  instance: Instance,
  idle: SessionIdle,
  lastStep: Spent | undefined,
) {
  const { sessionID } = idle
  const turnEnd = gated(sessionID, endTurn(sessionID, jobsOf(instance, idle), lastStep))
  if (!instance.feed.headless.has(sessionID)) return yield* turnEnd

  // `opencode run` would exit now, and with `--standalone` take the background work with it.
  const input = yield* Effect.forkChild(nextInput(instance, sessionID), { startImmediately: true })
  yield* turnEnd.pipe(
    Effect.andThen(Effect.when(Fiber.join(input), awaitsBackground(sessionID))),
    Effect.ensuring(Fiber.interrupt(input)),
  )
})

/** The feed leaves this event out, since hearing it would slow every turn of every session. */
const nextInput = ({ ctx }: Instance, sessionID: string) =>
  ctx.event.subscribe({ types: ["session.inbox.enqueued"] }).pipe(
    Stream.filter((it) => it.type === "session.inbox.enqueued" && it.data.sessionID === sessionID),
    Stream.runHead,
  )

const awaitsBackground = (sessionID: string) =>
  GoalStore.use((goals) =>
    Effect.map(goals.current(sessionID), (goal) => goal?.reason === "background"),
  )

/** A descendant's jobs wake the descendant, so only the session's own are worth waiting for. */
const jobsOf = ({ shells }: Instance, idle: SessionIdle): ReadonlyArray<BackgroundJob> =>
  idle.background
    .filter((job) => job.sessionID === idle.sessionID)
    .flatMap((job): ReadonlyArray<BackgroundJob> => {
      if (job.kind === "subagent") return [{ kind: "subagent" }]
      if (job.kind !== "shell") return []
      return [{ kind: "shell", startedAt: shells.get(job.shellID)?.startedAt ?? 0 }]
    })

/** `opencode run` exits 0 if it is still drawing earlier events when the session goes idle. */
const TIME_TO_CATCH_UP = "1 second"

/** `opencode run` shows no status line, so a paused goal's reason becomes the run's error. */
export const failRunIfPaused = Effect.fnUntraced(function* ({ feed }: Instance, sessionID: string) {
  if (!feed.headless.has(sessionID)) return
  const goal = yield* logged("Reading the goal")(currentGoal(sessionID))
  if (goal?.status !== "paused" || !goal.governsSession) return
  yield* Effect.sleep(TIME_TO_CATCH_UP)
  return yield* Effect.die(new Error(stateLine(goal)))
})
