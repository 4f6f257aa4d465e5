import { mkdirSync, symlinkSync } from "node:fs"
import { join } from "node:path"
import { expect, it } from "vitest"
import { chat, delivered, inAnHour, makeDue, statusesOf } from "../../support/alarms.ts"
import { claim, hang, steps } from "../../support/model.ts"
import type { Session } from "../../support/session.ts"
import { Stage } from "../../support/stage.ts"
import { onRelease } from "../release.ts"

const config = { snapshots: false }

const rowsOf = (stage: Stage, ...sessions: Session[]) =>
  sessions.flatMap(({ id }) =>
    ["goals", "alarms"].flatMap((table) =>
      stage.sql(`SELECT status, owner, revision FROM ${table} WHERE sessionID = ?`, id),
    ),
  )

it("leaves the other OpenCode's goals and alarms alone, on one database and in one project", async () => {
  await using one = await new Stage().start({ ...onRelease, config })
  await using two = await new Stage().start({ config })
  mkdirSync(one.host.dataDirectory, { recursive: true })
  symlinkSync(one.host.dataDirectory, join(two.host.home, "data/opencode-steward"))
  const { repository } = await one.session()

  for (const [dying, living] of [
    [one, two],
    [two, one],
  ]) {
    const working = await dying.session({ repository, worker: steps(hang, claim()) })
    const sleeping = await dying.session({ repository, worker: steps(inAnHour()) })
    await working.goal("Outlive the host")
    await working.request(1)
    await chat(sleeping)
    await dying.host.stop()
    makeDue(dying, sleeping)
    const orphans = rowsOf(dying, working, sleeping)

    // Its goal loop and its alarm timer both make passes while it sees these through.
    const own = await living.session({
      repository,
      worker: steps(inAnHour(), { text: "Asleep." }, claim()),
    })
    await own.pursue("Sleep, then finish", "waiting", "alarm")
    makeDue(living, own)
    await own.settles("complete")
    expect(await living.host.rpc(repository.directory, "listAlarms")).toEqual([])
    expect(rowsOf(living, working, sleeping)).toEqual(orphans)

    await dying.host.start()
    await dying.host.load(repository.directory)
    await working.settles("complete")
    await delivered(dying, sleeping)
    expect(statusesOf(dying, sleeping)).toEqual(["fired"])
    expect(sleeping.requests()).toHaveLength(3)
  }
})
