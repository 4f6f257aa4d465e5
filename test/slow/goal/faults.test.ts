import { describe, expect, it } from "vitest"
import { claim, hang, held, say, steps } from "../../support/model.ts"
import { Repository } from "../../support/repository.ts"
import { useStage } from "../../support/useStage.ts"
import { until } from "../../support/wait.ts"
import {
  alterRow,
  explore,
  isAlive,
  projectConfig,
  toolResults,
  QUICK,
} from "../../support/scripts.ts"

const stage = useStage({ config: QUICK })

describe.concurrent("options", () => {
  it("that are wrong are named, and chat goes on", async () => {
    const options = { goal: { maxTurn: 3, maxTokens: -1 } }
    const { directory } = new Repository(stage.host.home, projectConfig(options))
    const state = await stage.host.load(directory)
    expect(state.status).toBe("failed")
    expect(state.error).toMatch(/maxTurn\b/)
    expect(state.error).toContain("maxTokens")

    const { data } = await stage.host.api("POST", "/api/session", {
      location: { directory },
      title: "Chat",
    })
    await stage.host.api("POST", `/api/session/${data.id}/prompt`, { text: "Hello" })
    const request = await until("a request", () =>
      stage.model.requests.find(({ sessionID }) => sessionID === data.id),
    )
    expect(request.last).toBe("Hello")
  })

  it("set a check's timeout, which kills its process group", async () => {
    const session = await stage.session({
      files: projectConfig({ goal: { checkTimeoutSeconds: 1, maxTurns: 1 } }),
      worker: steps(claim()),
    })
    await session.pursue("the aim --check 'sleep 300 & echo $! > pid; wait'", "paused")
    expect(toolResults(session)[0]).toContain("timed out")
    await until("the check's child to die", () => !isAlive(Number(session.repository.read("pid"))))
  })
})

describe.concurrent("a corrupt row", () => {
  it("is kept and reported, while chat and new goals work", async () => {
    const session = await stage.chat({ worker: steps(hang, say("Hi."), claim()) })
    await session.goal("the aim")
    await session.request(1)
    await session.goal("pause")
    const { id } = await session.settles("paused")
    alterRow(stage, session, "status = 'active', usage = '{broken'")

    await session.prompt("Hello")
    await session.idle()
    expect(session.requests()[1]?.last).toBe("Hello")
    expect(await session.ask("goal")).toContain(`${id} is unreadable`)
    expect(stage.log()).toContain(`unreadable row ${id}`)
    await session.pursue("another aim", "complete")
    expect(stage.sql("SELECT usage FROM goals WHERE id = ?", id)).toEqual([{ usage: "{broken" }])
  })
})

describe("a store that takes no more writes", () => {
  it("stops the turn whose pause it cannot record, and says so", async () => {
    const first = held(explore())
    const session = await stage.chat({ worker: steps(first, explore(), explore()) })
    await session.goal("the aim --max-tokens 100")
    await session.request(1)
    stage.sql(`CREATE TRIGGER full BEFORE UPDATE ON goals
      WHEN new.sessionID = '${session.id}' AND new.status = 'paused'
      BEGIN SELECT raise(FAIL, 'disk full'); END`)
    first.release()
    await session.line("could not be saved")
    stage.sql("DROP TRIGGER full")
    await session.settles("paused", "budget-tokens")
    expect(session.requests()).toHaveLength(1)
  })
})

describe("a reload", () => {
  it("of the plugin's options leaves a running goal its terms, and one continuation", async () => {
    const stop = held(say("On."))
    const session = await stage.session({
      files: projectConfig({ goal: { checks: ["true"], maxTurns: 2 } }),
      worker: steps(explore(), stop, explore(), say("On.")),
    })
    await session.goal("the aim")
    await session.request(2)
    session.repository.write(projectConfig({ goal: { maxTurns: 99 } }))
    await until("the new options", async () => {
      const other = await stage.session({
        repository: session.repository,
        create: { agent: "plan" },
      })
      await other.goal("a probe").catch(() => {})
      return (await other.state().catch(() => null))?.limits.turns === 99
    })
    stop.release()
    const goal = await session.settles("paused", "budget-turns")
    expect(goal).toMatchObject({ checks: ["true"], usage: { turns: 2, tokens: 440 } })
    expect(session.requests()).toHaveLength(4)
  })

  it("of the project, where two instances overlap, brings one continuation", async () => {
    const stop = held(say("On."))
    const session = await stage.chat({ worker: steps(explore(), stop, claim()) })
    await session.goal("the aim")
    await session.request(2)
    await stage.host.api("POST", "/api/location/reload", {}, session.repository.directory)
    await stage.host.load(session.repository.directory)
    stop.release()
    expect((await session.settles("complete")).usage).toMatchObject({ turns: 2, tokens: 550 })
    expect(session.requests()).toHaveLength(4)
  })
})
