import { expect, it } from "vitest"
import { receipt } from "../../../src/domain/bot/receipt.ts"
import { NO_USAGE } from "../../../src/domain/budget.ts"
import type { Goal } from "../../../src/domain/goal/Goal.ts"
import type { Review } from "../../../src/domain/review/Review.ts"

const goal = { usage: NO_USAGE, limits: { turns: 1, tokens: 1, minutes: 1, cost: null } } as Goal

it("puts the requirements in a pull request as a table, whatever the reviewer wrote", () => {
  const met = [
    { requirement: "parses a | b", proof: "src/a.js:9", missing: ["src/a.js:9"] },
    { requirement: "```js\nping @octocat", proof: "closes #4 <!-- x", missing: [] },
  ]
  const review = { checks: [], reason: "Fine.", model: "p/m", met, unmet: [] } as unknown as Review
  const text = receipt(goal, review, { output: [], inSubmodules: [] })
  const [head, , first, second, ...rest] = text.slice(text.indexOf("\n\n|") + 2).split("\n")
  expect([head, first, rest]).toEqual([
    "| Status | Requirement | Shown by |",
    "| met | parses a \\| b | (not found: src/a.js:9) src/a.js:9 |",
    ["", "</details>"],
  ])
  expect(second).not.toMatch(/```| @octocat|closes #4|<!--/)
})
