import { expect, it } from "vitest"
import { claim, hang, steps } from "../../support/model.ts"
import { hasTmux, Terminal } from "../../support/terminal.ts"
import { useStage } from "../../support/useStage.ts"
import { onRelease, release } from "../release.ts"

const stage = useStage(onRelease)

it.skipIf(!hasTmux)("takes /goal as typed, pauses at Esc, and announces the end", async () => {
  const session = await stage.session({ worker: steps(hang, claim()) })
  await using terminal = new Terminal(stage.host)
  await terminal.open(session.repository.directory, "-s", session.id)
  await terminal.shows("My session")

  await terminal.submit("/goal Say nothing")
  await session.request(1)
  await terminal.shows(/esc interrupt/)
  await terminal.press("Escape")
  await terminal.shows(/again to interrupt/)
  await terminal.press("Escape")
  await session.settles("paused", "interrupted")
  await terminal.shows("Goal paused")
  // OpenCode 1 has the title, the status lines and the toasts, but not the sidebar.
  if (release !== "1.19") await terminal.shows(/tokens [█░]/)

  await terminal.submit("/goal resume")
  await terminal.shows("Goal complete: Say nothing")
  expect((await session.settles("complete")).usage.turns).toBe(2)
})
