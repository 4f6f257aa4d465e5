import { existsSync } from "node:fs"
import { describe, expect, it } from "vitest"
import { call, claim, hang, say, steps } from "../../support/model.ts"
import { useStage } from "../../support/useStage.ts"
import { decide, eachTurn, explore, toolResults, QUICK } from "../../support/scripts.ts"

const stage = useStage({
  options: { reviewer: { model: "fake/reviewer" }, goal: { checks: ["true"], maxTurns: 2 } },
  config: {
    ...QUICK,
    permissions: [
      { action: "shell", resource: "touch *", effect: "deny" },
      { action: "shell", resource: "test *", effect: "ask" },
    ],
  },
})

const setGoal = (objective: string, rest = {}) => call("set_goal", { objective, ...rest })

describe.concurrent("set_goal", () => {
  it("starts a goal that keeps the configured checks and cannot raise a budget", async () => {
    const session = await stage.chat({
      worker: steps(setGoal("the aim", { checks: [], max_turns: 99 }), say("On."), claim()),
    })
    await session.prompt("Set a goal")
    const goal = await session.settles("complete")
    expect(goal).toMatchObject({ checks: ["true"], limits: { turns: 2 }, usage: { turns: 2 } })
  })

  it("cannot replace an unfinished goal", async () => {
    const session = await stage.chat({ worker: steps(setGoal("less"), call("get_goal"), claim()) })
    expect((await session.pursue("the aim", "complete")).objective).toBe("the aim")
    expect(toolResults(session)[0]).toContain("only the user can replace")
    expect(toolResults(session)[1]).toMatch(/Goal active[^]*Objective: the aim/)
  })

  it("cannot follow a clear until the person writes", async () => {
    const session = await stage.chat({
      worker: steps(hang, setGoal("again"), say("No."), setGoal("anew"), claim()),
    })
    await session.goal("the aim")
    await session.request(1)
    await session.goal("clear")
    await session.api("POST", "/synthetic", { text: "A background job ended." })
    expect((await session.request(3)).last).toContain("The user cleared the last goal")
    await session.idle()
    await session.prompt("Now set one")
    expect((await session.settles("complete")).objective).toBe("anew")
  })

  it("shares one budget among its goals until the person writes", async () => {
    const session = await stage.chat({
      worker: steps(setGoal("one"), claim(), setGoal("two"), claim(), setGoal("three")),
    })
    await session.prompt("Go")
    expect((await session.request(6)).last).toContain("share one budget")
    expect(await session.settles("complete")).toMatchObject({ objective: "two" })
    const working = eachTurn(explore)
    session.script.worker = (request) =>
      request.last === "More" ? setGoal("four") : working(request)
    await session.prompt("More")
    const goal = await session.settles("paused", "budget-turns")
    expect(goal).toMatchObject({ objective: "four", usage: { turns: 2, tokens: 440 } })
  })

  it.for(["touch made", "true && touch made", "echo $(touch made)"])(
    "is refused a check that the shell permission denies: %s",
    async (check) => {
      const session = await stage.chat({
        worker: steps(setGoal("the aim", { checks: [check] }), claim()),
      })
      await session.prompt("Go")
      await session.idle()
      expect(toolResults(session)[0]).toMatch(/denied|permission/i)
      expect(await session.state()).toBeNull()
      expect(existsSync(session.repository.path("made"))).toBe(false)
    },
  )

  it("asks the person about a check where the shell permission does", async () => {
    const session = await stage.chat({
      worker: steps(setGoal("the aim", { checks: ["test -f README.md"] }), claim()),
    })
    await session.prompt("Go")
    expect((await decide(stage, session.id, "once")).resources).toEqual(["test -f README.md"])
    expect((await session.settles("complete")).checks).toEqual(["true", "test -f README.md"])
  })
})
