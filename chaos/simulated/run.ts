import crypto from "node:crypto"
import { globSync } from "node:fs"
import { syncBuiltinESMExports } from "node:module"
import { join } from "node:path"
import { pathToFileURL } from "node:url"
import { Effect } from "effect"
import { MINUTE, SECOND } from "../../src/domain/time.ts"
import * as MarkdownPrompts from "../../src/layers/MarkdownPrompts.ts"
import { Prompts } from "../../src/services/Prompts.ts"
import { audit } from "./audit.ts"
import { Dice } from "./Dice.ts"
import { Disk } from "./Disk.ts"
import type { Fault } from "./Faults.ts"
import { JobOwner } from "./JobOwner.ts"
import type { Violation } from "./Judge.ts"
import { Maintainer } from "./Maintainer.ts"
import { type Moment, restore } from "./Moment.ts"
import { Person } from "./Person.ts"
import type { SharedDatabase } from "./SharedDatabase.ts"
import { type Actor, plainSchedule, type Story } from "./stories.ts"
import { type Equipment, type Schedule, World } from "./World.ts"

const GLANCE = 250
/** How long a run goes on after all seems done, for anything that is yet to happen twice. */
const AFTERMATH = 6 * SECOND
/** Longer than any backoff that a run's faults can build up. */
const DEADLINE = 45 * MINUTE
/** Far more than a run needs to reach its deadline. */
const MOST_TURNS = 200_000

export interface Outcome {
  readonly violation: Violation | undefined
  readonly crashPoints: number
  readonly faults: ReadonlyArray<Fault>
  readonly trace: ReadonlyArray<string>
}

export type Simulate = (schedule: Schedule) => Promise<Outcome>

const ACTORS: Readonly<Record<Exclude<Story["kind"], "week">, new (world: World) => Actor>> = {
  goal: Person,
  alarm: Person,
  bot: Maintainer,
  worktree: JobOwner,
  plan: JobOwner,
}

const isAtRest = (world: World): boolean =>
  world.process !== undefined &&
  ![...world.sessions.values()].some((session) => session.isExecuting) &&
  world.tasks().every(({ unsent }) => unsent === 0) &&
  world.equipment.disk.read(
    "SELECT 1 FROM alarms WHERE status IN ('pending', 'held') UNION ALL SELECT 1 FROM wakes",
  ).length === 0

const play = async (world: World, from?: Moment): Promise<void> => {
  const { timeline, judge, faults, schedule } = world
  const actor = new ACTORS[schedule.story.kind as keyof typeof ACTORS](world)
  if (from !== undefined) restore(world, actor, from)
  let unsettledAt = timeline.elapsed
  const glance = () => {
    if (faults.strikes("clock jump", "at any moment")) world.jumpClock()
    actor.look()
    if (!actor.isContent() || !isAtRest(world)) unsettledAt = timeline.elapsed
    timeline.after(GLANCE, glance)
  }
  world.boot()
  timeline.after(GLANCE, glance)
  const hasSettled = () => timeline.elapsed > unsettledAt + AFTERMATH
  const awaitsDatabase = () => world.equipment.shared?.isBusy ?? false
  await timeline.runUntil(() => {
    if (awaitsDatabase()) return false
    if (timeline.turns > MOST_TURNS) judge.fail("defect", "Something loops without rest.")
    return judge.violation !== undefined || hasSettled() || timeline.elapsed > DEADLINE
  }, awaitsDatabase)
  if (world.process !== undefined) world.process.isDead = true
  if (judge.violation !== undefined) return
  if (!actor.isContent()) actor.complain()
  audit(world)
  if (!hasSettled()) judge.fail("silent wait", "A session, an alarm or a post never comes to rest.")
}

/** Ids decide the order of some rows, so they too come from the seed. */
export const withSeededIds = async (seed: string, body: () => Promise<void>): Promise<void> => {
  const { randomUUID } = crypto
  const dice = new Dice(`ids ${seed}`)
  crypto.randomUUID = () => dice.uuid() as crypto.UUID
  syncBuiltinESMExports()
  await body().finally(() => {
    crypto.randomUUID = randomUUID
    syncBuiltinESMExports()
  })
}

export const equip = async (): Promise<Equipment> => {
  // The timeline cannot wait for a module that is loaded late.
  const cwd = join(import.meta.dirname, "../../src")
  for (const file of globSync(["programs/**/*.ts", "hosts/rpcHandlers.ts"], { cwd })) {
    await import(pathToFileURL(join(cwd, file)).href)
  }
  await import("effect/persistence/PersistedQueue")
  const prompts = await Effect.runPromise(
    Effect.provide(Effect.service(Prompts), MarkdownPrompts.layer),
  )
  return { disk: new Disk(), prompts }
}

/** Plays a story to its end from a moment that another version has left. */
export const playOn = async (moment: Moment, shared?: SharedDatabase): Promise<World> => {
  const world = new World(plainSchedule(moment.story), { ...(await equip()), shared })
  await play(world, moment)
  return world
}

/** Gives the function that plays a schedule. One runs at a time, since they share a database. */
export const makeSimulator = async (): Promise<Simulate> => {
  const equipment = await equip()

  const simulate: Simulate = async (schedule) => {
    const world = new World(schedule, equipment)
    await withSeededIds(schedule.seed, () =>
      play(world).catch((error: Error) => world.judge.fail("defect", String(error.stack))),
    )
    const { judge, faults, trace } = world
    return {
      violation: judge.violation,
      crashPoints: faults.crashPoints,
      faults: faults.struck,
      trace,
    }
  }
  // The first run migrates the database, and so is like no other.
  const first = await simulate(plainSchedule("stop"))
  if (first.violation?.invariant === "defect") throw new Error(first.trace.join("\n"))
  return simulate
}
