import assert from "node:assert/strict"
import { call, claim, reject, type Responder, say, shell, steps } from "../../test/support/model.ts"
import type { Stage } from "../../test/support/stage.ts"
import { sectionOf } from "../evidence.ts"
import { narrate, speak } from "../print.ts"
import { follow } from "../transcript.ts"

const GOAL = 'Confirm that the deploy goes live --check "grep live deploy.status"'
const SLEEP_SECONDS = 8

const files = { ".gitignore": "deploy.status\n", "deploy.status": "rolling out\n" }

const worker = steps(
  shell("cat deploy.status"),
  call("set_alarm", { duration_seconds: SLEEP_SECONDS, note: "Look at the deploy again." }),
  say("It is still rolling out. I will wait."),
  shell("cat deploy.status"),
  claim("The status is live."),
  say("The deploy is live."),
)

const reviewer: Responder = (request) =>
  /^result: "live/m.test(sectionOf(request, "tool-calls"))
    ? say("verdict: approved\nreason: the recorded tool calls show the deploy live")
    : reject("no tool call shows the deploy live", "look at the deploy")

export async function sleepingGoal(stage: Stage) {
  const session = await stage.session({ files, worker, reviewer })
  const printNews = follow(session)
  speak("you", `/goal ${GOAL}`)
  await session.goal(GOAL)
  await session.settles("waiting", "alarm")
  await session.line("Goal waiting")
  await printNews()

  const before = session.requests().length
  session.repository.write({ "deploy.status": "live\n" })
  narrate(`\nThe session is idle, titled "${await session.title()}". The deploy finishes.\n`)

  await session.settles("complete")
  await session.line("Goal complete")
  await printNews()

  const [asleep, awake] = session.requests().slice(before - 1)
  assert.match(awake.last, /alarm fired[^]*Look at the deploy again/)
  const seconds = ((awake.receivedAt - asleep.receivedAt) / 1000).toFixed(1)
  narrate(`\nNo model was asked anything in the ${seconds} s before the wake.`)
}
