import assert from "node:assert/strict"
import { execFileSync } from "node:child_process"
import { mkdirSync } from "node:fs"
import { call, claim, say, steps } from "../../../test/support/model.ts"
import type { Session } from "../../../test/support/session.ts"
import { Stage } from "../../../test/support/stage.ts"
import type { Fault } from "./faults.ts"

export type Moment = "at the start" | "while running"

/** A restart gives the rows a new owner, which is no change to what they say. */
const STORED = [
  "SELECT id, status, reason, objective, usage FROM goals",
  "SELECT id, status, dueAt, note FROM alarms",
  "SELECT * FROM goalReviews",
]

const stored = (stage: Stage) => STORED.map((query) => stage.sql(query))

/** Leaves a finished goal, and a sleeping one with its alarm. */
async function fill(stage: Stage): Promise<Session> {
  const finished = await stage.chat({ worker: steps(claim()) })
  await finished.pursue("The first aim", "complete")
  const sleep = call("set_alarm", { duration_seconds: 3600, note: "Look again" })
  const sleeping = await stage.chat({ worker: steps(sleep, say("Sleeping."), claim()) })
  await sleeping.pursue("The second aim", "waiting", "alarm")
  return sleeping
}

/** What the person is told: why the plugin did not load, or else why a goal does not start. */
async function complaint(stage: Stage, directory: string): Promise<string> {
  const { error } = await stage.host.load(directory)
  if (error !== undefined) return error.split("\n")[0]
  const session = await stage.chat()
  const answer = await session.goal("A third aim").then(() => "The goal started.", String)
  assert.equal(session.requests().length, 0, `A goal that was not stored spent: ${answer}`)
  return answer
}

async function chat({ host, model }: Stage, directory: string): Promise<void> {
  const id = await host.createSession(directory, { title: "Chat" })
  await host.api("POST", `/api/session/${id}/prompt`, { text: "Hello" })
  await host.api("POST", `/api/experimental/session/${id}/wait`)
  const { data } = await host.api("GET", `/api/session/${id}/context`)
  assert.equal(model.requests.filter(({ sessionID }) => sessionID === id).length, 1)
  assert.match(JSON.stringify(data), /Nothing more/)
}

function mountDataDirectory({ host }: Stage): () => void {
  mkdirSync(host.dataDirectory, { recursive: true })
  execFileSync("mount", ["-t", "tmpfs", "-o", "size=16m", "tmpfs", host.dataDirectory])
  return () => execFileSync("umount", ["--lazy", host.dataDirectory])
}

/** Throws unless the fault is named, chat goes on, and all is there once it is repaired. */
export async function trial(fault: Fault, moment: Moment): Promise<string> {
  await using stage = await new Stage().start({ config: { snapshots: false } })
  using cleanup = new DisposableStack()
  if (fault.needsMount) cleanup.defer(mountDataDirectory(stage))
  const { host } = stage
  const sleeping = await fill(stage)
  const { directory } = sleeping.repository

  if (moment === "at the start") await host.stop()
  const before = stored(stage)
  // With room left in the write-ahead log, a full disk would go unnoticed.
  stage.sql("PRAGMA wal_checkpoint(TRUNCATE)")
  const repair = await fault.apply(host.dataDirectory)
  if (moment === "at the start") await host.start()

  const message = await complaint(stage, directory)
  assert.match(message, fault.cause)
  await chat(stage, directory)

  if (moment === "at the start") await host.stop()
  await repair()
  assert.deepEqual(stored(stage), before)
  if (moment === "at the start") await host.start()
  await host.load(directory)
  await sleeping.goal("resume")
  await sleeping.settles("complete")
  return `${fault.name}, ${moment}: named, chat answered, data whole`
}
