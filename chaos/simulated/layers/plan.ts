import { Effect } from "effect"
import type { Plan } from "../../../src/domain/plan/Plan.ts"
import { type Project, ProjectError } from "../../../src/services/Project.ts"
import { isTick, namesIn, PROJECT, tickOf } from "../Files.ts"
import type { Process } from "../Process.ts"

/** A step's text is its wish, and so is its key. A copy of the plan is a folder of ticks. */
export const planMethods = (
  process: Process,
): Pick<Project["Service"], "readPlan" | "tickPlan"> => {
  const { files } = process.world
  const read = (): Plan => ({
    source: "",
    steps: files.plan.map((wish) => ({
      key: wish,
      title: `Fulfil ${wish}`,
      text: `Fulfil ${wish}`,
      status: files.at(PROJECT).includes(tickOf(wish)) ? "skipped" : "pending",
      links: [],
    })),
    criteria: [],
    prose: "",
    links: [],
    strayBoxes: 0,
  })
  const halfSaved = () => new ProjectError({ reason: "no-steps", message: "It has no steps." })
  return {
    readPlan: () => process.read("reading the plan", () => Effect.sync(read), halfSaved),
    tickPlan: (copy, { before, done }) =>
      Effect.sync(() =>
        files.replace(copy, [...namesIn(before).filter(isTick), ...[...done].map(tickOf)]),
      ),
  }
}
