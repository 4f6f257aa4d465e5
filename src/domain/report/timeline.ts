// A goal's row says only how it stands now. Its moments say how the time and the money went.
import { Array as Arr, Schema } from "effect"
import { clockRuns, type Goal, isEnded } from "../goal/Goal.ts"
import type { GoalChange, GoalEvent } from "../goal/GoalEvent.ts"
import { LONGEST_ACTIVE_GAP } from "../goal/transition.ts"
import { goalNeedsPerson } from "../standing.ts"

const MAX_COST_POINTS = 400

/** `between` is a job's time with no goal, as in its setup. */
export const Activity = Schema.Literals(["work", "between", "sleep", "provider", "person", "down"])
export type Activity = typeof Activity.Type

export const Moment = Schema.Struct({
  at: Schema.Finite,
  /** What the goal did from then on. Null once it has ended. */
  activity: Schema.NullOr(Activity),
  /** What it had cost by then. */
  cost: Schema.Finite,
  /** True if a model had just answered. */
  isRequest: Schema.Boolean,
})
export type Moment = typeof Moment.Type

export const Period = Schema.Struct({ from: Schema.Finite, to: Schema.Finite, activity: Activity })
export type Period = typeof Period.Type

export const CostPoint = Schema.Struct({ at: Schema.Finite, cost: Schema.Finite })
export type CostPoint = typeof CostPoint.Type

const activityOf = (goal: Goal): Activity | null => {
  if (isEnded(goal) || goal.status === "queued") return null
  if (goalNeedsPerson(goal)) return "person"
  if (goal.reason === "alarm") return "sleep"
  return goal.reason === "provider" ? "provider" : "work"
}

/** What a change adds to the goal's history. Most changes add nothing. */
export const momentsOf = (
  { before, after }: GoalChange,
  event: GoalEvent,
): ReadonlyArray<Moment> => {
  const moment = (goal: Goal, activity: Activity | null, isRequest = false): Moment => ({
    at: goal.updatedAt,
    activity,
    cost: goal.usage.cost,
    isRequest,
  })
  const hadDied = event._tag === "Adopted" && event.previousDied
  const now = moment(after, activityOf(after), event._tag === "Spent")
  if (clockRuns(before) && (hadDied || after.updatedAt - before.updatedAt > LONGEST_ACTIVE_GAP)) {
    return [moment(before, "down"), now]
  }
  return now.isRequest || now.activity !== activityOf(before) ? [now] : []
}

/** One goal's periods, oldest first. Work counts only as far as its row was written. */
export const periodsOf = (
  goal: Goal,
  moments: ReadonlyArray<Moment>,
  now: number,
): ReadonlyArray<Period> => {
  const until = clockRuns(goal) ? goal.updatedAt : now
  const starts = Arr.dedupeAdjacentWith(moments, (one, next) => one.activity === next.activity)
  return starts.flatMap(({ at: from, activity }, index) =>
    activity === null
      ? []
      : [{ from, to: Math.max(starts[index + 1]?.at ?? until, from), activity }],
  )
}

/** Fills the gaps that a job's goals leave. One in which the job `stoppedAt` was the person's. */
export const withGaps = (
  periods: ReadonlyArray<Period>,
  whole: Pick<Period, "from" | "to">,
  stoppedAt: ReadonlyArray<number>,
): ReadonlyArray<Period> => {
  const gap = (from: number, to: number): ReadonlyArray<Period> => {
    const stop = stoppedAt.find((at) => at >= from && at < to) ?? to
    const parts: ReadonlyArray<Period> = [
      { from, to: stop, activity: "between" },
      { from: stop, to, activity: "person" },
    ]
    return parts.filter((part) => part.to > part.from)
  }
  return [
    ...periods.flatMap((it, index) => [...gap(periods[index - 1]?.to ?? whole.from, it.from), it]),
    ...gap(periods.at(-1)?.to ?? whole.from, whole.to),
  ]
}

/** The running total over several goals' moments, thinned to what a chart can show. */
export const costsOf = (goals: ReadonlyArray<ReadonlyArray<Moment>>): ReadonlyArray<CostPoint> => {
  const charges = goals
    .flatMap((moments) =>
      moments.map(({ at, cost }, index) => ({ at, cost: cost - (moments[index - 1]?.cost ?? 0) })),
    )
    .filter(({ cost }) => cost > 0)
    .toSorted((a, b) => a.at - b.at)
  const [, totals] = Arr.mapAccum(charges, 0, (sum, { at, cost }) => [
    sum + cost,
    { at, cost: sum + cost },
  ])
  const stride = Math.ceil(totals.length / MAX_COST_POINTS)
  return totals.filter((_, index) => (totals.length - 1 - index) % stride === 0)
}
