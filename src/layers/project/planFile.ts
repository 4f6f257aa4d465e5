import { createHash } from "node:crypto"
import { basename, dirname, join, resolve, sep } from "node:path"
import { Effect, FileSystem } from "effect"
import { MAX_PLAN_BYTES, MAX_PLAN_STEPS, noStepsIn, type Plan } from "../../domain/plan/Plan.ts"
import { type PlanTools, readPlanText } from "../../domain/plan/read.ts"
import { type Ticks, withTicks } from "../../domain/plan/ticks.ts"
import { grouped } from "../../domain/text.ts"
import { ProjectError } from "../../services/Project.ts"
import { isAbsent } from "../files.ts"
import { inTime, parseMarkdown } from "../markdown.ts"

const PARSE_MILLIS = 10_000

/** Long lists are what slows the parser, so they are counted roughly before it runs. */
const LIST_ITEM = /^[ \t]*(?:[-*+]|\d{1,9}[.)])[ \t]/gm
const MAX_PLAN_ITEMS = 10_000

/** OpenSpec, Spec Kit and Kiro keep these beside a `tasks.md`, which need not name them. */
const BESIDE_TASKS = ["proposal.md", "requirements.md", "spec.md", "design.md", "plan.md"]

const tools: PlanTools = {
  parse: parseMarkdown,
  digest: (text) => createHash("sha256").update(text).digest("hex").slice(0, 16),
}

// Strict, and with the byte order mark kept, so that the text encodes to the same bytes again.
const decoder = new TextDecoder("utf-8", { fatal: true, ignoreBOM: true })

const unfit = (message: string): ProjectError => new ProjectError({ reason: "unfit", message })

const readSource = Effect.fnUntraced(
  function* (path: string) {
    const fs = yield* FileSystem.FileSystem
    const { type, size } = yield* fs.stat(path)
    if (type !== "File") return yield* unfit(`${path} is not a file. Name a plan's Markdown file.`)
    if (size > MAX_PLAN_BYTES) {
      const [has, most] = [Math.ceil(Number(size) / 1000), MAX_PLAN_BYTES / 1000].map(grouped)
      return yield* unfit(`${path} has ${has} kB, and a plan may have ${most} kB. Split it.`)
    }
    const bytes = yield* fs.readFile(path)
    return yield* Effect.try({
      try: () => decoder.decode(bytes),
      catch: () => unfit(`${path} is not UTF-8 text. Save it as UTF-8.`),
    })
  },
  (reading, path) =>
    Effect.catchTag(reading, "PlatformError", (cause) =>
      isAbsent(cause)
        ? new ProjectError({ reason: "missing", message: `${path} does not exist.` })
        : new ProjectError({ message: `${path} cannot be read: ${cause.message}`, cause }),
    ),
)

const parsing = <A>(path: string, run: () => A): Effect.Effect<A, ProjectError> =>
  Effect.suspend(() => {
    const result = inTime(PARSE_MILLIS, run)
    return result === undefined
      ? unfit(`${path} has too many lists, quotes or brackets to be read. Split it.`)
      : Effect.succeed(result)
  })

/** The top of the checkout that holds `folder`, or outside git the folder itself. */
const topAbove = Effect.fnUntraced(function* (folder: string) {
  const fs = yield* FileSystem.FileSystem
  for (let at = folder; at !== dirname(at); at = dirname(at)) {
    if (yield* Effect.orElseSucceed(fs.exists(join(at, ".git")), () => false)) return at
  }
  return folder
})

/** Models are given these files, so a link counts only if it ends at a file in the checkout. */
const withRealLinks = Effect.fnUntraced(function* (path: string, plan: Plan) {
  const fs = yield* FileSystem.FileSystem
  const [folder, itself] = [yield* fs.realPath(dirname(path)), yield* fs.realPath(path)]
  const top = yield* topAbove(folder)
  const isReal = Effect.fnUntraced(
    function* (link: string) {
      const real = yield* fs.realPath(resolve(folder, link))
      const isInside = real.startsWith(top + sep) && !real.split(sep).includes(".git")
      return isInside && real !== itself && (yield* fs.stat(real)).type === "File"
    },
    Effect.orElseSucceed(() => false),
  )
  const own = [...new Set([...plan.links, ...(basename(path) === "tasks.md" ? BESIDE_TASKS : [])])]
  const all = new Set([...own, ...plan.steps.flatMap(({ links }) => links)])
  const real = new Set(yield* Effect.filter(all, isReal))
  const kept = (links: ReadonlyArray<string>) => links.filter((link) => real.has(link))
  return {
    ...plan,
    links: kept(own),
    steps: plan.steps.map((step) => ({ ...step, links: kept(step.links) })),
  }
})

export const readPlan = Effect.fnUntraced(function* (path: string) {
  const source = yield* readSource(path)
  if ((source.match(LIST_ITEM)?.length ?? 0) > MAX_PLAN_ITEMS) {
    return yield* unfit(`${path} has over ${grouped(MAX_PLAN_ITEMS)} list items. Split it.`)
  }
  const plan = yield* parsing(path, () => readPlanText(source, tools))
  if (plan.steps.length === 0) {
    return yield* new ProjectError({ reason: "no-steps", message: noStepsIn(path) })
  }
  if (plan.steps.length > MAX_PLAN_STEPS) {
    const [has, most] = [plan.steps.length, MAX_PLAN_STEPS].map(grouped)
    return yield* unfit(`${path} has ${has} steps, and a plan may have ${most}. Split it.`)
  }
  return yield* withRealLinks(path, plan)
})

export const parsePlan = (text: string): Effect.Effect<Plan, ProjectError> =>
  parsing("The checklist", () => readPlanText(text, tools))

export const tickPlan = Effect.fnUntraced(function* (path: string, ticks: Ticks) {
  const fs = yield* FileSystem.FileSystem
  const source = yield* readSource(path)
  const ticked = yield* parsing(path, () => withTicks(source, ticks, tools))
  if (ticked !== source) yield* fs.writeFileString(path, ticked)
})
