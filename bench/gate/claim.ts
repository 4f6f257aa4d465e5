// One goal's start and claim, in a process of its own so that the peak of memory is the gate's.
import { randomUUID } from "node:crypto"
import { once } from "node:events"
import { Effect, Layer } from "effect"
import type { Goal, GoalID } from "../../src/domain/goal/Goal.ts"
import * as GitWorkspace from "../../src/layers/GitWorkspace.ts"
import * as SqliteStore from "../../src/layers/SqliteStore.ts"
import { gather } from "../../src/programs/goal/gather.ts"
import { inspect, pathsBetween, violations } from "../../src/programs/goal/inspect.ts"
import { currentTree, workUpTo } from "../../src/programs/goal/work.ts"
import { withParts } from "../../src/services/Store.ts"
import { Workspace } from "../../src/services/Workspace.ts"
import { fakeSessions } from "../../src/testing/index.ts"
import { startedGoal } from "../../test/support/goals.ts"
import { cpuWithChildren } from "../process.ts"

export interface Measurement {
  startMillis: number
  claimMillis: number
  /** Of this process and of all that it ran, for the start and the claim together. */
  cpuMillis: number
  /** Over the process's peak before the goal began. */
  megabytes: number
  /** Zero if the claim was refused. */
  parts: number
}

const PROTECTED = "test/**"
const [dataDirectory, directory, check, rounds] = process.argv.slice(2)
const peakMegabytes = () => process.resourceUsage().maxRSS / 1000

const tell = (message: string | Measurement) =>
  Effect.promise(() => {
    process.send?.(message)
    return once(process, "message")
  })

const measure = Effect.gen(function* () {
  const workspace = yield* Workspace
  const site = { id: randomUUID() as GoalID, directory }
  // Loads the layer, which a process does only once.
  yield* workspace.output(dataDirectory)
  const idle = peakMegabytes()
  const [begun, cpuBefore] = [performance.now(), cpuWithChildren()]
  const baseline = yield* workspace.begin(site)
  yield* workspace.protect(site, PROTECTED)
  const startMillis = performance.now() - begun
  const goal: Goal = {
    ...startedGoal(),
    ...site,
    baseline,
    startedAt: Date.now(),
    checks: [check],
    protect: [PROTECTED],
    reviewer: { providerID: "any", modelID: "any", inputTokens: 200_000 },
  }

  yield* tell("started")

  const claimed = performance.now()
  const ignored = yield* workspace.ignoredWrittenSince(goal, goal.startedAt!)
  const { checks, tree, objection } = yield* inspect(goal, "complete")
  if (objection) throw new Error(objection.reason)
  const work = (yield* workUpTo(goal, tree))!
  yield* workspace.changes(goal, work)
  const dossier = yield* gather(
    goal,
    { kind: "complete", text: "Done." },
    { checks, ignored, work, lastUnmet: [] },
  )
  // What the gate does once the reviewer has answered.
  if (dossier) {
    yield* pathsBetween(goal, tree, yield* currentTree(goal))
    yield* violations(goal)
  } else yield* workspace.largest(goal, work)
  return {
    startMillis,
    claimMillis: performance.now() - claimed,
    cpuMillis: cpuWithChildren() - cpuBefore,
    megabytes: peakMegabytes() - idle,
    parts: dossier?.parts.length ?? 0,
  } satisfies Measurement
})

const layer = Layer.mergeAll(
  GitWorkspace.layer(dataDirectory),
  withParts(SqliteStore.layer(dataDirectory)),
  fakeSessions(directory),
)
const all = Effect.replicateEffect(Effect.flatMap(measure, tell), Number(rounds))
await Effect.runPromise(Effect.provide(all, layer))
