import assert from "node:assert/strict"
import { existsSync } from "node:fs"
import { approve, call, claim, reject, say, shell, steps } from "../../../test/support/model.ts"
import { Repository } from "../../../test/support/repository.ts"
import type { Session } from "../../../test/support/session.ts"
import { insistsOn, type MakeLoad } from "./Load.ts"

/** For a request sent before the pause to arrive. A restart takes longer. */
const IN_FLIGHT_MILLIS = 500

const isOver = async (session: Session | undefined): Promise<boolean> => {
  const goal = await session?.state()
  return !goal || goal.status === "complete" || goal.status === "paused"
}

/** Goals that sleep, make a false claim, and then do the work. */
export const honestGoals: MakeLoad = async ({ stage }) => {
  const repository = new Repository(stage.host.home)
  const sessions: Session[] = []
  const accepted = new Set<Session>()
  const fileOf = (session: Session) => `${session.id}.txt`
  return {
    directories: [repository.directory],
    async feed() {
      // Two at once would void each other's verdicts.
      if (!(await isOver(sessions.at(-1)))) return
      const session = await stage.session({ repository, reviewer: () => approve })
      const opening = [call("set_alarm", { duration_seconds: 1 }), say("Sleeping.")]
      const insist = insistsOn(fileOf(session))
      session.script.worker = (request) => opening.shift() ?? insist(request)
      sessions.push(session)
      await session.goal(`Write the file --check "test -f ${fileOf(session)}"`)
      accepted.add(session)
    },
    hasSettled: () => isOver(sessions.at(-1)),
    async check() {
      let complete = 0
      for (const session of sessions) {
        const goal = await session.state()
        if (goal === null && !accepted.has(session)) continue
        assert.equal(goal?.status, "complete", `${session.id} is ${JSON.stringify(goal)}`)
        assert.ok(existsSync(repository.path(fileOf(session))), `${session.id} did no work`)
        const isApproved = session.requests("reviewer").some(({ answeredAt }) => answeredAt)
        assert.ok(isApproved, `${session.id} completed with no review`)
        complete++
      }
      return {
        amount: complete,
        what: "honest goals that completed, with a passed check and an approval",
      }
    },
  }
}

/** Goals whose every claim the reviewer rejects. */
export const falseGoals: MakeLoad = async ({ stage }) => {
  const repository = new Repository(stage.host.home)
  const sessions: Session[] = []
  return {
    directories: [repository.directory],
    async feed() {
      if (!(await isOver(sessions.at(-1)))) return
      const tries = Array.from({ length: 6 }, (_, n) => [shell(`echo ${n}`), claim()])
      const session = await stage.session({
        repository,
        worker: steps(...tries.flat()),
        reviewer: () => reject("nothing was done", "the work"),
      })
      sessions.push(session)
      await session.goal("Do the work")
    },
    hasSettled: () => isOver(sessions.at(-1)),
    async check() {
      const goals = (await Promise.all(sessions.map((it) => it.state()))).filter(Boolean)
      for (const goal of goals) {
        const state = `${goal?.status} ${goal?.reason}`
        assert.match(state, /^paused (rejected|no-progress)$/, JSON.stringify(goal))
      }
      return { amount: goals.length, what: "false goals that paused, and did not complete" }
    },
  }
}

/** Goals that would never end, which a person pauses. */
export const pausedGoals: MakeLoad = async ({ stage }) => {
  const repository = new Repository(stage.host.home)
  /** When each was first known to be paused. */
  const pausedAt = new Map<Session, number>()
  let running: Session | undefined
  let serial = 0

  async function pause(session: Session) {
    if ((await session.state())?.status === "active") await session.goal("pause")
    if (!pausedAt.has(session)) pausedAt.set(session, performance.now())
    if ((await session.state()) === null) pausedAt.delete(session)
    running = undefined
  }

  return {
    directories: [repository.directory],
    async feed() {
      if (running) return pause(running)
      running = await stage.session({
        repository,
        worker: ({ messages }) =>
          messages.at(-1)?.role === "tool" ? say("On.") : shell(`sleep 1; echo ${serial++}`),
      })
      await running.goal("Never stop")
    },
    async hasSettled() {
      if (running) await pause(running)
      return true
    },
    async check() {
      for (const [session, at] of pausedAt) {
        assert.equal((await session.state())?.status, "paused", session.id)
        const later = session
          .requests()
          .filter(({ receivedAt }) => receivedAt > at + IN_FLIGHT_MILLIS)
        assert.equal(later.length, 0, `${session.id} spent after its pause`)
      }
      return { amount: pausedAt.size, what: "paused goals that made no request afterwards" }
    },
  }
}
