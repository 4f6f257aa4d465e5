import { spawn } from "node:child_process"
import { existsSync, readFileSync } from "node:fs"
import { join } from "node:path"
import { Effect, Fiber } from "effect"
import { expect, it, onTestFinished, vi } from "vitest"
import * as GitWorkspace from "../../../src/layers/GitWorkspace.ts"
import { Workspace } from "../../../src/services/Workspace.ts"
import { until } from "../../support/wait.ts"
import { useScratch } from "../../support/workspace.ts"

const scratch = useScratch()
const shell = (command: string, timeout = 50_000, directory = scratch) =>
  Effect.provide(
    Workspace.use(({ run }) => run(directory, command, timeout)),
    GitWorkspace.layer(join(scratch, "data")),
  )
const run = (...args: Parameters<typeof shell>) => Effect.runPromise(shell(...args))

function isRunning(pid: number) {
  try {
    process.kill(pid, 0)
    // In a container, an orphan can stay a zombie.
    return (
      process.platform !== "linux" || !readFileSync(`/proc/${pid}/stat`, "utf8").includes(") Z")
    )
  } catch {
    return false
  }
}

const ends = (pid: string) => until(`process ${pid} to end`, () => !isRunning(Number(pid)))

it("gives the exit code and both streams, from the project's directory", async () => {
  const { exitCode, timedOut, output } = await run("pwd; echo problem >&2; exit 3")
  expect([exitCode, timedOut]).toEqual([3, false])
  expect(output.trim().split("\n").toSorted()).toEqual([scratch, "problem"])
})

it("keeps both ends of a flood of output, and says how much it left out", async () => {
  const { output } = await run("seq 1000000")
  expect(output).toMatch(/^1\n2\n[^]*characters left out[^]*\n1000000\n$/)
  expect(output.length).toBeLessThan(8100)
})

it.concurrent.each([
  ["", "sleep 600 & echo $!; wait"],
  [", even a child that ignores SIGTERM", "(trap '' TERM; exec sleep 600) & echo $!; wait"],
])("kills the whole process group at the timeout%s", async (_, command) => {
  const { exitCode, timedOut, output } = await run(command, 1500)
  expect([exitCode, timedOut, output]).toEqual([null, true, expect.stringMatching(/^\d+\n$/)])
  await ends(output)
})

it.concurrent("kills what a finished command left running", async () => {
  const { exitCode, output } = await run("sleep 600 & echo $!")
  expect(exitCode).toBe(0)
  await ends(output)
})

it.concurrent("kills the whole process group when interrupted", async () => {
  const file = join(scratch, "pid")
  const fiber = Effect.runFork(shell("sleep 600 & echo $! > pid; wait"))
  const pid = await until("the child", () => existsSync(file) && readFileSync(file, "utf8"))
  await Effect.runPromise(Fiber.interrupt(fiber))
  expect(await ends(pid)).toBe(true)
})

it("kills the whole process group when the process that ran it is killed", async () => {
  const source = (path: string) => JSON.stringify(import.meta.resolve(path))
  const script = `
    import { Effect } from ${source("effect")}
    import { layer } from ${source("../../../src/layers/node.ts")}
    import { runShell } from ${source("../../../src/layers/shell.ts")}
    const command = "sleep 600 & echo $! > orphan; wait"
    await Effect.runPromise(Effect.provide(runShell(".", command, 600_000, { env: process.env }), layer))`
  const host = spawn(process.execPath, ["--input-type=module", "-e", script], { cwd: scratch })
  onTestFinished(() => void host.kill())
  const file = join(scratch, "orphan")
  const pid = await until("the child", () => existsSync(file) && readFileSync(file, "utf8"))
  host.kill("SIGKILL")
  expect(await ends(pid)).toBe(true)
})

it("reports a command that was killed or could not start as unfinished", async () => {
  const unfinished = { exitCode: null, timedOut: false }
  expect(await run("kill -9 $$")).toMatchObject({
    ...unfinished,
    output: expect.stringContaining("SIGKILL"),
  })
  expect(await run("true", 50_000, join(scratch, "missing"))).toMatchObject({
    ...unfinished,
    output: expect.stringContaining("missing"),
  })
  expect(await run("echo \0")).toMatchObject(unfinished)
})

it("gives a command no input to wait for, and not the host's password", async () => {
  vi.stubEnv("OPENCODE_PASSWORD", "made-up")
  onTestFinished(() => void vi.unstubAllEnvs())
  expect((await run('cat; echo "[$OPENCODE_PASSWORD]"')).output).toBe("[]\n")
})
