import type { Options, Part } from "../Part.ts"
import { BUGS } from "./planted.ts"
import { makeSimulator, type Outcome } from "./run.ts"
import { plainSchedule, randomSchedule, STORIES } from "./stories.ts"

const SCHEDULES = { full: 10_000, short: 500 }
/** A planted bug that takes more schedules than this to find counts as missed. */
const SCHEDULES_PER_BUG = 500

const simulate = await makeSimulator()

const seedsFrom = (first: number, count: number): ReadonlyArray<number> =>
  Array.from({ length: count }, (_, index) => first + index)

const tally = (names: ReadonlyArray<string>): string =>
  [...Map.groupBy(names.toSorted(), (name) => name)]
    .map(([name, all]) => `${name} ${all.length}`)
    .join(", ")

const complaints = ({ violation }: Outcome, replay: string): ReadonlyArray<string> =>
  violation
    ? [`${violation.invariant}: ${violation.detail} Replay: npm run chaos -- ${replay}`]
    : []

/** Plays each story once for every crash point, with a host that resumes sessions and without. */
export const crashes: Part = async ({ short }) => {
  const found: Array<string> = []
  for (const name of Object.keys(STORIES)) {
    const play = async (crashAt?: number, resumesSessions?: boolean) => {
      const outcome = await simulate(plainSchedule(name, crashAt, resumesSessions))
      if (outcome.violation && found.length === 0) console.log(outcome.trace.join("\n"))
      found.push(...complaints(outcome, `crashes (${name}, point ${crashAt ?? "none"})`))
      return outcome
    }
    const { crashPoints } = await play()
    for (const point of seedsFrom(1, crashPoints)) {
      for (const resumesSessions of short ? [false] : [false, true]) {
        const { faults } = await play(point, resumesSessions)
        if (faults.length !== 1) found.push(`Crash point ${point} of ${name} was never reached.`)
      }
    }
    console.log(`  ${name}: ${crashPoints} crash points`)
  }
  return found
}

const countOf = ({ short, schedules }: Options): number =>
  schedules ?? (short ? SCHEDULES.short : SCHEDULES.full)

export const random: Part = async (options) => {
  const seeds = seedsFrom(options.seed, countOf(options))
  const found: Array<string> = []
  const kinds: Array<string> = []
  const faults: Array<string> = []
  for (const seed of seeds) {
    const schedule = randomSchedule(seed)
    const outcome = await simulate(schedule)
    if (seeds.length === 1) console.log(outcome.trace.join("\n"))
    found.push(...complaints(outcome, `random --seed ${seed} --schedules 1`))
    kinds.push(schedule.story.kind)
    faults.push(...outcome.faults)
  }
  console.log(`  seeds ${seeds[0]} to ${seeds.at(-1)}: ${tally(kinds)}`)
  console.log(`  ${faults.length} faults: ${tally(faults)}`)
  return found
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
    const end = options.seed + SCHEDULES_PER_BUG
    let seed = options.seed
    while (seed < end && !(await catches(seed))) seed++
    if (seed < end) console.log(`  ${bug.breaks}, at seed ${seed}: ${bug.name}`)
    else missed.push(`Missed: ${bug.name}. Replay: npm run chaos -- planted --seed ${options.seed}`)
  }
  return missed
}
