import { Result } from "effect"
import * as fc from "fast-check"
import { expect, it } from "vitest"
import { parseOptions } from "../../../src/domain/options.ts"
import { forAll } from "../../support/property.ts"

const parse = (input: unknown) => Result.getOrElse(parseOptions(input), ({ message }) => message)

it("fills in the documented defaults", () =>
  expect(parse({})).toMatchObject({
    budget: { turns: 50, tokens: 5_000_000, minutes: 480, cost: null },
    timing: { checkTimeoutSeconds: 600, reviewTimeoutSeconds: 120, resumeWithinMinutes: 60 },
    maxWakes: 200,
  }))

it("puts each value in its place", () =>
  forAll(
    fc.array(fc.integer({ min: 1, max: 86_400 }), { minLength: 8, maxLength: 8 }),
    (values) => {
      const [
        turns,
        tokens,
        minutes,
        cost,
        checkTimeoutSeconds,
        resumeWithinMinutes,
        review,
        maxWakes,
      ] = values
      expect(
        parse({
          goal: {
            maxTurns: turns,
            maxTokens: tokens,
            maxMinutes: minutes,
            maxCost: cost,
            checkTimeoutSeconds,
            resumeWithinMinutes,
          },
          reviewer: { timeoutSeconds: review, model: "a/b/c" },
          alarms: { maxWakes },
        }),
      ).toMatchObject({
        budget: { turns, tokens, minutes, cost },
        timing: { checkTimeoutSeconds, resumeWithinMinutes, reviewTimeoutSeconds: review },
        reviewer: { model: "a/b/c" },
        maxWakes,
      })
    },
  ))

it("names an unknown key at any level", () =>
  forAll(
    fc.tuple(
      fc.constantFrom(undefined, "goal", "reviewer", "alarms"),
      fc.stringMatching(/^x[a-z]{1,8}$/),
      fc.jsonValue(),
    ),
    ([group, key, value]) =>
      expect(parse(group ? { [group]: { [key]: value } } : { [key]: value })).toContain(key),
  ))

it("names the key of a wrong value", () =>
  forAll(
    fc.tuple(
      fc.constantFrom(
        "goal.maxTurns",
        "goal.maxTokens",
        "goal.maxMinutes",
        "goal.maxCost",
        "goal.checks",
        "goal.checkTimeoutSeconds",
        "goal.resumeWithinMinutes",
        "reviewer.model",
        "reviewer.variant",
        "reviewer.timeoutSeconds",
        "alarms.maxWakes",
      ),
      fc.oneof(fc.integer({ max: -1 }), fc.constantFrom(null, true, " ", [" "], {}, Infinity, NaN)),
    ),
    ([path, value]) => {
      const [group = "", key = ""] = path.split(".")
      expect(parse({ [group]: { [key]: value } })).toContain(key)
    },
  ))
