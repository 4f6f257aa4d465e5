import { Effect } from "effect"
import { Argument, Command } from "effect/cli"
import { describePlan, type Plan, viewPlan } from "../../domain/plan/Plan.ts"
import { preview } from "../../domain/text.ts"
import { Project } from "../../services/Project.ts"
import { answer } from "../output.ts"

const LINE_CHARACTERS = 100

const listed = (heading: string, items: ReadonlyArray<string>): ReadonlyArray<string> =>
  items.length === 0
    ? []
    : ["", heading, ...items.map((item) => `  ${preview(item, LINE_CHARACTERS)}`)]

const describe = (plan: Plan): string => {
  const width = String(plan.steps.length).length
  const links = new Set([plan, ...plan.steps].flatMap((part) => part.links))
  return [
    describePlan(plan),
    "",
    ...plan.steps.map(
      ({ title, status }, at) =>
        `  ${String(at + 1).padStart(width)}  ${status}  ${preview(title, LINE_CHARACTERS)}`,
    ),
    ...listed("Criteria", plan.criteria),
    ...listed("Linked files", [...links]),
  ].join("\n")
}

export const plan = Command.make(
  "plan",
  { file: Argument.String("file").pipe(Argument.withDescription("A plan, in Markdown")) },
  Effect.fnUntraced(function* ({ file }) {
    const project = yield* Project
    const found = yield* project.readPlan(file)
    yield* answer(viewPlan(found), describe(found))
  }),
).pipe(Command.withDescription("Print the steps that a plan would give, and start nothing"))
