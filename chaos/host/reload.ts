import assert from "node:assert/strict"
import { projectConfig } from "../../test/support/scripts.ts"
import { approve, held, reject, type Reply, say, steps } from "../../test/support/model.ts"
import type { Session } from "../../test/support/session.ts"
import { Stage } from "../../test/support/stage.ts"
import { until } from "../../test/support/wait.ts"
import { insistsOn } from "./loads/Load.ts"

type Reload = (stage: Stage, session: Session) => Promise<unknown>

const NEW_TURNS = 99

const RELOADS: Record<string, Reload> = {
  "the project": ({ host }, { repository }) =>
    host.api("POST", "/api/location/reload", {}, repository.directory),

  async "the plugin's options"(stage, { repository }) {
    repository.write(projectConfig({ goal: { maxTurns: NEW_TURNS } }))
    await until("the new options", async () => {
      // Under the plan agent a goal shows its terms and does no work.
      const probe = await stage.session({ repository, create: { agent: "plan" } })
      await probe.goal("A probe").catch(() => {})
      return (await probe.state().catch(() => null))?.limits.turns === NEW_TURNS
    })
  },
}

/** The reviewer always gives `verdict`, but for the first time only once the reload is over. */
async function reloadInReview(stage: Stage, reloadIt: Reload, verdict: Reply): Promise<Session> {
  const late = held(verdict)
  const files = { ...projectConfig({}), ".gitignore": "opencode.json\n" }
  const session = await stage.session({ files, worker: insistsOn("done.txt"), reviewer: late })
  await session.goal('Write the file --check "test -f done.txt"')
  await session.request(1, "reviewer")
  await reloadIt(stage, session)
  assert.equal((await stage.host.load(session.repository.directory)).status, "active")
  late.release()
  return session
}

/** Reloads the plugin while a reviewer is being asked, and gives what held. */
export async function reload(): Promise<string[]> {
  await using stage = await new Stage().start({ config: { snapshots: false } })
  const report: string[] = []
  for (const [what, reloadIt] of Object.entries(RELOADS)) {
    const approved = await reloadInReview(stage, reloadIt, approve)
    await approved.settles("complete")
    await approved.line("Goal complete")

    const rejected = await reloadInReview(stage, reloadIt, reject("not yet", "the work"))
    await rejected.settles("paused", "rejected")
    await rejected.line("Goal paused")

    const { repository } = rejected
    const chat = await stage.session({ repository, worker: steps(say("Hi.")) })
    await chat.prompt("Hello")
    await chat.request(1)
    report.push(`a reload of ${what} in mid-review: each goal ended as its reviewer said`)
  }
  return report
}
