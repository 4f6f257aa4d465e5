import { spawn } from "node:child_process"
import { once } from "node:events"
import { text } from "node:stream/consumers"
import { describe, expect, it } from "vitest"
import { OPENCODE } from "../../support/host.ts"
import { claim, held, say, steps, write } from "../../support/model.ts"
import { Repository } from "../../support/repository.ts"
import { useStage } from "../../support/useStage.ts"
import { until } from "../../support/wait.ts"
import { delegate, explore, sleep } from "../../support/scripts.ts"

const stage = useStage()

async function run(standalone: boolean, ...words: string[]) {
  const repository = new Repository(stage.host.home)
  const { directory } = repository
  repository.git("config", "user.name", "Test")
  repository.git("config", "user.email", "test@example.com")
  const server = standalone ? ["--standalone"] : ["--server", stage.host.url]
  const before = stage.model.requests.length
  const child = spawn(OPENCODE, ["run", ...server, ...words], {
    cwd: directory,
    env: { ...stage.host.env, PWD: directory },
    stdio: ["ignore", "pipe", "pipe"],
    timeout: 90_000,
  })
  const [out, err, [code]] = await Promise.all([
    text(child.stdout),
    text(child.stderr),
    once(child, "exit"),
  ])
  const [goal] = stage.sql("SELECT * FROM goals WHERE directory = ?", directory)
  return { output: out + err, code, goal, requests: stage.model.requests.length - before }
}

describe("opencode run", () => {
  it("works through a goal with quotes and flags, and stays until it ends", async () => {
    stage.fallback = {
      worker: steps(explore(), say("On."), write("a b.txt", ""), claim(), say("All done.")),
    }
    const result = await run(false, `/goal make "a b.txt" --check "test -f 'a b.txt'"`)
    expect(result.goal).toMatchObject({
      status: "complete",
      objective: 'make "a b.txt"',
      checks: JSON.stringify(["test -f 'a b.txt'"]),
    })
    expect(result.output).toContain("All done.")
    expect(result.code).toBe(0)
    expect(result.requests).toBe(6)
  })

  it("says that a job has started", async () => {
    stage.fallback = { worker: steps(write("a.txt", "a\n"), claim(), say("All done.")) }
    const { output } = await run(false, "/goal --worktree Add a")
    expect(output).toMatch(/Job \w+ started/)
    await until(
      "the job's end",
      () => stage.sql("SELECT 1 FROM localJobs WHERE outcome = 'complete'").length > 0,
    )
  })

  it("stays through a background subagent with --standalone", async () => {
    const report = held(say("Helped."))
    stage.fallback = { worker: steps(delegate(true), say("Waiting."), claim()), subagent: report }
    const running = run(true, "/goal", "the", "aim")
    await until("the wait", () => stage.sql("SELECT 1 FROM goals WHERE reason = 'background'")[0])
    report.release()
    expect(await running).toMatchObject({
      code: 0,
      goal: { status: "complete", objective: "the aim" },
    })
  })

  it("returns when the goal sleeps", async () => {
    stage.fallback = { worker: steps(sleep) }
    expect(await run(false, "/goal the aim")).toMatchObject({ code: 0, goal: { reason: "alarm" } })
  })

  it.for([
    ["--max-tokens 10", "budget-tokens"],
    ["--max-turns 1", "budget-turns"],
  ])("fails at %s, and says why", async ([flag, reason]) => {
    stage.fallback = { worker: steps(explore()) }
    const result = await run(false, `/goal the aim ${flag}`)
    expect(result).toMatchObject({ code: 1, goal: { status: "paused", reason } })
    expect(result.output).toContain(`Goal paused (${reason})`)
  })

  it("prints the error for a near miss, with no model request", async () => {
    const { output, goal, code, requests } = await run(false, "/goal stauts")
    expect(output).toContain("Did you mean /goal status?")
    expect({ goal, code, requests }).toEqual({ goal: undefined, code: 1, requests: 0 })
  })
})
