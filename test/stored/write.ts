// Has the real host write a database, and keeps it with what this version reads from it.
import { copyFileSync, mkdirSync, writeFileSync } from "node:fs"
import { join } from "node:path"
import { MIGRATIONS } from "../../src/layers/sqlite/migrations.ts"
import { askFirst, BotStage, delivers, proceed, runs } from "../support/botStage.ts"
import { approve, call, claim, fail, hang, reject, say, steps, write } from "../support/model.ts"
import type { Stage } from "../support/stage.ts"
import { contents } from "./contents.ts"

const sleep = [call("set_alarm", { duration_seconds: 86_400, note: "Look again" }), say("Asleep.")]

async function writeGoals(stage: Stage) {
  const reviewed = await stage.session({
    worker: steps(claim(), write("a.txt", "1"), claim(), write("a.txt", "2"), claim("It is 2.")),
    reviewer: steps(reject("it is 1", "make it 2"), approve),
  })
  await reviewed.pursue(
    `Write 目标 🎯\non two lines --check "test -f a.txt" --protect README.md --max-cost 5`,
    "complete",
  )

  const replaced = await stage.chat({ worker: steps(...sleep, ...sleep, ...sleep, ...sleep) })
  await replaced.pursue("To be superseded", "waiting")
  await replaced.pursue("To be cleared", "waiting")
  await replaced.goal("clear")
  await replaced.pursue("To sleep", "waiting")
  await replaced.prompt("A word from the person")
  await replaced.settles("waiting")
  await replaced.goal("To be queued --queue")

  const paused = await stage.chat({ worker: steps(...sleep) })
  await paused.pursue("To be paused", "waiting")
  await paused.goal("pause")

  const stuck = call("update_goal", { status: "blocked", reason: "No key" })
  await (await stage.chat({ worker: steps(stuck) })).pursue("To be blocked", "blocked")
  await (await stage.chat({ worker: () => fail(401, "Bad key") })).pursue("To fail", "paused")
}

async function writeAlarms(stage: Stage) {
  const session = await stage.chat({
    worker: steps(
      call("set_alarm", { cron: "0 3 1 1 *" }),
      call("set_alarm", { until: "test -f never" }),
      call("set_alarm", { duration_seconds: 1, note: "Never answered" }),
      say("Set."),
      hang,
    ),
  })
  await session.prompt("Set alarms.")
  await session.request(5)
}

async function writeTasks(bots: BotStage) {
  const project = await bots.project({
    triage: ({ text }) => (text.includes("unclear") ? askFirst("Which one?") : proceed()),
    worker: runs(
      delivers("open.txt"),
      delivers("closed.txt"),
      [call("ask_issue", { question: "Which colour?" })],
      [hang],
    ),
  })
  await project.published()
  const closed = await project.published()
  project.hosted.mergePull(closed.pull)
  await project.scan()
  await project.reaches(closed.issue, "closed")
  await project.reaches(await project.mention("@opencodebot something unclear"), "asking")
  await project.reaches(await project.mention(), "asking")
  const working = await project.mention()
  await project.reaches(working, "working")
  await project.reply(working, "Feedback for the next round")
}

const target = join(import.meta.dirname, `format-${Object.keys(MIGRATIONS).length}`)
// Fails if the format has its fixture, which must never be written again.
mkdirSync(target)

await using bots = await new BotStage().start()
const { stage } = bots
await writeGoals(stage)
await writeTasks(bots)
await writeAlarms(stage)
await stage.host.stop()
stage.sql("VACUUM")
copyFileSync(join(stage.host.dataDirectory, "steward.db"), join(target, "steward.db"))
const read = await contents(stage.host.dataDirectory)
writeFileSync(join(target, "contents.json"), JSON.stringify(read, null, 2))
