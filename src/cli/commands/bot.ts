import { Effect, Schema } from "effect"
import { Argument, Command } from "effect/cli"
import { preview } from "../../domain/text.ts"
import { EXIT, Exited } from "../exit.ts"
import type { Output } from "../../rpcMethods.ts"
import { Host } from "../Host.ts"
import { answer } from "../output.ts"
import { projectRoot } from "../project.ts"

const tell = Effect.fnUntraced(function* (outcome: Output<"scan">, success: string) {
  yield* answer(outcome, outcome.problem ?? success)
  if (outcome.problem !== null) return yield* new Exited({ code: EXIT.error })
})

export const scan = Command.make(
  "scan",
  {},
  Effect.fnUntraced(function* () {
    const host = yield* Host
    yield* tell(yield* host.call(yield* projectRoot, "scan", {}), "Scanned.")
  }),
).pipe(Command.withDescription("Have the bot look for new issues and comments now"))

const steering = <const Action extends "pause" | "resume">(action: Action, success: string) =>
  Command.make(
    action,
    {},
    Effect.fnUntraced(function* () {
      const host = yield* Host
      yield* tell(yield* host.call(yield* projectRoot, "steerBot", { action }), success)
    }),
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
    const host = yield* Host
    const task = yield* host.call(yield* projectRoot, "steerTask", { ...input, action: "retry" })
    yield* answer(task, `Retrying #${task.issue}: ${preview(task.title, 60)}`)
  }),
).pipe(Command.withDescription("Retry a blocked task"))
