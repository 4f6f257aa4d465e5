import { Cron, Result } from "effect"
import { type Refusal, refusal } from "../Refusal.ts"
import { preview } from "../text.ts"
import { DAY, MINUTE } from "../time.ts"

const NICKNAMES: Readonly<Record<string, string>> = {
  "@hourly": "0 * * * *",
  "@daily": "0 0 * * *",
  "@midnight": "0 0 * * *",
  "@weekly": "0 0 * * 0",
  "@monthly": "0 0 1 * *",
  "@yearly": "0 0 1 1 *",
  "@annually": "0 0 1 1 *",
}

/** The bounds of each field, from the weekday backwards, since the seconds may be left out. */
const BOUNDS = [
  [0, 7],
  [1, 12],
  [1, 31],
  [0, 23],
  [0, 59],
  [0, 59],
] as const

/** A crontab field in a form that Effect's parser takes. */
const plainField = (field: string, index: number, fields: ReadonlyArray<string>): string => {
  const [least, most] = BOUNDS[fields.length - 1 - index] ?? [0, 0]
  // Only three letters of a name count, and Sunday may end a week as well as begin it.
  const named = field.replace(/([a-z]{3})[a-z]+/g, "$1")
  const ranged = most === 7 ? named.replace(/(?<!sun|0)-(?:sun|0)\b/g, "-7") : named
  // A step that is longer than its range leaves the range's first value.
  return ranged.replace(
    /(?<![^,])(\*|\w+)(?:-\w+)?\/(\d+)/g,
    (range, from: string, step: string) => {
      if (Number(step) <= most) return range
      return from === "*" ? String(least) : from
    },
  )
}

/** The first slot after `now`, in local time, so that missed slots collapse into one. */
export const nextSlot = (expression: string, now: number): Result.Result<number, Refusal> =>
  Result.gen(function* () {
    const bad = (why: string): Refusal =>
      refusal(`"${preview(expression, 60)}" is a bad cron line: ${why}.`)
    const line = expression.trim().toLowerCase()
    if (line.startsWith("@") && NICKNAMES[line] === undefined) {
      return yield* Result.fail(bad(`the names are ${Object.keys(NICKNAMES).join(", ")}`))
    }
    const fields = (line.startsWith("@") ? (NICKNAMES[line] ?? "") : line).split(/\s+/)
    // In UTC the slots are readings of a clock that never changes. `momentsOf` makes them local.
    const parsed = Cron.parse(fields.map(plainField).join(" "), "UTC")
    const cron = yield* Result.mapError(parsed, (error) => bad(error.message))
    if (cron.seconds.size !== 1) return yield* Result.fail(bad("slots must be a minute apart"))
    // As in crontab, only a line with a star for its minute or hour runs in a repeated hour again.
    const [minute = "", hour = ""] = fields.slice(-5)
    const repeats = minute.startsWith("*") || hour.startsWith("*")

    const firstFrom = (reading: number): number => {
      const slot = Cron.next(cron, reading).getTime()
      const moments = momentsOf(slot).slice(0, repeats ? 2 : 1)
      return moments.find((moment) => moment > now) ?? firstFrom(slot)
    }
    return yield* Result.try({
      try: () => Math.min(...offsetsAround(now).map((offset) => firstFrom(now + offset))),
      catch: () => bad("it never comes due"),
    })
  })

const offsetAt = (moment: number): number => -new Date(moment).getTimezoneOffset() * MINUTE

/** The local clock's offset from UTC: two of them, the earlier first, on a day when it changes. */
const offsetsAround = (moment: number): ReadonlyArray<number> => [
  ...new Set([offsetAt(moment - DAY), offsetAt(moment + DAY)]),
]

/** When the local clock shows `reading`: twice if it is put back, and when it would have if it skips. */
const momentsOf = (reading: number): ReadonlyArray<number> => {
  const candidates = offsetsAround(reading).map((offset) => reading - offset)
  const real = candidates.filter((moment) => moment + offsetAt(moment) === reading)
  return real.length > 0 ? real : candidates.slice(0, 1)
}
