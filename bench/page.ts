import assert from "node:assert/strict"
import { statSync, writeFileSync } from "node:fs"
import { join } from "node:path"
import { pathToFileURL } from "node:url"
import { Effect } from "effect"
import { drawPage, readStyles } from "../src/cli/page/page.ts"
import * as Node from "../src/layers/node.ts"
import { launchChromium } from "../test/support/chromium.ts"
import { JobProject, writes } from "../test/support/jobs.ts"
import { say } from "../test/support/model.ts"
import { SimulatedStage } from "../test/support/simulatedStage.ts"
import { until } from "../test/support/wait.ts"
import { type Figure, median } from "./figures.ts"

const [STEPS, LINES, OPENINGS] = [200, 200, 5]
const PATIENCE = 1_800_000

const repeated = (times: number, line: (at: number) => string): string =>
  Array.from({ length: times }, (_, at) => `${line(at)}\n`).join("")

/** Works through a plan whose every step adds a file. */
async function finishPlan(stage: SimulatedStage): Promise<JobProject> {
  const plan = repeated(STEPS, (at) => `- [ ] Add part ${at}`)
  const code = repeated(LINES, (at) => `export const value${at} = compute(${at})`)
  const turns = new Map<string, ReturnType<typeof writes>>()
  const work = await new JobProject(stage, { "PLAN.md": plan }).open({
    worker: (request) => {
      const left = turns.get(request.sessionID) ?? writes(`part${turns.size}.js`, code)
      turns.set(request.sessionID, left)
      const turn = left.shift() ?? say("Done.")
      return typeof turn === "function" ? turn(request) : turn
    },
  })
  await work.start("--plan PLAN.md")
  const hasStopped = async () => !/preparing|active|waiting/.test((await work.jobs())[0].status)
  await until("the plan to end", hasStopped, PATIENCE)
  return work
}

export async function page(): Promise<Figure[]> {
  const stage = await new SimulatedStage().start()
  try {
    const work = await finishPlan(stage)
    const [{ id, status }] = await work.jobs()
    assert.equal(status, "complete")
    const file = join(stage.home, "report.html")
    const began = performance.now()
    const styles = await Effect.runPromise(Effect.provide(readStyles, Node.layer))
    writeFileSync(file, drawPage(await work.rpc("story", { jobID: id }), styles))
    const writing = performance.now() - began

    await using browser = await launchChromium()
    const openings: number[] = []
    while (openings.length < OPENINGS) {
      const tab = await browser.newPage()
      const start = performance.now()
      await tab.goto(pathToFileURL(file).href)
      await tab
        .getByText(`Add part ${STEPS - 1}`)
        .last()
        .waitFor({ state: "attached" })
      await tab.evaluate("new Promise(requestAnimationFrame)")
      openings.push(performance.now() - start)
      await tab.close()
    }
    const opening = median(openings)
    return [
      { name: "Gathering and writing it, ms", values: { Steward: writing } },
      { name: "Its size, MB", values: { Steward: statSync(file).size / 1e6 } },
      {
        name: "Opening it in Chromium, ms",
        values: { Steward: opening },
        target: { text: "Steward", result: opening, limit: 2000 },
      },
    ]
  } finally {
    await stage.dispose()
  }
}
