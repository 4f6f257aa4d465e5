import { call, say, steps } from "../test/support/model.ts"
import { Repository } from "../test/support/repository.ts"
import { Stage } from "../test/support/stage.ts"
import { until } from "../test/support/wait.ts"
import { copyRows } from "./copyRows.ts"
import { type Figure, median, percentile } from "./figures.ts"
import { idlePercent } from "./process.ts"

const PENDING = 10_000
const FINISHED = 100_000
const SESSIONS = 10
const SAMPLES = 200
/** Leaves the host time to answer one wake before the next. */
const SPACING_MILLIS = 400
/** The timer notices rows that another process wrote within 5 s. */
const LEAD_MILLIS = 7000
const IDLE_WINDOW_MILLIS = 10_000

const copyAlarms = (stage: Stage, count: number, changes: Record<string, string>) =>
  copyRows(stage, { table: "alarms", originals: SESSIONS }, count, {
    id: "NULL",
    uuid: "hex(randomblob(16))",
    ...changes,
  })

async function fill(stage: Stage, finished: number) {
  const repository = new Repository(stage.host.home)
  for (let made = 0; made < SESSIONS; made++) {
    const worker = steps(call("set_alarm", { duration_seconds: 86_400 }), say("Set."))
    const session = await stage.session({ repository, worker })
    await session.prompt("Set an alarm.")
    await session.request(2)
    await session.idle()
  }
  // A session may have only 100 pending, and these never come due, so their sessions are made up.
  copyAlarms(stage, PENDING, { sessionID: "'ses_other_' || (i / 100)", dueAt: "dueAt + i" })
  if (finished > 0) copyAlarms(stage, finished, { status: "'fired'", dueAt: "createdAt - i" })
}

/** For each alarm, the time from when it was due to the host's own stamp on receiving it. */
async function lateness(stage: Stage, firstDueAt: number): Promise<number[]> {
  const dueAt = `${firstDueAt} + i * ${SPACING_MILLIS}`
  copyAlarms(stage, SAMPLES, { dueAt, note: `'due ' || (${dueAt})` })
  const samples: number[] = []
  for await (const { type, created, data } of stage.host.events()) {
    if (type !== "session.inbox.enqueued") continue
    const due = /due (\d+)/.exec(data.item.payload.text)?.[1]
    if (due !== undefined && samples.push(created - Number(due)) === SAMPLES) break
  }
  await until("the last wake", () => stage.sql("SELECT 1 FROM wakes").length === 0)
  return samples
}

const pair = (name: string, [fresh, old]: number[], slack: number): Figure => ({
  name,
  values: { "10,000 pending": fresh, "and 100,000 finished": old },
  target: { text: "difference", result: old - fresh, limit: slack },
})

export async function alarms(): Promise<Figure[]> {
  await using fresh = await new Stage().start()
  await using old = await new Stage().start()
  await fill(fresh, 0)
  await fill(old, FINISHED)

  // The two hosts' alarms alternate, so that both meet the same load.
  const start = Date.now() + LEAD_MILLIS
  const late = await Promise.all([
    lateness(fresh, start),
    lateness(old, start + SPACING_MILLIS / 2),
  ])
  const idle = await Promise.all(
    [fresh, old].map(({ host }) => idlePercent(host, IDLE_WINDOW_MILLIS)),
  )

  const tails = late.map((samples) => percentile(samples, 0.99))
  const tail = pair("Lateness at the 99th percentile, ms", tails, 10)
  return [
    { ...tail, target: { text: "either", result: Math.max(...tails), limit: 50 } },
    { ...tail, name: "The same, compared" },
    pair("Median lateness, ms", late.map(median), 2),
    pair("Idle CPU of the whole host, %", idle, 0.3),
  ]
}
