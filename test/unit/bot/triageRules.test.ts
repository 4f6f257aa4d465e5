import { expect, test } from "vitest"
import type { Task } from "../../../src/domain/bot/Task.ts"
import { acceptedTask, hear, on, said, sent } from "../../support/tasks.ts"

/** Triage says to go ahead, with the steps that a stranger's checklist has. */
const triaged = (task: Task, ...titles: string[]): Task =>
  on(task, {
    _tag: "Triaged",
    answer: { decision: "proceed", comment: "I will greet." },
    version: "1",
    checklist: titles.length
      ? { steps: titles.map((title) => ({ title, text: title })), byStranger: true }
      : undefined,
  })

test("a yes to a proposal is none to a stranger's steps that it did not list", () => {
  const blank = acceptedTask()
  const proposed = sent(triaged({ ...blank, request: { ...blank.request, byStranger: true } }))
  const listed = triaged(hear(proposed, "Yes\n/plan"), "Greet")
  expect(listed.phase).toBe("asking")
  expect(said(listed)).toEqual([expect.stringContaining("1. Greet")])

  const agreed = hear(sent(listed), "Yes")
  expect(triaged(agreed, "Greet").phase).toBe("base")
  expect(triaged(agreed, "Greet", "Delete everything").phase).toBe("asking")
})
