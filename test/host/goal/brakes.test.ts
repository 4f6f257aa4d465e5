import { existsSync } from "node:fs"
import { describe, expect, it } from "vitest"
import { approve, call, claim, fail, hang, held, say, steps } from "../../support/model.ts"
import { useStage } from "../../support/useStage.ts"
import { until } from "../../support/wait.ts"
import {
  alterRow,
  delegate,
  eachTurn,
  explore,
  isAlive,
  toolResults,
  QUICK,
} from "../../support/scripts.ts"

const stage = useStage({ config: QUICK })

describe.concurrent("Esc", () => {
  it("during a turn holds through chat, until the person resumes", async () => {
    const session = await stage.chat({
      worker: steps(hang, call("update_goal", { status: "active" }), say("I cannot."), claim()),
    })
    await session.goal("the aim")
    await session.request(1)
    await session.interrupt()
    await session.settles("paused", "interrupted")
    await session.prompt("What happened?")
    await session.idle()
    expect(toolResults(session)[0]).toContain("only the user can resume")
    expect(await session.state()).toMatchObject({ status: "paused", reason: "interrupted" })
    expect(session.requests()).toHaveLength(3)
    await session.goal("resume")
    await session.settles("complete")
  })

  it("stops a background subagent", async () => {
    const session = await stage.chat({
      worker: steps(delegate(true), hang, claim()),
      subagent: hang,
    })
    await session.goal("the aim")
    const [child] = await Promise.all([session.request(1, "subagent"), session.request(2)])
    await session.interrupt()
    await stage.host.api("POST", `/api/experimental/session/${child.sessionID}/wait`)
    await session.settles("paused", "interrupted")
    expect(session.requests()).toHaveLength(2)
  })

  it("during an approved goal's last words holds the queue", async () => {
    const claimed = held(claim())
    const session = await stage.chat({ worker: steps(claimed, hang, claim()) })
    await session.goal("the aim")
    await session.goal("--queue the next aim")
    claimed.release()
    await session.request(2)
    await session.interrupt()
    expect((await session.settles("paused", "interrupted")).objective).toBe("the next aim")
    expect(session.requests()).toHaveLength(2)
    await session.goal("resume")
    await session.settles("complete")
  })

  it("during a check kills its process group", async () => {
    const session = await stage.session({ worker: steps(claim(), claim()) })
    const { repository } = session
    await session.goal("the aim --check 'test -f pid || { sleep 300 & echo $! > pid; wait; }'")
    const pid = await until("the check", () => {
      return existsSync(repository.path("pid")) && Number(repository.read("pid"))
    })
    await session.interrupt()
    await session.settles("paused", "interrupted")
    await until("the check's child to die", () => !isAlive(pid))
    expect(session.requests()).toHaveLength(1)
    expect(session.requests("reviewer")).toEqual([])
    await session.goal("resume")
    await session.settles("complete")
  })

  it.for([
    ["a claim's review", 1],
    ["the review of a silent worker", 3],
  ] as const)("during %s stops the reviewer too", async ([, requests]) => {
    const session = await stage.chat({
      worker: requests === 1 ? steps(claim()) : undefined,
      reviewer: steps(hang, approve),
    })
    await session.goal("the aim")
    const review = await session.request(1, "reviewer")
    // An old row draws the watcher, which must not take the stopped session for a stalled one.
    alterRow(stage, session, "updatedAt = updatedAt - 10000")
    await (await stage.chat({ worker: steps(claim()) })).pursue("wake the watcher", "complete")
    await session.interrupt()
    await session.settles("paused", "interrupted")
    await stage.host.api("POST", `/api/experimental/session/${review.sessionID}/wait`)
    expect(session.requests()).toHaveLength(requests)
    session.script.worker = steps(claim())
    await session.goal("resume")
    await session.settles("complete")
  })
})

describe.concurrent("a brake by command", () => {
  it("/goal pause lets no continuation through that was on its way", async () => {
    const stop = held(say("Stopping here."))
    const session = await stage.chat({ worker: steps(explore(), stop, hang) })
    await session.goal("the aim")
    await session.request(2)
    stop.release()
    await session.goal("pause")
    await session.settles("paused", "user")
    const sent = session.requests().length
    session.script.worker = steps(claim())
    await session.line("Goal paused")
    await session.idle()
    expect(session.requests()).toHaveLength(sent)
    await session.goal("resume")
    await session.settles("complete")
    expect(session.requests()).toHaveLength(sent + 2)
  })

  it("/goal pause stops the host's own retries", async () => {
    const session = await stage.chat({
      worker: steps(fail(429, "Slow down", { "retry-after": "30" }), claim()),
    })
    await session.goal("the aim")
    await until("the refusal", () => session.requests()[0]?.answeredAt)
    await session.goal("pause")
    await session.settles("paused", "user")
    expect(session.requests()).toHaveLength(1)
    await session.goal("resume")
    await session.settles("complete")
  })

  it.for([
    ["pause", "paused"],
    ["clear", "cleared"],
  ] as const)(
    "/goal %s stops a background subagent, whose end wakes nobody",
    async ([command, status]) => {
      const session = await stage.chat({ worker: steps(delegate(true)), subagent: hang })
      await session.pursue("the aim", "waiting", "background")
      const child = await session.request(1, "subagent")
      await session.goal(command)
      await stage.host.api("POST", `/api/experimental/session/${child.sessionID}/wait`)
      await session.settles(status)
      session.script.worker = eachTurn(claim)
      await session.pursue("another aim", "complete")
      expect(session.requests()[2]?.system).toContain("another aim")
    },
  )
})
