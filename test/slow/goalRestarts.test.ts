import { describe, expect, it } from "vitest"
import { approve, claim, hang, say, steps } from "../support/model.ts"
import { Stage } from "../support/stage.ts"
import { alterRow, delegate, explore, QUICK } from "../support/scripts.ts"

describe.for([
  { name: "kill -9 of a plain server", service: false, signal: "SIGKILL" },
  { name: "kill -9 of the service", service: true, signal: "SIGKILL" },
  { name: "a stop of the service", service: true, signal: "SIGTERM" },
] as const)("after $name", ({ service, signal }) => {
  it("recent goals go on with their usage, and old or paused ones do not", async () => {
    await using stage = await new Stage().start({ service, config: QUICK })
    const working = await stage.chat({ worker: steps(say("Hi."), explore(), hang, claim()) })
    const reviewed = await stage.chat({
      worker: steps(claim(), claim()),
      reviewer: steps(hang, approve),
    })
    const waiting = await stage.chat({
      worker: steps(delegate(true), say("Waiting."), claim()),
      subagent: steps(hang),
    })
    const old = await stage.chat({ worker: steps(hang, claim()) })
    const paused = await stage.chat({ worker: steps(hang) })

    await working.prompt("Spend tokens before the goal")
    await working.idle()
    await Promise.all([working, reviewed, waiting, old, paused].map((one) => one.goal("the aim")))
    await Promise.all([working.request(3), reviewed.request(1, "reviewer"), old.request(1)])
    await Promise.all([waiting.settles("waiting", "background"), paused.request(1)])
    await paused.interrupt()
    await paused.settles("paused", "interrupted")

    await stage.host.stop(signal)
    alterRow(stage, old, "updatedAt = updatedAt - 61 * 60000")
    alterRow(stage, working, "updatedAt = updatedAt - 55 * 60000")
    await stage.host.start()
    await stage.host.load(working.repository.directory)

    const { usage } = await working.settles("complete")
    expect(usage).toMatchObject({ turns: 1, tokens: 440 })
    expect(usage.minutes).toBeLessThan(1)
    expect(working.requests()).toHaveLength(5)
    await reviewed.settles("complete")
    expect(reviewed.requests("reviewer")).toHaveLength(2)
    await waiting.settles("complete")
    await old.settles("paused", "restart")
    await paused.settles("paused", "interrupted")
    expect([old.requests().length, paused.requests().length]).toEqual([1, 1])

    await old.goal("resume")
    await old.settles("complete")
  })
})

it("takes up a goal after kill -9 when the first word is /goal status as a prompt", async () => {
  await using stage = await new Stage().start({ config: QUICK })
  const session = await stage.chat({ worker: steps(hang, claim()) })
  await session.goal("the aim")
  await session.request(1)
  await stage.host.stop()
  await stage.host.start()
  await session.prompt("/goal status")
  await session.settles("complete")
  expect(stage.log()).not.toContain("provider-error")
})
