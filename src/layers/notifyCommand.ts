import { Effect, Stream } from "effect"
import { ChildProcess } from "effect/process"
import type { Notice } from "../domain/notice.ts"
import { withoutTokens } from "./environment.ts"
import * as Node from "./node.ts"

const COMMAND_TIMEOUT = "30 seconds"
const KILL_GRACE = "2 seconds"

/** Gives the notice to the `notify` command, whose failure is only logged. */
export const runCommand = Effect.fnUntraced(
  function* ([program = "", ...args]: ReadonlyArray<string>, cwd: string, notice: Notice) {
    const child = yield* ChildProcess.make(program, args, {
      cwd,
      env: withoutTokens(process.env),
      extendEnv: true,
      stdin: Stream.encodeText(Stream.make(`${JSON.stringify(notice)}\n`)),
      stdout: "ignore",
      stderr: "ignore",
      forceKillAfter: KILL_GRACE,
    })
    const exitCode = yield* child.exitCode
    if (exitCode !== 0) yield* Effect.logWarning(`The notify command exited with ${exitCode}.`)
  },
  Effect.scoped,
  Effect.timeoutOrElse({
    duration: COMMAND_TIMEOUT,
    orElse: () => Effect.logWarning(`The notify command was stopped after ${COMMAND_TIMEOUT}.`),
  }),
  Effect.sandbox,
  Effect.catch((cause) => Effect.logWarning("The notify command failed", cause)),
  Effect.provide(Node.layer),
)
