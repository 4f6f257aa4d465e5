import { readFileSync } from "node:fs"
import { expect, it } from "vitest"
import { chat, inAnHour, makeDue, pluginsWith, wakesIn } from "../support/alarms.ts"
import { BotStage, delivers, runs } from "../support/botStage.ts"
import { call, claim, say, steps } from "../support/model.ts"
import type { Session } from "../support/session.ts"
import { Stage } from "../support/stage.ts"
import { until } from "../support/wait.ts"

// These tests mostly wait for the host, so they share a file and wait side by side.
const config = {
  plugins: pluginsWith("witness"),
  experimental: { location_idle_timeout: "45 seconds" },
}

const loadsOf = ({ repository }: Pick<Session, "repository">) =>
  readFileSync(`${repository.directory}.witness`, "utf8").trim().split("\n")

// The host looks for idle projects once a minute.
const unloaded = (session: Session) =>
  until("the project to unload", () => loadsOf(session).at(-1) === "unloaded", 240_000)

/** Waits until the host has evicted a project that was used later than all before it. */
async function outlastIdleTimeout(stage: Stage) {
  const control = await stage.session()
  await chat(control)
  await unloaded(control)
}

const listSessions = async (stage: Stage, { repository }: Session) => {
  const { data } = await stage.host.api("GET", "/api/session")
  return data.filter(
    (session: { location: { directory: string } }) =>
      session.location.directory === repository.directory,
  )
}

it.concurrent("stays loaded while an alarm is pending, unseen, and unloads afterwards", async (context) => {
  await using stage = await new Stage().start({ config })
  const session = await stage.session({ worker: steps(inAnHour("still here")) })
  await chat(session)
  await chat(await stage.session({ repository: session.repository }))
  const listed = await listSessions(stage, session)
  expect(listed).toHaveLength(2)

  await outlastIdleTimeout(stage)
  expect(loadsOf(session)).toEqual(["loaded"])
  // The imported `expect` loses its test when a concurrent one ends.
  await context.expect.poll(() => listSessions(stage, session)).toEqual(listed)

  makeDue(stage, session)
  expect((await session.request(3)).last).toContain("still here")
  await unloaded(session)
  expect(loadsOf(session)).toEqual(["loaded", "unloaded"])
})

it.concurrent("keeps a sleeping goal's project and one timer, and wakes unloaded projects", async () => {
  await using stage = await new Stage().start({ config })
  const first = await stage.session({ worker: steps(inAnHour()) })
  await chat(first)
  const sleeper = await stage.session({ worker: steps(inAnHour(), say("Asleep."), claim()) })
  await sleeper.goal("Wait for the deploy")
  await sleeper.settles("waiting", "alarm")
  const evicted = await stage.session({ worker: steps(inAnHour()) })
  await chat(evicted)

  await unloaded(evicted)
  expect([loadsOf(first), loadsOf(sleeper)]).toEqual([["loaded"], ["loaded"]])

  makeDue(stage, evicted)
  makeDue(stage, sleeper)
  expect(wakesIn(await evicted.request(3))).toHaveLength(1)
  expect((await sleeper.settles("complete")).usage.turns).toBe(2)
})

it.concurrent("goes on scanning in a project that nobody uses, and takes up a question asked before", async () => {
  await using bots = await new BotStage().start({ config })
  const project = await bots.project({
    config: { everySeconds: 2 },
    worker: runs([call("ask_issue", { question: "Which name?" }), ...delivers("a.txt")]),
  })
  const issue = await project.mention()
  await project.reaches(issue, "asking")

  await outlastIdleTimeout(bots.stage)
  // Only GitHub is watched from here on, since asking the host would load the project.
  project.hosted.comment(issue, "a.txt")
  await until("the result", () => project.kinds(issue).includes("result"), 120_000)

  expect(project.hosted.pulls()).toHaveLength(1)
  expect(loadsOf({ repository: project.clone })).toEqual(["loaded"])
})

it.concurrent("keeps the bot loaded while scans are paused", async () => {
  await using bots = await new BotStage().start({ config })
  const project = await bots.project({ config: { everySeconds: 2 } })
  await project.scan()
  const session = await bots.stage.session({ repository: project.clone })
  expect(await session.ask("bot", "pause")).toContain("paused")

  await outlastIdleTimeout(bots.stage)

  expect(loadsOf({ repository: project.clone })).toEqual(["loaded"])
})
