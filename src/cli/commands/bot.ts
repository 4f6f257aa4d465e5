import { Effect, Schema } from "effect"
import { Argument, Command } from "effect/cli"
import { count, preview } from "../../domain/text.ts"
import type { Output } from "../../rpcMethods.ts"
import { answer, EXIT, Exited } from "../output.ts"
import { callHere } from "../project.ts"

const tell = Effect.fnUntraced(function* (outcome: Output<"scan">, success: string) {
  yield* answer(outcome, outcome.problem ?? success)
  if (outcome.problem !== null) return yield* new Exited({ code: EXIT.error })
})

export const scan = Command.make("scan", {}, () =>
  Effect.flatMap(callHere("scan", {}), (outcome) => tell(outcome, "Scanned.")),
).pipe(Command.withDescription("Have the bot look for new issues and comments now"))

const steering = <const Action extends "pause" | "resume">(action: Action, success: string) =>
  Command.make(action, {}, () =>
    Effect.flatMap(callHere("steerBot", { action }), (outcome) => tell(outcome, success)),
  )

export const pause = steering("pause", "Scans are paused. Work under way goes on.").pipe(
  Command.withDescription("Pause the bot's scans"),
)

export const resume = steering("resume", "Scans are on.").pipe(
  Command.withDescription("Resume the bot's scans, and accept its config as it stands"),
)

const issue = Argument.String("issue").pipe(
  Argument.withDescription("The issue's number"),
  Argument.withSchema(
    Schema.String.check(Schema.isPattern(/^#?[1-9]\d{0,9}$/, { expected: "a number like 12" })),
  ),
  Argument.map((text) => Number(text.replace("#", ""))),
)

export const retry = Command.make(
  "retry",
  { issue },
  Effect.fnUntraced(function* (input) {
    const task = yield* callHere("steerTask", { ...input, action: "retry" })
    yield* answer(task, `Retrying #${task.issue}: ${preview(task.title, 60)}`)
  }),
).pipe(Command.withDescription("Retry a blocked task"))

const describeMove = ({ moved, left }: Output<"moveQueue">): string =>
  [
    moved.length === 0
      ? "No task to move."
      : `Moved ${count(moved.length, "task")} into PostgreSQL.`,
    ...left.map((key) => `${key} stays in SQLite: PostgreSQL has another task for that issue.`),
  ].join("\n")

export const moveQueue = Command.make(
  "move-queue",
  {},
  Effect.fnUntraced(function* () {
    const report = yield* callHere("moveQueue", {})
    yield* answer(report, describeMove(report))
    if (report.left.length > 0) return yield* new Exited({ code: EXIT.error })
  }),
).pipe(Command.withDescription("Move this machine's tasks from SQLite into PostgreSQL"))
