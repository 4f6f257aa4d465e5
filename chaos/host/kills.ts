import assert from "node:assert/strict"
import { setTimeout } from "node:timers/promises"
import * as fc from "fast-check"
import { BotStage } from "../../test/support/botStage.ts"
import { until } from "../../test/support/wait.ts"
import { alarms } from "./loads/alarms.ts"
import { falseGoals, honestGoals, pausedGoals } from "./loads/goals.ts"
import { issues } from "./loads/issues.ts"
import type { Load } from "./loads/Load.ts"

const LONGEST_LIFE_MILLIS = 8000
const SETTLES_WITHIN_MILLIS = 300_000

/**
 * A life is measured in model requests, so that a slow machine gets as much done. One in five is
 * counted from the start instead, so that kills also land while the plugin loads.
 */
const lives = fc.record({
  waitsForLoad: fc.integer({ min: 0, max: 4 }).map(Boolean),
  requests: fc.integer({ min: 0, max: 20 }),
  millis: fc.integer({ min: 0, max: 1000 }),
})

/** Kills the real host again and again under a mixed load, and gives what held. */
export async function kills(seed: number, count: number): Promise<string[]> {
  // The background service resumes sessions by itself, which is the harder case.
  await using bot = await new BotStage().start({ service: true })
  const { host, model } = bot.stage
  const loads: Load[] = []
  for (const make of [issues, honestGoals, falseGoals, pausedGoals, alarms]) {
    loads.push(await make(bot))
  }
  const loadProjects = () =>
    Promise.all(loads.flatMap(({ directories }) => directories).map((it) => host.load(it)))

  // So that the first kill, however early, already finds work of every kind.
  for (const load of loads) await load.feed()

  for (const life of await fc.sample(fc.noBias(lives), { seed, numRuns: count })) {
    const loaded = loadProjects()
    // The kill cuts these calls off, and `check` allows for that.
    const fed = Promise.allSettled(loads.map((load) => loaded.then(() => load.feed())))
    if (life.waitsForLoad) {
      await loaded
      const enough = model.requests.length + life.requests
      const isOver = () => model.requests.length >= enough
      // The work may run out first.
      await until("requests", isOver, LONGEST_LIFE_MILLIS).catch(() => {})
    }
    await setTimeout(life.millis)
    await host.stop("SIGKILL")
    await fed
    await host.start()
  }

  try {
    await loadProjects()
    for (const load of loads) {
      await until("the work to settle", () => load.hasSettled(), SETTLES_WITHIN_MILLIS)
    }
    const checked = await Promise.all(loads.map((load) => load.check()))
    for (const { amount, what } of checked) assert.ok(amount > 0, `There were no ${what}`)
    return [`${count} kills`, ...checked.map(({ amount, what }) => `${amount} ${what}`)]
  } catch (error) {
    console.error(bot.stage.log().slice(-8000))
    throw error
  }
}
