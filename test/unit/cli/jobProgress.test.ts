import { expect, it } from "vitest"
import { jobProgressBetween, lineForShell } from "../../../src/cli/progress.ts"
import { STAYS_FREE } from "../../../src/domain/localJob/describe.ts"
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
  expect(lineForShell(`Started.\n${STAYS_FREE}`)).toBe("Started.")
  expect(lineForShell("/jobs land 3f2a9c1e takes it.")).toBe(
    "opencode-steward job land 3f2a9c1e takes it.",
  )
})
