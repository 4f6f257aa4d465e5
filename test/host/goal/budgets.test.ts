import { describe, expect, it } from "vitest"
import { approve, claim, hang, say, steps } from "../../support/model.ts"
import { useStage } from "../../support/useStage.ts"
import { delegate, eachTurn, explore, QUICK } from "../../support/scripts.ts"

const stage = useStage({ config: QUICK })

describe.concurrent("budgets", () => {
  it("have their defaults, and count from the goal's start", async () => {
    const costly = { text: "Done.", usage: { input: 100, output: 50_000 } }
    const session = await stage.chat({ worker: steps(costly, hang) })
    await session.prompt("Spend a lot")
    await session.idle()
    await session.goal("the aim")
    await session.request(2)
    expect(await session.state()).toMatchObject({
      status: "active",
      usage: { turns: 1, tokens: 0, cost: 0 },
      limits: { turns: 50, tokens: 5_000_000, minutes: 480, cost: null },
    })
  })

  it("grant three more turns on resume, and tell the model so", async () => {
    const session = await stage.chat({ worker: eachTurn(explore) })
    await session.pursue("the aim --max-turns 3", "paused", "budget-turns")
    expect(session.requests()).toHaveLength(6)
    await session.goal("resume")
    const goal = await session.settles("paused", "budget-turns")
    expect(goal.usage.turns).toBe(6)
    expect(session.requests()).toHaveLength(12)
    expect(session.requests()[6]?.last).toContain("The user resumed")
  })

  it("stop a turn that never ends at the token limit, and again after a resume", async () => {
    const session = await stage.chat({ worker: explore })
    const goal = await session.pursue("the aim --max-tokens 300", "paused", "budget-tokens")
    expect(goal.usage).toMatchObject({ turns: 1, tokens: 330 })
    expect(session.requests()).toHaveLength(3)
    await session.goal("resume")
    expect((await session.settles("paused", "budget-tokens")).usage.tokens).toBe(660)
  })

  it("count cache reads apart, and still trip on cost", async () => {
    const usage = { input: 100, cached: 90_000, output: 50 }
    const session = await stage.chat({ worker: () => ({ ...explore(), usage }) })
    const goal = await session.pursue("the aim --max-cost 0.0001", "paused", "budget-cost")
    expect(goal.usage).toMatchObject({ tokens: 150, cachedTokens: 90_000 })
    expect(await session.ask("goal")).toContain("150/5,000,000 tokens (+90,000 cached)")
  })

  it("stop a request that never answers when time is up", async () => {
    const session = await stage.chat({ worker: hang })
    const goal = await session.pursue("the aim --max-minutes 0.02", "paused", "budget-time")
    expect(goal.usage.turns).toBe(1)
  })

  it("include subagents and the reviewer", async () => {
    const session = await stage.chat({
      worker: steps(delegate(), claim(), say("Done.")),
      subagent: () => ({ text: "Helped.", usage: { input: 1000, output: 0 } }),
      reviewer: () => ({ ...approve, usage: { input: 20_000, output: 0 } }),
    })
    expect((await session.pursue("the aim", "complete")).usage.tokens).toBe(21_330)
  })

  it.for([false, true])("stop a subagent that never ends (background: %s)", async (background) => {
    const session = await stage.chat({ worker: steps(delegate(background)), subagent: explore })
    const goal = await session.pursue("the aim --max-tokens 500", "paused", "budget-tokens")
    expect(goal.usage.tokens).toBeLessThanOrEqual(660)
    expect(session.requests("subagent").length).toBeLessThanOrEqual(5)
  })

  it("leave ordinary chat alone once they are spent", async () => {
    const session = await stage.chat({ worker: steps(explore()) })
    await session.pursue("the aim --max-tokens 10", "paused", "budget-tokens")
    await session.prompt("How far did you get?")
    await session.idle()
    expect(session.requests()).toHaveLength(2)
    expect(await session.state()).toMatchObject({ status: "paused", usage: { tokens: 110 } })
  })
})
