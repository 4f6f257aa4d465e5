import { expect, it } from "vitest"
import { type FailureReport, readFailure } from "../../../src/domain/providerFailure.ts"
import { failureOf } from "../../../src/layers/opencode2/Host.ts"

const NOW = Date.parse("2026-03-01T10:00:00Z")
const IN_AN_HOUR = NOW + 3_600_000
const ISO = new Date(IN_AN_HOUR).toISOString()

const read = (report: Partial<FailureReport>) =>
  readFailure({ kind: "lasting", message: "No.", ...report }, NOW)
const body = (error: object) => ({ status: 429, body: JSON.stringify({ error }) })

it.each<Partial<FailureReport>>([
  { kind: "unknown", message: `You've hit your limit · resets 11am Resets at ${ISO}.` },
  { kind: "unknown", message: `Some new wording. Resets at ${ISO}.` },
  { kind: "unknown", message: `Claude AI usage limit reached|${IN_AN_HOUR / 1000}` },
  body({ resets_at: IN_AN_HOUR / 1000 }),
  body({ resets_at: 1, resets_in_seconds: 3600 }),
  body({ resets_in_seconds: null, resets_at: IN_AN_HOUR / 1000 }),
  body({ resetsAt: ISO }),
  body({ resetsAt: IN_AN_HOUR }),
  body({ details: [{ retryDelay: "3600s" }] }),
  body({ metadata: { headers: { "X-RateLimit-Reset": String(IN_AN_HOUR) } } }),
  body({ metadata: { raw: JSON.stringify({ resets_in_seconds: 3600 }) } }),
  { ...body({ resets_in_seconds: 3600 }), retryAfterMillis: 1000 },
  { status: 429, message: "Please try again in 59m59.5s500ms." },
  { status: 429, message: "Try again in 1 hour." },
  { status: 429, message: "Try again in 59 minutes and 60 seconds." },
  { status: 429, message: "Please retry after 3600 seconds." },
  { status: 429, headers: { "retry-after": "3600" } },
  { status: 429, headers: { "retry-after": new Date(IN_AN_HOUR).toUTCString() } },
  { status: 429, headers: { "retry-after-ms": "3600000" } },
  { status: 402, retryAfterMillis: 3_600_000 },
  { status: 400, message: "API usage limits. You will regain access on 2026-03-01 at 11:00 UTC." },
])("reads the reset in %j", (report) => {
  expect(read(report)).toMatchObject({ passing: true, isLimit: true, resetsAt: IN_AN_HOUR })
})

it.each<Partial<FailureReport>>([
  { status: 429 },
  { kind: "unknown", message: "Claude Code subscription limit reached (five hour)." },
  { status: 403, message: "You've reached your usage limit for this period." },
  body({ resets_at: 1e30 }),
  body({ resetsAt: "soon" }),
])("takes %j for a limit with no stated end", (report) => {
  expect(read(report)).toMatchObject({ passing: true, isLimit: true, resetsAt: undefined })
})

it.each<Partial<FailureReport>>([
  { kind: "unknown", message: "Anthropic is overloaded (529). Claude Code exhausted its retries." },
  { kind: "unknown", message: "Anthropic returned HTTP 500. Claude Code exhausted its retries." },
  { kind: "unknown", message: "API Error: Connection error." },
  { status: 503 },
  { kind: "outage" },
])("takes %j for an outage", (report) => {
  expect(read(report)).toEqual({
    message: expect.any(String),
    status: report.status,
    passing: true,
  })
})

it.each<Partial<FailureReport>>([
  { status: 401, message: "Bad key. Try again in 5 minutes, or mind the rate limit." },
  { status: 400, message: "The connection field is unavailable." },
  { kind: "unknown", message: "Not logged in · Run `claude auth login` in a terminal" },
  { kind: "unknown", message: "Credit balance is too low" },
  body({ code: "insufficient_quota" }),
  { status: 429, message: "Request too large for gpt-4o on tokens per min." },
])("does not wait for %j", (report) => {
  expect(read(report)).toMatchObject({ passing: false, resetsAt: undefined })
})

it("names the usual cause of a model that the host does not have, and waits for no outage", () => {
  expect(
    failureOf({ type: "provider.no-route", message: "Model unavailable: a/b" }, NOW),
  ).toMatchObject({
    message: expect.stringMatching(/a\/b\. .*provider's key/),
    passing: false,
  })
})
