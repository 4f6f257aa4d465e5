import { Result } from "effect"
import { type Refusal, refuse } from "../Refusal.ts"
import { grouped, iso, preview } from "../text.ts"
import { DAY, SECOND } from "../time.ts"
import type { Trigger } from "./Alarm.ts"
import { nextSlot } from "./cron.ts"

export const MAX_PENDING = 100
const MAX_TEXT_LENGTH = 10_000
const MAX_DAYS = 366
export const MAX_DAYS_UNDER_A_GOAL = 7
const LONGEST_PROBING = DAY

export interface AlarmRequest {
  readonly duration_seconds?: number
  readonly at?: string
  readonly cron?: string
  readonly until?: string
  readonly note?: string
}

export interface Plan {
  readonly trigger: Trigger
  readonly dueAt: number
}

type Planned = Result.Result<Plan, Refusal>

export const planAlarm = (request: AlarmRequest, underGoal: boolean, now: number): Planned =>
  Result.gen(function* () {
    for (const key of ["note", "until", "cron", "at"] as const) {
      if (isTooLong(request[key] ?? "")) {
        return yield* refuse(`${key} is over ${grouped(MAX_TEXT_LENGTH)} characters.`)
      }
    }
    const plan = yield* planTrigger(request, now)
    const days = underGoal ? MAX_DAYS_UNDER_A_GOAL : MAX_DAYS
    if (plan.dueAt - now <= days * DAY) return plan
    return yield* refuse(
      `${underGoal ? "Under a goal, an" : "An"} alarm may be at most ${days} days away.`,
    )
  })

const isTooLong = (text: string): boolean =>
  text.length > 2 * MAX_TEXT_LENGTH || Array.from(text).length > MAX_TEXT_LENGTH

const planTrigger = (request: AlarmRequest, now: number): Planned => {
  // Some models fill in every argument, and leave blank those that they do not mean.
  const [at, cron, until] = [request.at, request.cron, request.until].map((text) =>
    text?.trim() ? text : undefined,
  )
  const isFiller = request.duration_seconds === 0 && (at ?? cron ?? until) !== undefined
  const seconds = isFiller ? undefined : request.duration_seconds
  if ([until ?? seconds, at, cron].filter((given) => given !== undefined).length !== 1) {
    return refuse("Give exactly one of duration_seconds, at, cron and until.")
  }
  if (seconds !== undefined && !(seconds > 0)) {
    return refuse(`duration_seconds must be positive, not ${seconds}.`)
  }
  if (at !== undefined) return planAt(at, now)
  if (cron !== undefined) return planCron(cron, now)
  const delay = seconds === undefined ? LONGEST_PROBING : Math.ceil(seconds * SECOND)
  if (until === undefined) return Result.succeed({ trigger: { kind: "once" }, dueAt: now + delay })
  if (delay > LONGEST_PROBING) return refuse("An until command is tried for at most 24 hours.")
  const trigger: Trigger = { kind: "until", command: until, deadline: now + delay, outcome: null }
  return Result.succeed({ trigger, dueAt: now })
}

const ISO_TIME =
  /^(\d{4}-\d\d-\d\d)(?:[T ](\d\d:\d\d(?::\d\d(?:\.\d+)?)?)(Z|[+-]\d\d(?::?\d\d)?)?)?$/

const planAt = (text: string, now: number): Planned => {
  const [, date, time = "00:00", zone = ""] = ISO_TIME.exec(text.trim().toUpperCase()) ?? []
  // Date reads a time with no offset as local, which is the rule here too.
  const dueAt = Date.parse(`${date}T${time}${zone.length === 3 ? `${zone}:00` : zone}`)
  // Date would also roll February 30 over into March.
  if (date === undefined || Number.isNaN(dueAt) || !iso(Date.parse(date)).startsWith(date)) {
    return refuse(`at must be an ISO time like 2030-01-31T09:00:00, not "${preview(text, 60)}".`)
  }
  if (dueAt <= now) return refuse(`${iso(dueAt)} is in the past: it is now ${iso(now)}.`)
  return Result.succeed({ trigger: { kind: "once" }, dueAt })
}

const planCron = (expression: string, now: number): Planned =>
  Result.map(nextSlot(expression, now), (dueAt) => ({
    trigger: { kind: "cron", expression },
    dueAt,
  }))

export type AlarmsCommand =
  | { readonly _tag: "list" }
  | { readonly _tag: "cancel"; readonly id: number }

export const parseAlarmsCommand = (input: string): Result.Result<AlarmsCommand, Refusal> => {
  const text = input.trim().toLowerCase()
  if (text === "" || text === "list") return Result.succeed({ _tag: "list" })
  const id = /^cancel\s+(\d{1,15})$/.exec(text)?.[1]
  return id === undefined
    ? refuse("Usage: /alarms, or /alarms cancel <id> with an alarm's number.")
    : Result.succeed({ _tag: "cancel", id: Number(id) })
}
