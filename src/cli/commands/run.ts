import { Cause, Effect, Option, Result } from "effect"
import { Argument, Command, Flag } from "effect/cli"
import { parseGoalCommand } from "../../domain/goal/command.ts"
import { type Flag as GoalFlag, FLAGS } from "../../domain/goal/flags.ts"
import { shortID } from "../../domain/localJob/LocalJob.ts"
import { ModelName } from "../../domain/settings.ts"
import { quoted } from "../../domain/shellWords.ts"
import { preview } from "../../domain/text.ts"
import { answer, EXIT, Exited, misused, remark } from "../output.ts"
import {
  describeEnd,
  followGoal,
  followJob,
  goalOf,
  jobOf,
  type Origin,
  showActivity,
} from "../follow.ts"
import { Host, HostError, ping } from "../Host.ts"
import { exitCodeOf } from "../progress.ts"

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
    Argument.withDescription("What to achieve. With --plan it may be left out"),
    Argument.atLeast(0),
  ),
  flags: FLAGS.filter(({ help }) => help !== undefined).map(goalFlag),
  model: Flag.String("model").pipe(
    Flag.withDescription("The model that does the work, as provider/model"),
    Flag.withSchema(ModelName),
    Flag.optional,
  ),
  detach: Flag.Boolean("detach").pipe(
    Flag.withDefault(false),
    Flag.withDescription("Print the id and return, while the work goes on"),
  ),
}

/** A run that is cancelled or fails must not leave its work spending. */
const pause = Effect.fnUntraced(function* (origin: Origin, kind: "goal" | "job") {
  const host = yield* Host
  const open = `Open it with: opencode -s ${origin.sessionID}`
  const pauseGoal = Effect.as(host.goal(origin.sessionID, "pause"), open)
  const pauseJob = Effect.gen(function* () {
    const job = yield* jobOf(origin)
    yield* host.call(job.directory, "steerJob", { id: job.id, action: "pause" })
    return `Continue it with: opencode-steward job resume ${shortID(job)}`
  })
  const pausing: typeof pauseJob = kind === "job" ? pauseJob : pauseGoal
  const lookUp = kind === "job" ? "Look for it with: opencode-steward status" : open
  yield* pausing.pipe(
    Effect.timeout(TIME_TO_PAUSE),
    Effect.match({
      onSuccess: (next) => `The ${kind} is paused. ${next}`,
      onFailure: ({ message }) =>
        `The ${kind} could not be paused, and may still be spending: ${message}\n${lookUp}`,
    }),
    Effect.flatMap(remark),
  )
})

/** After any other failure the work may have started all the same. */
const isRefusal = (error: unknown): boolean =>
  error instanceof HostError && error.reason === "refused"

export const run = Command.make(
  "run",
  parameters,
  Effect.fnUntraced(function* ({ objective, flags, model, detach }) {
    const host = yield* Host
    const directory = process.cwd()
    const text = [...flags.flat(), "--", ...objective].join(" ")
    const parsed = parseGoalCommand(text)
    if (Result.isFailure(parsed)) return yield* misused(parsed.failure.message)
    const job = parsed.success._tag === "job" ? parsed.success.request : undefined
    const kind = job === undefined ? "goal" : "job"

    // Without Steward, `/goal` would be the host's own, which runs no checks.
    yield* ping(directory)
    const title = preview(objective.join(" ") || (job?.plan ?? ""), 60)
    const sessionID = yield* host.newSession(directory, title, Option.getOrUndefined(model))
    const origin = { directory, sessionID }
    yield* Effect.forkScoped(showActivity(yield* host.activity(sessionID)))
    yield* Effect.onError(host.goal(sessionID, text), (cause) =>
      isRefusal(Cause.squash(cause)) ? Effect.void : pause(origin, kind),
    )
    const work = yield* Effect.gen(function* () {
      if (kind === "job") return yield* detach ? jobOf(origin) : followJob(origin)
      return yield* detach ? goalOf(origin) : followGoal(origin)
    }).pipe(Effect.onError(() => pause(origin, kind)))

    // Only detached work can still be going on.
    const code = exitCodeOf(work) ?? EXIT.ok
    const ending = yield* describeEnd(work)
    yield* answer(work, detach ? work.id : ending)
    if (code === EXIT.ok) return
    if (detach) yield* remark(ending)
    return yield* new Exited({ code })
  }, Effect.scoped),
).pipe(
  Command.withDescription("Work on a goal or a plan, and exit with 0 only once it is approved"),
)
