import { Effect, Option } from "effect"
import { Argument, Command } from "effect/cli"
import { call } from "../Host.ts"
import { answer } from "../output.ts"
import { showDiff } from "../pager.ts"
import { askAround, projectRoot } from "../project.ts"

type Action = "pause" | "resume" | "clear" | "undo"

const id = Argument.String("goal").pipe(
  Argument.withDescription("The start of a goal's id, or a session's id"),
  Argument.optional,
)

/** A goal is steered in its own project, which may be another than this one. */
const find = Effect.fnUntraced(function* (named: Option.Option<string>, action: Action | "diff") {
  const wanted = Option.match(named, {
    onNone: () => (action === "diff" || action === "undo" ? {} : { to: action }),
    onSome: (name) => (name.startsWith("ses_") ? { sessionID: name } : { goalID: name }),
  })
  return yield* askAround([process.cwd(), yield* projectRoot], (directory) =>
    call(directory, "findGoal", wanted),
  )
})

const steering = (action: Action, description: string) =>
  Command.make(
    action,
    { id },
    Effect.fnUntraced(function* (input) {
      const found = yield* find(input.id, action)
      const outcome = yield* call(found.directory, "steerGoal", { goalID: found.id, action })
      yield* answer(outcome, outcome.message)
    }),
  ).pipe(Command.withDescription(description))

const diff = Command.make(
  "diff",
  { id },
  Effect.fnUntraced(function* (input) {
    const found = yield* find(input.id, "diff")
    yield* showDiff("goal", yield* call(found.directory, "diffGoal", { goalID: found.id }))
  }),
).pipe(Command.withDescription("Show what a goal changed, by default the newest"))

export const goal = Command.make("goal").pipe(
  Command.withDescription("Steer a goal, see what it changed, or take that back"),
  Command.withSubcommands([
    steering("pause", "Pause a goal, by default the only unfinished one"),
    steering("resume", "Resume a goal, by default the only unfinished one"),
    steering(
      "clear",
      "End a goal and its queue, by default the only unfinished one. Or drop a queued goal",
    ),
    diff,
    steering("undo", "Take back what a goal changed, by default the newest. Again to undo that"),
  ]),
)
