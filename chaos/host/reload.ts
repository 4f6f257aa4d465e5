import assert from "node:assert/strict"
import { approve, hang, held, reject, say, steps } from "../../test/support/model.ts"
import { Stage } from "../../test/support/stage.ts"
import { insistsOn } from "./loads/Load.ts"

const GOAL = 'Write the file --check "test -f done.txt"'

/** Reloads the plugin while a reviewer is being asked, and gives what held. */
export async function reload(): Promise<string[]> {
  await using stage = await new Stage().start({ config: { snapshots: false } })

  async function reloadInReview(...reviewer: Parameters<typeof steps>) {
    const session = await stage.session({
      worker: insistsOn("done.txt"),
      reviewer: steps(...reviewer),
    })
    const { directory } = session.repository
    await session.goal(GOAL)
    await session.request(1, "reviewer")
    await stage.host.api("POST", "/api/location/reload", {}, directory)
    assert.equal((await stage.host.load(directory)).status, "active")
    return session
  }

  const unanswered = await reloadInReview(hang, approve)
  await unanswered.settles("complete", undefined, 180_000)
  assert.equal(unanswered.requests("reviewer").length, 2)
  console.error(
    unanswered.requests().map((r) => r.last),
    await unanswered.lines(),
  )

  const late = held(reject("not yet", "the work"))
  const rejected = await reloadInReview(late, ...Array(9).fill(reject("not yet", "the work")))
  late.release()
  await rejected.settles("paused", undefined, 180_000)

  const chat = await stage.chat({ worker: steps(say("Hi.")) })
  await chat.prompt("Hello")
  await chat.request(1)
  return [
    "a review that a reload cut off was asked again, and the goal completed",
    "a rejection that came after a reload completed nothing, and chat went on",
  ]
}
