import { readFileSync } from "node:fs"
import { expect, it } from "vitest"
import { chat, pluginsWith } from "../../support/alarms.ts"
import { BotStage, delivers, runs } from "../../support/botStage.ts"
import { call } from "../../support/model.ts"
import { until } from "../../support/wait.ts"

const config = {
  plugins: pluginsWith("witness"),
  experimental: { location_idle_timeout: "45 seconds" },
}

const loadsOf = (directory: string) =>
  readFileSync(`${directory}.witness`, "utf8").trim().split("\n")

/** Waits until the host has evicted a project that was used later than the bot's. */
async function outlastIdleTimeout({ stage }: BotStage) {
  const control = await stage.session()
  await chat(control)
  const isUnloaded = () => loadsOf(control.repository.directory).at(-1) === "unloaded"
  await until("the project to unload", isUnloaded, 240_000)
}

it.concurrent("goes on scanning in a project that nobody uses, and takes up a question asked before", async () => {
  await using bots = await new BotStage().start({ config })
  const project = await bots.project({
    config: { everySeconds: 2 },
    worker: runs([call("ask_issue", { question: "Which name?" }), ...delivers("a.txt")]),
  })
  const issue = await project.mention()
  await project.reaches(issue, "asking")

  await outlastIdleTimeout(bots)
  // Only GitHub is watched from here on, since asking the host would load the project.
  project.hosted.comment(issue, "a.txt")
  await until("the result", () => project.kinds(issue).includes("result"), 120_000)

  expect(project.hosted.pulls()).toHaveLength(1)
  expect(loadsOf(project.clone.directory)).toEqual(["loaded"])
})

it.concurrent("stays loaded while scans are paused", async () => {
  await using bots = await new BotStage().start({ config })
  const project = await bots.project({ config: { everySeconds: 2 } })
  await project.scan()
  const session = await bots.stage.session({ repository: project.clone })
  expect(await session.ask("bot", "pause")).toContain("paused")

  await outlastIdleTimeout(bots)

  expect(loadsOf(project.clone.directory)).toEqual(["loaded"])
})
