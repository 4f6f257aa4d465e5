import type { Part } from "../Part.ts"
import { BUGS } from "./planted.ts"
import { playAll } from "./pool.ts"
import { makeSimulator, type Outcome } from "./run.ts"
import { plainSchedule, randomSchedule, STORIES } from "./stories.ts"
import type { Schedule } from "./World.ts"

const SCHEDULES = { full: 10_000, short: 300 }
const SHORT_STRIDE = 5
/** A planted bug that takes more schedules than this to find counts as missed. */
const SCHEDULES_PER_BUG = 3000

const simulate = await makeSimulator()

const countFrom = (first: number, count: number): ReadonlyArray<number> =>
  Array.from({ length: count }, (_, index) => first + index)

const tally = (names: ReadonlyArray<string>): string =>
  [...Map.groupBy(names.toSorted(), (name) => name)]
    .map(([name, all]) => `${name} ${all.length}`)
    .join(", ")

const complaints = ({ violation }: Outcome, replay: string): ReadonlyArray<string> =>
  violation
    ? [`${violation.invariant}: ${violation.detail} Replay: npm run chaos -- ${replay}`]
    : []

/** Plays each story once for every crash point, by turns with a host that resumes sessions. */
export const crashes: Part = async ({ short }) => {
  const schedules: Array<Schedule> = []
  for (const name of Object.keys(STORIES)) {
    const { crashPoints } = await simulate(plainSchedule(name))
    console.log(`  ${name}: ${crashPoints} crash points`)
    schedules.push(plainSchedule(name))
    const points = countFrom(1, crashPoints).filter((point) => !short || point % SHORT_STRIDE === 0)
    schedules.push(...points.map((point) => plainSchedule(name, point, point % 2 === 0)))
  }
  const outcomes = await playAll(schedules)
  const first = outcomes.find(({ violation }) => violation)
  if (first) console.log(first.trace.join("\n"))
  return schedules.flatMap(({ seed, faults: { crashAt } }, index) => {
    const outcome = outcomes[index]!
    const where = `${seed}, crash point ${crashAt ?? "none"}`
    if (crashAt !== undefined && outcome.faults.length === 0) return [`${where}: never reached.`]
    return complaints(outcome, "crashes").map((line) => `${where}: ${line}`)
  })
}

export const random: Part = async ({ short, seed, schedules: count }) => {
  const seeds = countFrom(seed, count ?? (short ? SCHEDULES.short : SCHEDULES.full))
  const schedules = seeds.map(randomSchedule)
  const isReplay = seeds.length === 1
  const outcomes = isReplay ? [await simulate(schedules[0]!)] : await playAll(schedules)
  if (isReplay) console.log(outcomes[0]!.trace.join("\n"))
  const faults = outcomes.flatMap((outcome) => outcome.faults)
  const kinds = schedules.map(({ story }) => story.kind)
  console.log(`  seeds ${seed} to ${seeds.at(-1)}: ${tally(kinds)}`)
  console.log(`  ${faults.length} faults: ${tally(faults)}`)
  return outcomes.flatMap((outcome, index) =>
    complaints(outcome, `random --seed ${seeds[index]} --schedules 1`),
  )
}

/** A bug is caught by a schedule that breaks its invariant with it, and none without it. */
export const planted: Part = async (options) => {
  const missed: Array<string> = []
  for (const bug of BUGS) {
    const catches = async (seed: number): Promise<boolean> => {
      const schedule = randomSchedule(seed)
      if (schedule.story.kind !== bug.story) return false
      const { violation } = await simulate({ ...schedule, bug })
      return violation?.invariant === bug.breaks && !(await simulate(schedule)).violation
    }
    const first = options.short ? bug.seed : options.seed
    const end = first + SCHEDULES_PER_BUG
    let seed = first
    while (seed < end && !(await catches(seed))) seed++
    if (seed < end) console.log(`  ${bug.breaks}, at seed ${seed}: ${bug.name}`)
    else missed.push(`Missed: ${bug.name}. Replay: npm run chaos -- planted --seed ${first}`)
  }
  return missed
}
