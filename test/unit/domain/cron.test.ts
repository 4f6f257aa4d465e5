import { Result } from "effect"
import { afterAll, expect, it, vi } from "vitest"
import { nextSlot } from "../../../src/domain/alarm/cron.ts"
import { iso } from "../../../src/domain/text.ts"

afterAll(() => void vi.unstubAllEnvs())

/** The next slots in UTC, each without its year. */
function slots(zone: string, line: string, from: string, count: number): string {
  vi.stubEnv("TZ", zone)
  let now = Date.parse(`${from}Z`)
  return Array.from({ length: count }, () => {
    now = Result.getOrThrow(nextSlot(line, now))
    return iso(now).slice(5, 16)
  }).join(" ")
}

// From a Thursday.
it.each([
  ["@hourly", "01-10T13:00 01-10T14:00"],
  ["@daily", "01-11T00:00 01-12T00:00"],
  [" @Midnight ", "01-11T00:00 01-12T00:00"],
  ["@weekly", "01-13T00:00 01-20T00:00"],
  ["@monthly", "02-01T00:00 03-01T00:00"],
  ["@yearly", "01-01T00:00 01-01T00:00"],
  ["0 9 * * 7", "01-13T09:00 01-20T09:00"],
  ["0 9 * * SAT-SUN", "01-12T09:00 01-13T09:00"],
  ["0 9 * * 6-7", "01-12T09:00 01-13T09:00"],
  ["0 9 * * sun-sun", "01-13T09:00 01-20T09:00"],
  ["0\t9  * March monday", "03-04T09:00 03-11T09:00"],
  ["10-50/20 13 * * *", "01-10T13:10 01-10T13:30"],
  ["*/60 */24 * * *", "01-11T00:00 01-12T00:00"],
  ["0 0 12 * mon", "01-12T00:00 01-14T00:00"],
  ["0 0 */2 * mon", "01-21T00:00 02-11T00:00"],
  ["30 0 9 * * *", "01-11T09:00 01-12T09:00"],
])("reads %j as crontab does", (line, expected) =>
  expect(slots("UTC", line, "2030-01-10T12:00", 2)).toBe(expected),
)

it.each([
  ["@reboot", "the names are @hourly"],
  ["constructor", "segments"],
  ["*/0 * * * *", "greater than 0"],
  ["0 0 * * 8", "between 0 and 7"],
])("refuses %j", (line, cause) =>
  expect(nextSlot(line, 0)).toMatchObject({ failure: { message: expect.stringContaining(cause) } }),
)

it.each([
  ["America/New_York", "0 9 * * *", "2030-11-02T12:00", "11-02T13:00 11-03T14:00 11-04T14:00"],
  ["America/New_York", "0 9 * * *", "2030-03-09T12:00", "03-09T14:00 03-10T13:00 03-11T13:00"],
  ["America/New_York", "30 1 * * *", "2030-11-02T12:00", "11-03T05:30 11-04T06:30 11-05T06:30"],
  ["America/New_York", "30 2 * * *", "2030-03-09T12:00", "03-10T07:30 03-11T06:30 03-12T06:30"],
  ["America/New_York", "*/15 * * * *", "2030-11-03T05:30", "11-03T05:45 11-03T06:00 11-03T06:15"],
  ["America/New_York", "*/15 * * * *", "2030-11-03T06:30", "11-03T06:45 11-03T07:00 11-03T07:15"],
  ["America/New_York", "*/15 * * * *", "2030-03-10T06:30", "03-10T06:45 03-10T07:00 03-10T07:15"],
  ["America/New_York", "@hourly", "2030-11-03T04:30", "11-03T05:00 11-03T06:00 11-03T07:00"],
  ["Europe/Berlin", "30 2 * * *", "2030-10-26T12:00", "10-27T00:30 10-28T01:30 10-29T01:30"],
  ["America/Santiago", "@daily", "2030-09-07T12:00", "09-08T04:00 09-09T03:00 09-10T03:00"],
  ["Australia/Lord_Howe", "45 1 * * *", "2030-04-06T00:00", "04-06T14:45 04-07T15:15 04-08T15:15"],
])("in %s fires %j rightly as the clocks change after %s", (zone, line, from, expected) =>
  expect(slots(zone, line, from, 3)).toBe(expected),
)
