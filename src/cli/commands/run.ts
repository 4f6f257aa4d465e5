import { Cause, Effect, Option, Result, Schedule, Stream } from "effect"
import { Argument, Command, Flag } from "effect/cli"
import { parseGoalCommand } from "../../domain/goal/command.ts"
import { explain, stateOf } from "../../domain/goal/describe.ts"
import { type Flag as GoalFlag, FLAGS } from "../../domain/goal/flags.ts"
import { refusal } from "../../domain/Refusal.ts"
import { ModelName } from "../../domain/settings.ts"
import { quoted } from "../../domain/shellWords.ts"
import { count, money, preview } from "../../domain/text.ts"
import type { GoalView } from "../../rpc.ts"
import { EXIT, Exited } from "../exit.ts"
import { Host, HostError, ping } from "../Host.ts"
import { exitCodeOf, progressBetween } from "../progress.ts"
import { answer, remark } from "../output.ts"

/** Long enough for the service to restart, or the plugin to be loaded again. */
const OUTAGE = Schedule.spaced("2 seconds").pipe(Schedule.upTo({ times: 30 }))
const LAST_WORDS = "1 minute"
const TIME_TO_PAUSE = "10 seconds"

/** Passed on as text, for the one parser that `/goal` has. */
const goalFlag = ({
  name,
  takes,
  metavar = "",
  help = "",
}: GoalFlag): Flag.Flag<ReadonlyArray<string>> =>
  Flag.withDescription(
    takes === "nothing"
      ? Flag.Boolean(name).pipe(
          Flag.withDefault(false),
          Flag.map((isGiven) => (isGiven ? [`--${name}`] : [])),
        )
      : Flag.String(name).pipe(
          Flag.withMetavar(metavar),
          Flag.atLeast(0),
          Flag.map((values) => values.map((value) => `--${name}=${quoted(value)}`)),
        ),
    help,
  )

const parameters = {
  objective: Argument.String("objective").pipe(
    Argument.withDescription("What to achieve"),
    Argument.atLeast(1),
  ),
  flags: FLAGS.filter(({ help }) => help !== undefined).map(goalFlag),
  model: Flag.String("model").pipe(
    Flag.withDescription("The model that does the work, as provider/model"),
    Flag.withSchema(ModelName),
    Flag.optional,
  ),
}

/** Shows each change, and gives the goal once it has stopped going on by itself. */
const follow = Effect.fnUntraced(function* (directory: string, sessionID: string) {
  const host = yield* Host
  let shown: GoalView | undefined

  const look = Effect.gen(function* () {
    const goal = yield* Effect.retry(host.call(directory, "getGoal", { sessionID }), OUTAGE)
    if (goal === null) return yield* refusal("The goal is gone.")
    // Someone may have put another goal in its place, whose approval is not this one's.
    const own =
      shown === undefined || shown.id === goal.id
        ? goal
        : (yield* host.call(directory, "report", { goalID: shown.id })).goal
    yield* Effect.forEach(progressBetween(shown, own), remark)
    shown = own
    return own
  })

  let stopped = yield* look
  while (exitCodeOf(stopped) === undefined)
    stopped = yield* Effect.andThen(host.beforeNextLook, look)
  // The worker has a last word after its approval, and a script should not race with it.
  if (stopped.status !== "complete") return stopped
  yield* Effect.ignore(Effect.timeout(host.idle(sessionID), LAST_WORDS))
  // Only now has the claim's own request been counted, and the one after it.
  return yield* host.call(directory, "report", { goalID: stopped.id }).pipe(
    Effect.map(({ goal }) => goal),
    Effect.orElseSucceed(() => stopped),
  )
})

/** A job that is cancelled or fails must not leave its goal spending. */
const pause = (sessionID: string) =>
  Host.use((host) => host.goal(sessionID, "pause")).pipe(
    Effect.timeout(TIME_TO_PAUSE),
    Effect.match({
      onSuccess: () => `The goal is paused. Open it with: opencode -s ${sessionID}`,
      onFailure: ({ message }) =>
        `The goal could not be paused, and may still be spending: ${message}\nOpen it with: opencode -s ${sessionID}`,
    }),
    Effect.flatMap(remark),
  )

/** After any other failure the goal may have started all the same. */
const isRefusal = (error: unknown): boolean =>
  error instanceof HostError && error.reason === "refused"

const describeEnd = (goal: GoalView): string =>
  [
    `Goal ${stateOf(goal)}. ${explain(goal)}`.trimEnd(),
    `Spent ${money(goal.usage.cost)} on ${count(goal.usage.tokens, "token")} in ${count(goal.usage.turns, "turn")}.`,
    `Receipt: opencode-steward report ${goal.id.slice(0, 8)}`,
    `Session: opencode -s ${goal.sessionID}`,
  ].join("\n")

export const run = Command.make(
  "run",
  parameters,
  Effect.fnUntraced(function* ({ objective, flags, model }) {
    const host = yield* Host
    const directory = process.cwd()
    const text = [...flags.flat(), "--", ...objective].join(" ")
    const parsed = parseGoalCommand(text)
    if (Result.isFailure(parsed)) {
      yield* remark(parsed.failure.message)
      return yield* new Exited({ code: EXIT.usage })
    }

    // Without Steward, `/goal` would be the host's own, which runs no checks.
    yield* ping(directory)
    const title = preview(objective.join(" "), 60)
    const sessionID = yield* host.newSession(directory, title, Option.getOrUndefined(model))
    yield* Effect.forkScoped(Stream.runForEach(yield* host.activity(sessionID), remark))
    yield* Effect.onError(host.goal(sessionID, text), (cause) =>
      isRefusal(Cause.squash(cause)) ? Effect.void : pause(sessionID),
    )
    const goal = yield* Effect.onError(follow(directory, sessionID), () => pause(sessionID))
    yield* answer(goal, describeEnd(goal))
    const code = exitCodeOf(goal) ?? EXIT.error
    if (code !== EXIT.ok) return yield* new Exited({ code })
  }, Effect.scoped),
).pipe(Command.withDescription("Work on a goal, and exit with 0 only once it is approved"))
