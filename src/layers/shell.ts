import { Effect, Fiber, Option, Result, Stream } from "effect"
import { ChildProcess, type ChildProcessSpawner } from "effect/process"
import type { CommandResult } from "../domain/review/checks.ts"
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

/** Holds a command back until it is tethered. If this process dies first, it never starts. */
const GATE = 'read -r _ && exec "$0" -c "$1" </dev/null'

const start = Effect.fnUntraced(function* (cwd: string, command: string, { program, env }: Shell) {
  const options = { cwd, env, extendEnv: false, forceKillAfter: KILL_GRACE } as const
  // Windows has no process groups. A kill there ends the tree of processes under the shell.
  if (process.platform === "win32") {
    return yield* ChildProcess.make(command, {
      ...options,
      shell: program ?? true,
      stdin: "ignore",
    })
  }
  const shell = program ?? "/bin/sh"
  const child = yield* ChildProcess.make(shell, ["-c", GATE, shell, command], {
    ...options,
    stdin: "pipe",
  })
  yield* tether(child.pid)
  // Not awaited: if the command ends before the pipe is closed, closing it never finishes.
  yield* Effect.forkScoped(Stream.run(Stream.encodeText(Stream.make("\n")), child.stdin))
  return child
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
  shell: Shell,
): Effect.fn.Return<CommandResult, never, ChildProcessSpawner.ChildProcessSpawner> {
  const output = new Ends()
  const outcome = yield* Effect.gen(function* () {
    const child = yield* start(directory, command, shell)
    const reader = yield* Effect.forEach(
      [child.stdout, child.stderr],
      (stream) =>
        Stream.runForEach(Stream.decodeText(stream), (text) => Effect.sync(() => output.add(text))),
      { concurrency: 2 },
    ).pipe(Effect.forkScoped)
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
