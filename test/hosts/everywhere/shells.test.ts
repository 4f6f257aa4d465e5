import { expect, it } from "vitest"
import { delegate } from "../../support/scripts.ts"
import { chat } from "../../support/alarms.ts"
import { shell, steps } from "../../support/model.ts"
import { useStage } from "../../support/useStage.ts"
import { onRelease } from "../release.ts"

// No URL, so that nothing connects anywhere. That holds up a bot, and there is none here.
const STEWARD_DATABASE_URL = "hunter2"

const stage = useStage({ ...onRelease, env: { STEWARD_DATABASE_URL, KEPT: "yes" } })

it("keeps the fleet's database from the shells of an ordinary session and its subagent", async () => {
  const session = await stage.chat({
    worker: steps(shell("env"), delegate()),
    subagent: steps(shell("env")),
  })
  await chat(session)
  for (const role of ["worker", "subagent"] as const) {
    const { text } = await session.request(2, role)
    expect(text).toContain("KEPT=yes")
    expect(text).not.toMatch(/STEWARD_DATABASE_URL|hunter2/)
  }
})
