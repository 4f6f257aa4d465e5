/// <reference lib="esnext.disposable" />
import { expect, test } from "vitest"
import { CHECKOUT } from "../../support/host.ts"
import { claim, held, say, steps, write } from "../../support/model.ts"
import { Stage } from "../../support/stage.ts"
import { hasTmux, Terminal } from "../../support/terminal.ts"
import { until } from "../../support/wait.ts"

test("the TUI loads from a checkout, answers while busy, and announces a goal's end", async ({
  skip,
}) => {
  if (!hasTmux) {
    process.stderr.write("The TUI's tests were skipped: tmux is not installed.\n")
    skip("tmux is not installed")
  }
  await using stage = await new Stage().start({ plugin: CHECKOUT })
  const busy = held(write("b.txt", "b"))
  const session = await stage.session({
    worker: steps(write("a.txt", "a"), busy, claim(), say("Done.")),
  })
  await session.pursue("Write a.txt --max-tokens 1", "paused")
  await using terminal = new Terminal(stage.host)
  await terminal.open(session.repository.directory, "-s", session.id)
  expect(await terminal.shows("goal paused (budget-tokens)")).toContain("tokens ████████████")

  await terminal.submit("/bot ")
  await terminal.shows("This project has no bot")
  await session.goal("--edit --max-tokens 9000")
  await session.goal("resume")
  await session.request(2)

  await terminal.submit("/goal status")
  expect(await terminal.shows("Objective: Write a.txt")).not.toContain("Failed")
  // The prompt is empty if the next words stand alone in it.
  await terminal.submit("skip that")
  await until("the message", async () =>
    JSON.stringify(await session.api("GET", "/inbox")).includes("skip that"),
  )
  expect(await terminal.screen()).not.toMatch(/Failed|\/goal status/)
  busy.release()
  expect((await session.request(3)).text).toContain("skip that")

  await terminal.shows("Goal complete: Write a.txt")
  expect(await terminal.shows("Verdict approved")).toContain("goal complete")
})
