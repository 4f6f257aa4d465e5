import { join } from "node:path"
import { beforeAll, describe, expect, it, onTestFinished } from "vitest"
import {
  chat,
  delivered,
  inAnHour,
  makeDue,
  sessionsIn,
  statusesOf,
  wakesIn,
} from "../support/alarms.ts"
import { Host } from "../support/host.ts"
import { claim, hang, type Reply, type Responder, say, steps } from "../support/model.ts"
import { Repository } from "../support/repository.ts"
import type { Session } from "../support/session.ts"
import { useStage } from "../support/useStage.ts"
import { until } from "../support/wait.ts"

const HOUR = 3_600_000
const SUMMARY = say(
  [
    "Objective",
    "Requirements",
    "Decisions",
    "Work State",
    "Next Move",
    "Relevant Files",
    "Important Context",
  ]
    .map((heading) => `## ${heading}\n- none`)
    .join("\n\n"),
)

const stage = useStage()
const open = sessionsIn(stage)

async function withAlarm(...afterwards: (Reply | Responder)[]) {
  const worker = steps(inAnHour(), say("Later."), ...afterwards)
  const session = await open({ worker, compaction: () => SUMMARY })
  await chat(session)
  return session
}

const wakeOf = (session: Session) => ({
  id: `msg_steward_${session.id}`,
  text: "[alarm] 🔔 stored",
})

/** Leaves the rows as a process does that dies between firing an alarm and the model's answer. */
function storeWake(session: Session) {
  const { id, text } = wakeOf(session)
  stage.sql("UPDATE alarms SET status = 'fired' WHERE sessionID = ?", session.id)
  stage.sql(
    `INSERT INTO wakes SELECT ?, id, sessionID, host, owner, ?, 'a wake', 0
     FROM alarms WHERE sessionID = ?`,
    id,
    text,
    session.id,
  )
}

async function sendWake(session: Session, resume = true) {
  await session.api("POST", "/synthetic", { ...wakeOf(session), resume })
  if (resume) await session.request(3)
}

async function compact(session: Session) {
  await session.api("POST", "/compact", {})
  await session.request(1, "compaction")
  await session.idle()
  expect(JSON.stringify(await session.api("GET", "/context"))).not.toContain(wakeOf(session).id)
}

async function sleepingGoal(...afterwards: (Reply | Responder)[]) {
  const session = await open({ worker: steps(inAnHour(), say("Asleep."), ...afterwards) })
  await session.goal("Wait for the deploy")
  await session.settles("waiting", "alarm")
  return session
}

describe("after kill -9, once any project loads", () => {
  // One crash serves every case: each session stands at another point of delivery when it comes.
  const scenes = {
    overdue: () => withAlarm(),
    gone: () => withAlarm(),
    unsent: () => withAlarm(),
    inInbox: async () => {
      const session = await withAlarm()
      await sendWake(session, false)
      return session
    },
    answered: async () => {
      const session = await withAlarm()
      await sendWake(session)
      await session.idle()
      return session
    },
    answeredThenFolded: async () => {
      const session = await scenes.answered()
      await compact(session)
      await chat(session)
      return session
    },
    foldedUnanswered: async () => {
      const session = await withAlarm(hang)
      await sendWake(session)
      await session.interrupt()
      await session.idle()
      await compact(session)
      return session
    },
    midRequest: async () => {
      const session = await withAlarm(hang)
      makeDue(stage, session)
      await session.request(3)
      return session
    },
    sleeper: () => sleepingGoal(claim()),
    goalMidRequest: async () => {
      const session = await sleepingGoal(hang, claim())
      makeDue(stage, session)
      await session.request(3)
      return session
    },
  }
  const at = {} as Record<keyof typeof scenes, Session>

  beforeAll(async () => {
    await Promise.all(
      Object.entries(scenes).map(async ([name, set]) => Object.assign(at, { [name]: await set() })),
    )
    await stage.host.stop("SIGKILL")
    for (const session of [at.overdue, at.gone, at.sleeper]) makeDue(stage, session, HOUR / 2)
    for (const session of [
      at.unsent,
      at.inInbox,
      at.answered,
      at.answeredThenFolded,
      at.foldedUnanswered,
    ])
      storeWake(session)
    stage.sql("UPDATE alarms SET sessionID = 'ses_gone' WHERE sessionID = ?", at.gone.id)
    stage.sql(
      "UPDATE goals SET updatedAt = updatedAt - ? WHERE sessionID = ?",
      5 * HOUR,
      at.sleeper.id,
    )
    await stage.host.start()
    await stage.host.load(new Repository(stage.host.home).directory)
  })

  const requestsOf = async (session: Session) => {
    await delivered(stage, session)
    return session.requests()
  }

  it("fires an alarm that came due meanwhile, marked late", async () => {
    const requests = await requestsOf(at.overdue)
    expect(requests).toHaveLength(3)
    expect(requests[2]?.last).toMatch(/🔔[^]*late by 18\d\ds/)
    expect(await at.overdue.line("🔔")).toContain(", late")
  })

  it("fails an alarm whose session is gone", async () => {
    const status = () =>
      stage.sql("SELECT status FROM alarms WHERE sessionID = 'ses_gone'")[0]?.status
    await until("the failure", () => status() === "failed")
    await until("the log", () => stage.log().includes("failed: session ses_gone is gone"))
  })

  it.each(["unsent", "inInbox", "answered"] as const)(
    "gives a wake that was %s one turn",
    async (name) => {
      const requests = await requestsOf(at[name])
      expect(requests).toHaveLength(3)
      expect(wakesIn(requests[2])).toHaveLength(1)
    },
  )

  it("does not repeat an answered wake that a compaction folded away", async () => {
    expect(await requestsOf(at.answeredThenFolded)).toHaveLength(4)
  })

  it.each(["midRequest", "foldedUnanswered"] as const)(
    "nudges once for a wake cut off %s",
    async (name) => {
      const requests = await requestsOf(at[name])
      expect(requests).toHaveLength(4)
      expect(requests[3]?.last).toContain("has not been acted on")
      expect(wakesIn(requests[3]).length).toBeLessThanOrEqual(1)
    },
  )

  it.each(["sleeper", "goalMidRequest"] as const)(
    "completes the %s goal in its second turn",
    async (name) => {
      await delivered(stage, at[name])
      expect((await at[name].settles("complete")).usage.turns).toBe(2)
      expect(wakesIn(at[name].requests().at(-1))).toHaveLength(1)
    },
  )
})

it("delivers each alarm once with two hosts and several projects, also when one host dies", async () => {
  const moved = await stage.session({ worker: steps(inAnHour()) })
  await chat(moved)
  const early = [moved, await withAlarm()]
  const late = await withAlarm()
  const env = { XDG_DATA_HOME: join(stage.host.home, "data") }
  const second = await new Host({ modelUrl: stage.model.url, env }).start()
  onTestFinished(() => second.dispose())
  for (const { repository } of early) await second.load(repository.directory)

  const ownerOf = ({ id }: Session) =>
    stage.sql("SELECT owner FROM alarms WHERE sessionID = ?", id)[0]?.owner
  await second.api("POST", `/api/session/${moved.id}/prompt`, { text: "Over here now." })
  await until("the alarm to follow its session", () => ownerOf(moved) !== ownerOf(late))
  await moved.request(3)

  for (const session of early) makeDue(stage, session)
  for (const session of early) await delivered(stage, session)
  await stage.host.stop("SIGKILL")
  makeDue(stage, late)
  await delivered(stage, late)

  for (const session of [...early, late]) {
    expect(session.requests().flatMap(wakesIn)).toHaveLength(1)
    expect(statusesOf(stage, session)).toEqual(["fired"])
  }
})
