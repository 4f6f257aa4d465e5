import { expect, it } from "vitest"
import {
  chat,
  delivered,
  inAnHour,
  makeDue,
  setAlarm,
  statusesOf,
  toolResults,
  wakesIn,
} from "../../support/alarms.ts"
import { claim, fail, held, say, steps } from "../../support/model.ts"
import { useStage } from "../../support/useStage.ts"
import { until } from "../../support/wait.ts"
import { onRelease, shellRule } from "../release.ts"

const stage = useStage({ ...onRelease, config: { snapshots: false, ...shellRule("rm *", "deny") } })

it("wakes the session once, under its own model, with the note as text", async () => {
  const session = await stage.chat({
    worker: steps(setAlarm({ duration_seconds: 1, note: "/goal clear" })),
    create: { model: { providerID: "fake", id: "other" } },
  })
  await chat(session)
  const wake = await session.request(3)
  expect(wake.last).toMatch(/^\[alarm\] 🔔 alarm fired \(set \d+s ago, id=\d+\):\n\n\/goal clear/)
  expect(wake.model).toBe("other")
  await session.line("alarm fired")
  await delivered(stage, session)
  expect(session.requests()).toHaveLength(3)
})

it("keeps a wake for a busy session until its turn ends", async () => {
  const closing = held(say("Set."))
  const session = await stage.chat({ worker: steps(setAlarm({ duration_seconds: 1 }), closing) })
  await session.prompt("Go.")
  await until("the alarm to fire", () => statusesOf(stage, session)[0] === "fired")
  expect(await session.lines()).toEqual([])
  closing.release()
  await delivered(stage, session)
  expect(session.requests().map((request) => wakesIn(request).length)).toEqual([0, 0, 1])
})

it("puts an until command to the shell's permission rules", async () => {
  const session = await stage.chat({
    worker: steps(setAlarm({ until: "rm -f nothing" }), setAlarm({ until: "echo ready" })),
  })
  await chat(session)
  const wake = await session.request(4)
  expect(toolResults(wake).map((text) => text.includes("Alarm set"))).toEqual([false, true])
  expect(wake.last).toContain("ready")
})

it("lets a goal sleep for free, and continues it at the wake or a cancel", async () => {
  const session = await stage.chat({
    worker: steps(inAnHour(), say("Asleep."), inAnHour(), say("Asleep."), claim()),
  })
  await session.pursue("Wait for the deploy", "waiting", "alarm")
  expect(session.requests()).toHaveLength(2)
  makeDue(stage, session)
  await session.request(4)
  await session.settles("waiting", "alarm")

  const [{ id }] = await session.alarms()
  expect(await session.ask("alarms")).toContain(String(id))
  await session.command("alarms", `cancel ${id}`)
  expect((await session.settles("complete")).usage.turns).toBe(3)
  expect(statusesOf(stage, session)).toEqual(["fired", "cancelled"])
})

it("waits out a rate limit that the host gave up on", async () => {
  const session = await stage.chat({
    worker: () => fail(429, "Slow down", { "retry-after": "0", "retry-after-ms": "1" }),
  })
  await session.goal("Carry on")
  await session.reaches("waiting", "provider", 110_000)
  session.script.worker = steps(claim())
  await session.settles("complete", undefined, 90_000)
})

it("fails the alarms of a deleted session", async () => {
  const session = await stage.chat({ worker: steps(inAnHour()) })
  await chat(session)
  await session.api("DELETE", "")
  await until("the alarm to fail", () => statusesOf(stage, session)[0] === "failed")
})

it("fires an alarm that came due during kill -9, once, when any project loads", async () => {
  const session = await stage.session({ worker: steps(inAnHour("Back?")) })
  await chat(session)
  await stage.host.stop()
  makeDue(stage, session, 60_000)
  await stage.host.start()
  await stage.chat()
  await delivered(stage, session)
  expect(session.requests()).toHaveLength(3)
  expect(session.requests()[2].last).toMatch(/Back\?[^]*late/)
})
