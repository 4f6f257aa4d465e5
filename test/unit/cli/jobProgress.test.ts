import { expect, it } from "vitest"
import { howToAnswer, jobProgressBetween, linesForShell } from "../../../src/cli/progress.ts"
import { STAYS_FREE } from "../../../src/domain/localJob/describe.ts"
import type { QuestionView } from "../../../src/rpc.ts"
import { job } from "../tui/views.ts"

it("does not repeat a line of progress for a turn that has spent nothing yet", () => {
  const before = job(["done", "active"], { status: "active" })
  const later = (usage: object) => ({ ...before, usage: { ...before.usage, ...usage } })
  const turns = before.usage.turns + 1
  expect(jobProgressBetween(before, later({ turns }))).toEqual([])
  expect(jobProgressBetween(before, later({ turns, tokens: 7 }))).toEqual([
    expect.stringContaining("7 tokens so far"),
  ])
})

it("shows a session's lines with the commands of a shell", () => {
  expect(linesForShell(`Started.\n${STAYS_FREE}`)).toEqual(["Started."])
  expect(linesForShell("/jobs land 3f2a9c1e takes it.")).toEqual([
    "opencode-steward job land 3f2a9c1e takes it.",
  ])
})

it.each([
  ["Job 3f2a9c1e paused (budget-turns): Paint it\nThe turn budget is spent.", 0],
  ["Job 3f2a9c1e complete: Paint it", 0],
  ["Goal paused (rejected). /goal resume continues it.", 0],
  ["Goal cleared.", 0],
  ["Goal started: Paint it", 1],
  ["Job 3f2a9c1e started: Paint it", 1],
  ['Job 3f2a9c1e goes on without "Paint". Which colour?', 1],
  ["Job 3f2a9c1e. Warning: your checkout changed", 1],
])("leaves the state of the work to run's own lines: %j", (line, shown) => {
  expect(linesForShell(line)).toHaveLength(shown)
})

it("keeps a worker's options out of the command that answers", () => {
  const question = { code: "bk7q", kind: "question", options: ["Red", "$(date)"] }
  expect(howToAnswer(question as unknown as QuestionView)).toEqual([
    "Options: Red, $(date)",
    "opencode-steward answer bk7q TEXT",
  ])
})
