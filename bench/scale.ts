import { call, claim, type Responder, say, steps } from "../test/support/model.ts"
import { Stage } from "../test/support/stage.ts"
import { copyRows } from "./copyRows.ts"
import type { Figure } from "./figures.ts"
import { megabytes } from "./process.ts"

const FACTOR = 10
const UNCHANGED = 1.5
/** This much is put down to the host's garbage collection. */
const NOISE_MEGABYTES = 25
const LONGEST_RUN_MILLIS = 600_000

interface Work {
  goals: number
  turns: number
  /** Finished goals in the database, each with a review and an alarm. */
  history: number
}

type Run = Record<"millis" | "megabytes" | "overviewMillis", number>

/** Each turn makes a new call, and the last one claims. */
const worker = (turns: number): Responder =>
  steps(
    ...Array.from({ length: turns }, (_, turn) => [
      call("read", { path: ".", limit: turn + 1 }),
      turn + 1 === turns ? claim() : say("On."),
    ]).flat(),
  )

async function pursue(stage: Stage, goals: number, turns: number) {
  const sessions = []
  while (sessions.length < goals) sessions.push(await stage.chat({ worker: worker(turns) }))
  await Promise.all(
    sessions.map(async (session) => {
      await session.goal(`Look around --max-turns ${turns}`)
      await session.request(2 * turns, "worker", LONGEST_RUN_MILLIS)
      await session.idle()
      await session.reaches("complete")
    }),
  )
}

function addHistory(stage: Stage, count: number) {
  const copy = (table: string, changes: Record<string, string>) =>
    copyRows(stage, { table, originals: 1 }, count, changes)
  const past = { sessionID: "'ses_past_' || i" }
  const before = "createdAt - 600000 * i"
  copy("goals", { ...past, id: "'past_' || i", createdAt: before, updatedAt: before })
  copy("goalReviews", { id: "NULL", goalID: "'past_' || i" })
  copy("alarms", { ...past, id: "NULL", uuid: "hex(randomblob(16))" })
}

async function run({ goals, turns, history }: Work): Promise<Run> {
  await using stage = await new Stage().start({ config: { snapshots: false } })
  const sleep = call("set_alarm", { duration_seconds: 1 })
  const first = await stage.chat({ worker: steps(sleep, say("Sleeping."), claim()) })
  await first.pursue("Warm the host up", "complete")
  addHistory(stage, history)

  const idle = megabytes(stage.host, "VmHWM")
  const begun = performance.now()
  await pursue(stage, goals, turns)
  const ended = performance.now()
  await stage.host.rpc(first.repository.directory, "overview")
  return {
    millis: ended - begun,
    overviewMillis: performance.now() - ended,
    megabytes: megabytes(stage.host, "VmHWM") - idle,
  }
}

export async function scale(): Promise<Figure[]> {
  const usual: Work = { goals: 2, turns: 20, history: 10_000 }
  const base = await run(usual)
  const figures: Figure[] = []
  for (const size of ["goals", "turns", "history"] as const) {
    const large = await run({ ...usual, [size]: usual[size] * FACTOR })
    const linear = (what: string, key: keyof Run, limit: number, noise = 0): Figure => ({
      name: `${size}, ${usual[size]} to ${usual[size] * FACTOR}: ${what}`,
      values: { Usual: base[key], "Ten times": large[key] },
      target: {
        text: "growth",
        result: Math.max(large[key] - noise, 0) / Math.max(base[key], 1),
        limit,
      },
    })
    // More history is no more work for a goal.
    const limit = size === "history" ? UNCHANGED : FACTOR
    figures.push(
      linear("time, ms", "millis", limit),
      linear("added memory, MB", "megabytes", limit, NOISE_MEGABYTES),
      ...(size === "history" ? [linear("status, ms", "overviewMillis", FACTOR)] : []),
    )
  }
  return figures
}
