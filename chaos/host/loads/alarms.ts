import assert from "node:assert/strict"
import { call, steps } from "../../../test/support/model.ts"
import { Repository } from "../../../test/support/repository.ts"
import type { Session } from "../../../test/support/session.ts"
import type { MakeLoad } from "./Load.ts"

const SECONDS = [1, 2, 4]

/** Ordinary sessions that set alarms, which come due before, during and after a kill. */
export const alarms: MakeLoad = async ({ stage }) => {
  const repository = new Repository(stage.host.home)
  const sessions: Session[] = []
  const setting = SECONDS.flatMap(
    (seconds) => call("set_alarm", { duration_seconds: seconds }).calls!,
  )
  return {
    directories: [repository.directory],
    async feed() {
      const session = await stage.session({ repository, worker: steps({ calls: setting }) })
      sessions.push(session)
      await session.prompt("Set three alarms.")
    },
    hasSettled: async () =>
      stage.sql("SELECT 1 FROM alarms WHERE status = 'pending' UNION SELECT 1 FROM wakes")
        .length === 0,
    async check() {
      let delivered = 0
      for (const session of sessions) {
        await session.idle()
        const read = session.requests().at(-1)?.text ?? ""
        const rows = stage.sql("SELECT id, status FROM alarms WHERE sessionID = ?", session.id)
        assert.ok(rows.length >= read.split("Alarm set: ").length - 1, `An alarm was lost: ${read}`)
        for (const { id, status } of rows) {
          const times = read.split(`s ago, id=${String(id)})`).length - 1
          assert.deepEqual({ id, status, times }, { id, status: "fired", times: 1 }, read)
          delivered++
        }
      }
      return { amount: delivered, what: "alarms that each reached the model once" }
    },
  }
}
