import { Effect, Fiber, Option, Result, Stream } from "effect"
import { ChildProcess, type ChildProcessSpawner } from "effect/process"
import type { CommandResult } from "../domain/review/Review.ts"
import { withGap } from "../domain/text.ts"
import type { Shell } from "./workerShells.ts"

const HEAD_LENGTH = 2000
const TAIL_LENGTH = 6000
const KILL_GRACE = "2 seconds"
/** A process that left the group can keep the pipes open for ever. */
const DRAIN_GRACE = "1 second"

/**
 * Starts a watcher that kills a process group once its own input closes. Only this process holds
 * that pipe, so the group cannot outlive it, even after kill -9.
 */
const tether = (group: number) =>
  ChildProcess.make("/bin/sh", ["-c", `read -r _; kill -s KILL -- -${group}`], {
    stdin: "pipe",
    stdout: "ignore",
    stderr: "ignore",
  })

/** Keeps both ends of a stream of text in constant memory. */
class Ends {
  private head = ""
  private tail = ""
  private length = 0

  add(text: string): void {
    const room = HEAD_LENGTH - this.head.length
    this.head += text.slice(0, room)
    this.tail = (this.tail + text.slice(room)).slice(-TAIL_LENGTH)
    this.length += text.length
  }

  toString(): string {
    const omitted = this.length - this.head.length - this.tail.length
    return omitted === 0 ? this.head + this.tail : withGap(this.head, omitted, this.tail)
  }
}

export const runShell = Effect.fn("Workspace.run")(function* (
  directory: string,
  command: string,
  timeoutMillis: number,
  { program, env }: Shell,
): Effect.fn.Return<CommandResult, never, ChildProcessSpawner.ChildProcessSpawner> {
  const output = new Ends()
  const outcome = yield* Effect.gen(function* () {
    const child = yield* ChildProcess.make(command, {
      shell: program ?? true,
      cwd: directory,
      env,
      extendEnv: false,
      stdin: "ignore",
      forceKillAfter: KILL_GRACE,
    })
    const reader = yield* Effect.forEach(
      [child.stdout, child.stderr],
      (stream) =>
        Stream.runForEach(Stream.decodeText(stream), (text) => Effect.sync(() => output.add(text))),
      { concurrency: 2 },
    ).pipe(Effect.forkScoped)
    if (process.platform !== "win32") yield* tether(child.pid)
    const exit = yield* Effect.result(Effect.timeoutOption(child.exitCode, timeoutMillis))
    yield* Effect.ignore(child.kill({ forceKillAfter: KILL_GRACE }))
    yield* Effect.timeoutOption(Fiber.await(reader), DRAIN_GRACE)
    return yield* Effect.fromResult(exit)
  }).pipe(
    Effect.scoped,
    Effect.mapError(
      ({ reason }) => (reason.cause instanceof Error ? reason.cause : reason).message,
    ),
    // Node throws for a command that it cannot pass on, such as one with a NUL.
    Effect.catchDefect((defect) => Effect.fail(String(defect))),
    Effect.result,
  )

  if (Result.isFailure(outcome)) {
    output.add(`\n${outcome.failure}`)
    return { command, exitCode: null, timedOut: false, output: output.toString() }
  }
  const exitCode = Option.getOrNull(outcome.success)
  return { command, exitCode, timedOut: exitCode === null, output: output.toString() }
})
