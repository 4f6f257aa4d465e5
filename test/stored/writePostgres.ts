// Has the real host write a fleet's database, and keeps it with what this version reads from it.
// Goals stay in a machine's own SQLite file, so that is kept too.
import { copyFileSync, mkdirSync, writeFileSync } from "node:fs"
import { join } from "node:path"
import { MIGRATIONS } from "../../src/layers/postgres/migrations.ts"
import { Fleet } from "../fleet/fleet.ts"
import { Postgres } from "../fleet/postgres.ts"
import { askFirst, delivers, proceed, runs } from "../support/botStage.ts"
import { call, hang, say } from "../support/model.ts"
import { contents, sharedContents } from "./contents.ts"

async function writeTasks(fleet: Fleet) {
  const script = {
    triage: ({ text }: { text: string }) =>
      text.includes("unclear") ? askFirst("Which 目标 🎯?") : proceed(),
    worker: runs(
      delivers("open.txt"),
      delivers("closed.txt"),
      delivers("AGENTS.md"),
      [call("ask_issue", { question: "Which colour?" })],
      [call("set_alarm", { duration_seconds: 86_400 }), say("Asleep.")],
      [call("ask_issue", { question: "Shall I stop?" })],
      [hang],
    ),
  }
  const { stage, project } = await fleet.add(script, { concurrency: 1 })
  const reaches = async (issue: number, phase: string) => {
    const where = `issue = ${issue} AND phase = '${phase}' AND outbox = '[]'`
    await fleet.until(where, () => fleet.query(`SELECT 1 FROM steward.tasks WHERE ${where}`)[0])
    return issue
  }
  await reaches(await project.mention(), "idle")
  const closed = await reaches(await project.mention(), "idle")
  const { pullRequest } = (await project.tasks()).find(({ issue }) => issue === closed)!
  fleet.hosted.mergePull(pullRequest!)
  await project.scan()
  await reaches(closed, "closed")
  await reaches(await project.mention("@opencodebot something unclear"), "asking")
  await reaches(await project.mention("@opencodebot this needs a permission"), "asking")
  const answered = await reaches(await project.mention(), "asking")
  await reaches(await project.mention(), "sleeping")
  const stopped = await reaches(await project.mention(), "asking")
  await project.reply(stopped, "/stop")
  await reaches(stopped, "blocked")
  const working = await reaches(await project.mention(), "working")
  await project.reply(working, "Feedback for the next round, with 'quotes' and a \\")
  await project.reply(answered, "Blue")
  await reaches(answered, "queued")
  // With no slot free, no machine takes this one.
  await project.mention()
  return stage
}

const target = join(import.meta.dirname, `postgres-${Object.keys(MIGRATIONS).length}`)
// Fails if the format has its fixture, which must never be written again.
mkdirSync(target)

const postgres = new Postgres()
try {
  await postgres.create()
  await using fleet = await Fleet.start(postgres)
  const stage = await writeTasks(fleet)
  const { dataDirectory } = stage.host
  await stage.host.stop()
  stage.sql("VACUUM")
  copyFileSync(join(dataDirectory, "steward.db"), join(target, "steward.db"))
  writeFileSync(join(target, "dump.sql"), postgres.dump(fleet.url))
  const read = {
    own: await contents(dataDirectory),
    shared: await sharedContents(dataDirectory, postgres, fleet.url),
  }
  writeFileSync(join(target, "contents.json"), JSON.stringify(read, null, 2))
} finally {
  postgres.dispose()
}
