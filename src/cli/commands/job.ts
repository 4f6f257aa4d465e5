import { Effect, Option } from "effect"
import { Argument, Command } from "effect/cli"
import type { Input } from "../../rpcMethods.ts"
import { call } from "../Host.ts"
import { withoutDeadline } from "../http.ts"
import { answer } from "../output.ts"
import { showDiff } from "../pager.ts"
import { forShell } from "../progress.ts"
import { askAround, projectRoot } from "../project.ts"

type Wish = Omit<Input<"steerJob">, "id">

const id = Argument.String("job").pipe(Argument.withDescription("The start of a job's id"))

/** A job is steered in the project that started it, which may be another folder of this checkout. */
const find = Effect.fnUntraced(function* (named: string | undefined) {
  return yield* askAround([yield* projectRoot, process.cwd()], (directory) =>
    call(directory, "findJob", named === undefined ? {} : { id: named }),
  )
})

const steer = Effect.fnUntraced(function* (named: string | undefined, wish: Wish) {
  const found = yield* find(named)
  // A landing takes as long as the checks do.
  const outcome = yield* withoutDeadline(
    call(found.directory, "steerJob", { id: found.id, ...wish }),
  )
  yield* answer(outcome, forShell(outcome.message, outcome))
})

const steering = (action: Exclude<Wish["action"], "back">, description: string) =>
  Command.make(action, { id: Argument.optional(id) }, (input) =>
    steer(Option.getOrUndefined(input.id), { action }),
  ).pipe(Command.withDescription(description))

const back = Command.make(
  "back",
  {
    id,
    step: Argument.Int("step").pipe(
      Argument.withDescription("The last step to keep, counted from 1. 0 is the job's start"),
    ),
  },
  (input) => steer(input.id, { action: "back", step: input.step }),
).pipe(Command.withDescription("Return a job to after one of its steps"))

const diff = Command.make(
  "diff",
  { id: Argument.optional(id) },
  Effect.fnUntraced(function* (input) {
    const found = yield* find(Option.getOrUndefined(input.id))
    yield* showDiff("job", yield* call(found.directory, "diffJob", { id: found.id }))
  }),
).pipe(Command.withDescription("Show what a job changed"))

export const job = Command.make("job").pipe(
  Command.withDescription("Steer a job, see what it changed, and land or discard it"),
  Command.withSubcommands([
    steering("pause", "Pause a job"),
    steering("resume", "Resume a job, or bring back one that was discarded"),
    diff,
    steering("land", "Put a job's finished steps on the branch that it came from"),
    steering("discard", "Remove a job's worktree and branch"),
    back,
  ]),
)
