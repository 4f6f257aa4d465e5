import { Result } from "effect"
import * as fc from "fast-check"
import { afterAll, beforeAll, expect, it, vi } from "vitest"
import { nextSlot } from "../../../src/domain/alarm/cron.ts"
import { type AlarmRequest, planAlarm } from "../../../src/domain/alarm/request.ts"
import { iso } from "../../../src/domain/text.ts"
import { DAY, MINUTE } from "../../../src/domain/time.ts"
import { forAll } from "../../support/property.ts"

const NOW = Date.parse("2030-01-10T12:00:00Z")

beforeAll(() => void vi.stubEnv("TZ", "America/New_York"))
afterAll(() => void vi.unstubAllEnvs())

const plan = (request: AlarmRequest, underGoal = false) =>
  Result.match(planAlarm(request, underGoal, NOW), {
    onSuccess: ({ dueAt }) => iso(dueAt),
    onFailure: ({ message }) => message,
  })

it.each<[AlarmRequest, string]>([
  [{ at: "2030-01-11T09:00" }, "2030-01-11T14:00"],
  [{ at: "2030-07-11 09:00:00" }, "2030-07-11T13:00"],
  [{ at: "2030-01-11" }, "2030-01-11T05:00"],
  [{ at: "2030-01-11T09:00:00+0530" }, "2030-01-11T03:30"],
  [{ at: "2030-01-11t09:00:00z" }, "2030-01-11T09:00"],
  [{ duration_seconds: 60, until: "", at: "", cron: " " }, "2030-01-10T12:01"],
  [{ cron: "@daily", duration_seconds: 0, until: "" }, "2030-01-11T05:00"],
  [{ cron: "30 9 * * mon" }, "2030-01-14T14:30"],
  [{ duration_seconds: 366 * 86_400, note: "🎯".repeat(10_000) }, "2031-01-11T12:00"],
])("plans request %# for its time, local unless it says otherwise", (request, dueAt) =>
  expect(plan(request)).toBe(`${dueAt}:00.000Z`),
)

it.each<[AlarmRequest, string]>([
  [{ duration_seconds: -1 }, "must be positive"],
  [{ duration_seconds: 1e308 }, "at most 366 days"],
  [{ duration_seconds: 1, cron: "* * * * *" }, "exactly one"],
  [{ at: "2030-02-30T09:00" }, "must be an ISO time"],
  [{ at: "2030-13-01" }, "must be an ISO time"],
  [{ at: "tomorrow" }, "must be an ISO time"],
  [{ at: iso(NOW) }, "in the past"],
  [{ cron: "*/10 * * * * *" }, "a minute apart"],
  [{ cron: "0 0 30 2 *" }, "never comes due"],
  [{ cron: "61 * * * *" }, "bad cron line"],
  [{ until: " " }, "exactly one"],
  [{ until: "true", duration_seconds: 86_401 }, "at most 24 hours"],
])("refuses %j", (request, cause) => expect(plan(request)).toContain(cause))

it("allows 7 days under a goal, and no more", () => {
  expect(plan({ duration_seconds: 7 * 86_400 }, true)).toBe(iso(NOW + 7 * DAY))
  expect(plan({ duration_seconds: 7 * 86_400 + 1 }, true)).toContain("at most 7 days")
})

it("finds a cron slot that is later than now, also while the clocks change", () =>
  forAll(
    fc.tuple(
      fc.constantFrom("2030-03-10T05:00:00Z", "2030-11-03T04:00:00Z").map(Date.parse),
      fc.nat(4 * 60),
      fc.constantFrom("* * * * *", "*/15 * * * *", "30 1 * * *", "30 2 * * *"),
    ),
    ([midnight, minutes, expression]) => {
      const now = midnight + minutes * MINUTE
      const slot = Result.getOrThrow(nextSlot(expression, now))
      expect(slot - now).toBeGreaterThanOrEqual(MINUTE)
      expect(slot - now).toBeLessThan(2 * DAY)
    },
  ))
