import { describe, expect, it } from "vitest"
import { call, claim, hang, held, reject, say, shell, steps } from "../../support/model.ts"
import { useStage } from "../../support/useStage.ts"
import { eachTurn, explore, summary } from "../../support/scripts.ts"

const stage = useStage({
  config: { agents: { careful: { mode: "primary", system: "Go gently." } } },
})
const notYet = () => reject("not yet", "all of it")

describe.concurrent("the loop", () => {
  it("runs five turns in one execution, with one agent, model, system prompt and tool list", async () => {
    const session = await stage.chat({
      create: { agent: "careful", model: { providerID: "fake", id: "other" } },
      worker: eachTurn(explore),
    })
    await session.pursue("the aim --max-turns 5", "paused", "budget-turns")
    const requests = session.requests()
    const prefixes = requests.map(({ model, system, raw }) =>
      JSON.stringify([model, system, JSON.parse(raw).tools]),
    )
    expect(requests).toHaveLength(10)
    expect(new Set(prefixes).size).toBe(1)
    expect(requests[0]).toMatchObject({ model: "other", system: expect.stringContaining("gently") })
    expect(requests[8]?.last).toContain("turn 5 of 5")
    const messages: { type: string }[] = await session.api("GET", "/context")
    expect(messages.filter(({ type }) => type === "idle")).toHaveLength(1)
  })

  it("answers the person's message before it continues", async () => {
    const first = held(say("Working."))
    const session = await stage.chat({ worker: steps(first, say("Noted."), claim()) })
    await session.goal("the aim")
    await session.request(1)
    await session.api("POST", "/prompt", { text: "One more thing", delivery: "queue" })
    first.release()
    await session.settles("complete")
    expect(session.requests()[1]?.last).toBe("One more thing")
    expect(session.requests()[2]?.last).toContain("turn 2 of 50")
  })

  it("keeps the objective word for word when a compaction's summary drops it", async () => {
    const full = { ...explore(), usage: { input: 199_000 } }
    const session = await stage.chat({
      worker: steps(explore(), say("On."), full, say("On."), claim()),
      compaction: summary,
    })
    const goal = await session.pursue("paint the $& fence", "complete")
    expect(session.requests("compaction")).toHaveLength(1)
    expect(session.requests()[3]?.text).toContain("Something else entirely")
    expect(session.requests()[3]?.system).toContain("paint the $& fence")
    expect(goal.usage.tokens).toBe(199_010 + 7 * 110)
  })

  it("prompts neither another session, a fork nor a child that goes idle", async () => {
    const session = await stage.chat({ worker: steps(explore(), hang) })
    await session.goal("the secret aim")
    await session.request(2)
    const others: { id: string }[] = [
      await stage.chat(),
      await session.api("POST", "/fork", {}),
      await stage.chat({ create: { parentID: session.id } }),
    ]
    for (const { id } of others) {
      await stage.host.api("POST", `/api/session/${id}/prompt`, { text: "Hello" })
      await stage.host.api("POST", `/api/experimental/session/${id}/wait`)
      const requests = stage.model.requests.filter(({ sessionID }) => sessionID === id)
      expect(requests).toHaveLength(1)
      expect(requests[0]?.system).not.toContain("the secret aim")
    }
    expect(await session.state()).toMatchObject({ status: "active", usage: { turns: 1 } })
  })

  it("pauses under the plan agent, and switches no agent", async () => {
    const session = await stage.chat({ create: { agent: "plan" }, worker: steps(claim()) })
    await session.pursue("the aim", "paused", "plan-mode")
    await expect(session.goal("resume")).rejects.toThrow("plan agent")
    expect(session.requests()).toEqual([])
    expect(await session.api("GET", "")).toMatchObject({ agent: "plan" })
    await session.api("POST", "/agent", { agent: "build" })
    await session.goal("resume")
    await session.settles("complete")
  })

  it("pauses when the person switches to the plan agent in mid-goal", async () => {
    const first = held(say("Working."))
    const session = await stage.chat({ worker: steps(first) })
    await session.goal("the aim")
    await session.request(1)
    await session.api("POST", "/agent", { agent: "plan" })
    first.release()
    await session.settles("paused", "plan-mode")
    expect(await session.api("GET", "")).toMatchObject({ agent: "plan" })
    expect(session.requests().at(-1)?.text).not.toContain("[goal]")
  })

  it("ends the goal of a deleted session", async () => {
    const session = await stage.chat({ worker: hang })
    await session.goal("the aim")
    await session.request(1)
    await session.api("DELETE", "")
    expect(await session.reaches("cleared")).toMatchObject({ objective: "the aim" })
  })
})

describe.concurrent("without progress", () => {
  let serial = 0
  it.for([
    ["a reworded status", 3, () => say(`Nearly there, take ${serial++}.`)],
    ["the same ls", 4, eachTurn(() => shell("ls"))],
    ["calls that all fail", 3, eachTurn(() => call("read", { path: `missing-${serial++}` }))],
    ["goal tools that fail", 3, eachTurn(() => call("update_goal", { status: "done" }))],
  ] as const)("%s each turn gets one review, then a pause", async ([, turns, worker]) => {
    const session = await stage.chat({ worker, reviewer: notYet })
    const goal = await session.pursue("the aim", "paused", "no-progress")
    expect(goal.usage.turns).toBe(turns)
    expect(session.requests("reviewer")).toHaveLength(1)
  })

  it("a refused claim each turn is no progress", async () => {
    const session = await stage.chat({ worker: eachTurn(claim) })
    const goal = await session.pursue("the aim --check false", "paused", "no-progress")
    expect(goal.usage.turns).toBe(3)
  })

  it("work that is in fact done is approved", async () => {
    const session = await stage.chat()
    const goal = await session.pursue("the aim", "complete")
    expect(goal.usage.turns).toBe(3)
    expect(session.requests()).toHaveLength(3)
  })
})
