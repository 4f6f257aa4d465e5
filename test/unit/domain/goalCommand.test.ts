import { Result } from "effect"
import * as fc from "fast-check"
import { expect, it } from "vitest"
import { parseGoalCommand } from "../../../src/domain/goal/command.ts"
import { forAll, shellQuote, textWith } from "../../support/property.ts"

const parse = (text: string) => Result.getOrElse(parseGoalCommand(text), ({ message }) => message)
const start = (objective: string, rest = {}) => ({
  _tag: "start",
  request: { objective, checks: [], protect: [], budget: {}, ...rest },
})

const text = textWith(
  "--check",
  "--edit",
  "--max-turns",
  "--",
  " ",
  " ",
  "\n",
  "'",
  '"',
  "\\",
  "$&",
  "=",
  "3",
  "clear",
  "目标",
)
const filled = text.map((value) => value.trim()).filter((value) => value !== "")

it("takes everything after a leading -- word for word", () =>
  forAll(filled, (objective) => expect(parse(`-- ${objective}`)).toEqual(start(objective))))

it("reads quoted flags before and after any objective that holds no flag", () =>
  forAll(
    fc.tuple(
      filled.map((words) => `Fix ${words.replaceAll("--", "~")}`),
      fc.array(filled, { maxLength: 2 }),
      fc.array(filled, { maxLength: 2 }),
      fc.integer({ min: 1 }),
      fc.constantFrom(" ", "="),
    ),
    ([objective, checks, protect, turns, joint]) => {
      const flags = (name: string, values: string[]) =>
        values.map((value) => name + joint + shellQuote(value))
      const words = [
        ...flags("--check", checks),
        objective,
        ...flags("--protect", protect),
        `--max-turns ${turns}`,
      ]
      expect(parse(words.join(" "))).toEqual(
        start(objective, { checks, protect, budget: { turns } }),
      )
    },
  ))

it("answers any input with a refusal or a command whose objective is a piece of that input", () =>
  forAll(
    text,
    (input) => {
      const parsed = parse(input)
      const objective =
        typeof parsed === "object" && "request" in parsed ? parsed.request.objective : ""
      expect(input).toContain(objective)
    },
    2000,
  ))

it.each([
  "make ls --color work",
  "explain what --check does in the docs",
  "document --check it's unclear",
  "test",
  "explain what --check “npm test” does",
  "🎯".repeat(100_000),
])("takes objective %# as it is", (objective) => expect(parse(objective)).toEqual(start(objective)))

it.each([
  ["", "status"],
  [" Pause\n", "pause"],
  ["--queue next", "queue"],
  ["--edit --max-cost .5", "edit"],
  ["--edit --max-turns 5 port the importer", "edit"],
  ["--edit --check 'npm test' test", "edit"],
  ["--edit --check true -- test", "edit"],
  ["--max-turns 5 -- resume", "start"],
])("reads %j as %s", (input, _tag) => expect(parse(input)).toMatchObject({ _tag }))

it.each([
  ["stauts", "/goal status"],
  ["resum", "/goal resume"],
  ["--help", "/goal help"],
  ["stop", "/goal pause"],
  ["x --max-turns 0", "--max-turns needs a whole number above 0"],
  ["x --max-turns 1.5", 'not "1.5"'],
  ["x --max-tokens -5", 'not "-5"'],
  ["x --max-cost NaN", "number of dollars"],
  ["x --check", "--check needs a value"],
  ['x --check "npm test', "quotes closed"],
  ["--check true", "needs an objective"],
  ["--edit", "--edit needs"],
  ["--edit --queue x", "not both"],
  ["--edit --check npm test", '\n/goal --edit --check "npm test"'],
  ["--edit --check pytest quickly", 'make "quickly" the objective'],
  ["--edit --check npm run lint --max-turns 5", '--check "npm run lint" --max-turns 5'],
  ["--edit --max-cost 5 more", 'make "more" the objective'],
  ["--edit --max-turn 5", "\n/goal --edit --max-turns 5"],
  ["--edit --colour 5", 'make "--colour 5" the objective'],
  ["resume --max-turns 100", "/goal resume takes no flags"],
  ["--check true stauts", "/goal status"],
  ["edit --max-turns 5", "/goal --edit"],
  ["queue", "/goal --queue"],
  ["abort", "/goal clear"],
  ["?", "/goal help"],
])("refuses %j", (input, cause) => expect(parse(input)).toContain(cause))

it("refuses an objective over 100,000 characters", () =>
  expect(parse("x".repeat(100_001))).toContain("over 100,000"))

it.each(["\n", "\r\n"])("joins lines that end in a backslash, as a shell does", (eol) => {
  const lines = ["--protect a ", "fix it ", '  --check "npm ', 'test" ', "  --max-cost ", "5"]
  expect(parse(lines.join(`\\${eol}`))).toEqual(
    start("fix it", { checks: ["npm test"], protect: ["a"], budget: { cost: 5 } }),
  )
})
