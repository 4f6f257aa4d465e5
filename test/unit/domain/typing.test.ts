import { Result } from "effect"
import * as fc from "fast-check"
import { describe, expect, it } from "vitest"
import { withRunArgumentsRead } from "../../../src/cli/runArguments.ts"
import { parseGoalCommand } from "../../../src/domain/goal/command.ts"
import { readWord } from "../../../src/domain/shellWords.ts"
import { forAll } from "../../support/property.ts"

const parse = (text: string) => Result.getOrElse(parseGoalCommand(text), ({ message }) => message)
const start = (objective: string, rest = {}) => ({
  _tag: "start",
  request: { objective, checks: [], protect: [], budget: {}, ...rest },
})
const offerIn = (answer: unknown): string | undefined =>
  typeof answer === "string" ? /Did you mean:\n\S+ ([^]*)$/.exec(answer)?.[1] : undefined

const npmTest = { checks: ["npm test"] }

it.each<[string, string, object]>([
  [
    "migrate --max-cost 5 --check npm run lint",
    "migrate",
    { checks: ["npm run lint"], budget: { cost: 5 } },
  ],
  ["--check npm test migrate to ESM", "migrate to ESM", npmTest],
  ["--check=npm test migrate to ESM", "migrate to ESM", npmTest],
  ["--check npm run lint:fix tidy up", "tidy up", { checks: ["npm run lint:fix"] }],
  ["--check go test ./... fix the race", "fix the race", { checks: ["go test ./..."] }],
  ["--check pytest -q tests/ fix it", "fix it", { checks: ["pytest -q tests/"] }],
  ["--check python -m pytest fix it", "fix it", { checks: ["python -m pytest"] }],
  ["--check make docs fix the links", "fix the links", { checks: ["make docs"] }],
  ["--check mytool audit deep -- port it", "port it", { checks: ["mytool audit deep"] }],
  ["--check npm test --max-turns 3 port it", "port it", { ...npmTest, budget: { turns: 3 } }],
  ["fix it --check npm test -- --run", "fix it", { checks: ["npm test -- --run"] }],
  ["fix it --check npm test && npm run lint", "fix it", { checks: ["npm test && npm run lint"] }],
  ['fix it --check grep -q "a b" log', "fix it", { checks: ['grep -q "a b" log'] }],
  [
    "fix it --check cargo clippy --max-turns 2",
    "fix it",
    { checks: ["cargo clippy"], budget: { turns: 2 } },
  ],
  ["fix it --protect a.txt b/** ", "fix it", { protect: ["a.txt", "b/**"] }],
  ['fix it --check "npm test" and keep the API', "fix it and keep the API", npmTest],
  ["fix it --check npm test and keep the API", "fix it and keep the API", npmTest],
  ["fix it --check npm test\nKeep the API.", "fix it Keep the API.", npmTest],
  ["fix it --max-cost $5 but be quick", "fix it but be quick", { budget: { cost: 5 } }],
  ["fix it --protect test please", "fix it please", { protect: ["test"] }],
  ['fix it --chek "npm test"', "fix it", npmTest],
  ["fix it -check 'npm test'", "fix it", npmTest],
  ["--Checks npm test fix it", "fix it", npmTest],
  ["fix it —check npm test", "fix it", npmTest],
  ["fix it --max_cost 5", "fix it", { budget: { cost: 5 } }],
  ["fix it --maxTurns=5", "fix it", { budget: { turns: 5 } }],
  ["fix it --max-time 2h", "fix it", { budget: { minutes: 120 } }],
  ["fix it --max-hours 2", "fix it", { budget: { minutes: 120 } }],
  ["fix it --protcet 'test/**'", "fix it", { protect: ["test/**"] }],
  ["fix bug A --check npm test", "fix bug A", npmTest],
  ["fix the date format --check npm test", "fix the date format", npmTest],
  ["add CSV support --max-turns 3 today", "add CSV support today", { budget: { turns: 3 } }],
  ["fix it --chek mytool", "fix it", { checks: ["mytool"] }],
  ['fix it --check "npm test', "fix it", npmTest],
  ['fix it --check npm test" --max-turns 3', "fix it", { ...npmTest, budget: { turns: 3 } }],
  ["--check “npm test fix it", "fix it", npmTest],
  ["fix it --check 'npm test --max-turns 3", "fix it", { ...npmTest, budget: { turns: 3 } }],
  ['fix it --check: "npm test"', "fix it", npmTest],
  ['fix it --check"npm test"', "fix it", npmTest],
  ['fix it -- check "npm test"', "fix it", npmTest],
  ["fix it --max-cost = 5", "fix it", { budget: { cost: 5 } }],
  ["fix it --max cost 5", "fix it", { budget: { cost: 5 } }],
  ['"fix it --check npm test"', "fix it", npmTest],
  ['fix it—check "npm test"', "fix it", npmTest],
  ['修复登录--check "npm test"', "修复登录", npmTest],
  ["fix it.--max-cost 5", "fix it.", { budget: { cost: 5 } }],
  ['--check "npm test" && npm run lint fix it', "fix it", { checks: ["npm test && npm run lint"] }],
  ['fix it --check "npm test" && "tsc -b"', "fix it", { checks: ["npm test && tsc -b"] }],
  ['fix it --check "npm test" "npm run lint"', "fix it", { checks: ["npm test", "npm run lint"] }],
  ['fix it --protect "a/**" "b/**"', "fix it", { protect: ["a/**", "b/**"] }],
  ["fix it --protect test/**,docs/**", "fix it", { protect: ["test/**", "docs/**"] }],
  ['fix it --protect "test/**, *.snap"', "fix it", { protect: ["test/**", "*.snap"] }],
  ["add a --check flag --check npm test", "add a --check flag", npmTest],
])("refuses %j, and offers what was meant", (typed, objective, terms) =>
  expect(parse(offerIn(parse(typed)) ?? "no offer")).toEqual(start(objective, terms)),
)

it("offers only commands that it takes", () => {
  const words = `--check --chek —check --protect --max-cost --edit -- npm test run 5 fix the a "x y" ' “ ” a.txt -q pause && *,* a--check \\`
  const typed = fc.array(fc.constantFrom(...words.split(" "), "\n"), { maxLength: 9 })
  return forAll(
    typed,
    (list) => {
      const offer = offerIn(parse(list.join(" ")))
      if (offer !== undefined) expect(parse(offer)).toHaveProperty("_tag")
    },
    20_000,
  )
})

it.each<[string, object]>([
  ['fix it —check "npm test"', npmTest],
  ["–check “npm test” fix it", npmTest],
  ["fix it --check ‘npm test’", npmTest],
  ['fix it --check “npm test"', npmTest],
  ["fix it —check “test -f ‘a b’ —x”", { checks: ["test -f 'a b' --x"] }],
  ["—max-turns 3 — fix it", { budget: { turns: 3 } }],
  ["fix it --check `npm test`", npmTest],
  ['fix it --check "npm test".', npmTest],
  ["fix it --check “npm test”, --max\u2011cost=5", { ...npmTest, budget: { cost: 5 } }],
  ['fix it\r\n--check "npm test"\r\n--max-cost 5\r\n', { ...npmTest, budget: { cost: 5 } }],
  ["--check true fix it", { checks: ["true"] }],
  ["--check pytest fix it", { checks: ["pytest"] }],
  ["--check ./ci.sh fix it", { checks: ["./ci.sh"] }],
  ["--check mytool fix it", { checks: ["mytool"] }],
  ["--check npm -- fix it", { checks: ["npm"] }],
  ["--protect test/** fix it", { protect: ["test/**"] }],
  ['fix it --protect "{*.js,*.ts}"', { protect: ["{*.js,*.ts}"] }],
  ["fix it --check mytool", { checks: ["mytool"] }],
  ["fix it --max-cost $5", { budget: { cost: 5 } }],
  ["fix it --max-cost 2.50 dollars", { budget: { cost: 2.5 } }],
  ["fix it --max-cost none", { budget: { cost: null } }],
  ["fix it --max-tokens 2m", { budget: { tokens: 2e6 } }],
  ["fix it --max-tokens 1.1M", { budget: { tokens: 1.1e6 } }],
  ["fix it --max-tokens 500k", { budget: { tokens: 5e5 } }],
  ["fix it --max-tokens 2,000,000", { budget: { tokens: 2e6 } }],
  ["fix it --max-minutes 8h", { budget: { minutes: 480 } }],
  ["fix it --max-minutes 1h30m", { budget: { minutes: 90 } }],
  ["--max-minutes 1h 30m fix it", { budget: { minutes: 90 } }],
  ["--max-minutes 2 hours fix it", { budget: { minutes: 120 } }],
])("reads %j", (typed, terms) => expect(parse(typed)).toEqual(start("fix it", terms)))

it.each([
  "add a --check flag to the tool",
  "add a --check flag",
  "add support for --check",
  "add support for --check scripts",
  "make --check faster",
  "fix it -- check the logs first",
  "about --check: it is too slow",
  "support --check and --protect",
  "fix --check handling in the CLI",
  "--protect is ignored by our tool, fix that",
  "teach the CLI a --max-cost option",
  "make prettier --check . pass",
  "make prettier --check pass",
  "it is slow—check 3 things first",
  "make `mytool --check npm test` work",
  'the error says "use --max-turns 5" and is wrong',
  "fix it — check the logs first",
  "fix it —check the logs first",
  "make tsc --project tsconfig.json pass",
  "build with cargo --target wasm32",
  "add a --worktree flag",
  "set eslint --max-warnings 0",
  "add support for --worktree",
  "write tests for --repeat 3",
  "support --target 5",
  "steps:\n- check npm test\n- protect src",
])("starts %j, which only speaks of a flag", (typed) => expect(parse(typed)).toEqual(start(typed)))

it.each<[string, string, object]>([
  ["write tests for --check pytest", "write tests for", { checks: ["pytest"] }],
  ["support --max-cost 5", "support", { budget: { cost: 5 } }],
  ["add docs for --protect src/**", "add docs for", { protect: ["src/**"] }],
])("keeps the safeguard of %j, though the objective breaks off", (typed, objective, terms) =>
  expect(parse(typed)).toEqual(start(objective, terms)),
)

it.each([
  ["x --max-cost 1,5", 'not "1,5"'],
  ["x --max-cost 5k", 'not "5k"'],
  ["x --max-cost €5", 'not "€5"'],
  ["--max-cost 5 euros x", 'not "5 euros"'],
  ["x --max-tokens 2.000", 'not "2.000"'],
  ["--max-tokens 2 000 000 x", 'not "2 000"'],
  ["x --max-minutes 1:30", 'not "1:30"'],
  ["x --max-minutes 1h30", 'not "1h30"'],
  ["x --max-turns none", 'not "none"'],
  ["x --check “npm test", "quotes closed"],
  ["fix --worktree it", "/goal fix it --worktree"],
  ["edit --max-cost 10", "Did you mean /goal --edit --max-cost 10?"],
  ["--max-cost 10", "/goal --edit changes"],
  ["undo --max-turns 3", "/goal undo takes no flags"],
])("refuses %j", (typed, cause) => expect(parse(typed)).toContain(cause))

it.each(["--worktree fix it", "fix it --worktree"])("reads %j as a job", (typed) =>
  expect(parse(typed)).toMatchObject({ request: { objective: "fix it" } }),
)

it("finds a flag after a stray quote", () =>
  expect(parse("fix the '90s layout --protect '*.css'")).toEqual(
    start("fix the '90s layout", { protect: ["*.css"] }),
  ))

it("removes what an edit sets to none", () =>
  expect(parse("--edit --check none --protect none --max-cost None")).toEqual({
    _tag: "edit",
    changes: { checks: [], protect: [], budget: { cost: null } },
  }))

it.each(["--check a ", "x --check ", "a —max-cost 5 b ", '"', "` - ", " '", "--check “", "pause "])(
  "gets through a whole command of %j",
  (piece) => expect(parse(piece.repeat(290_000 / piece.length))).toBeDefined(),
)

describe("opencode-steward run", () => {
  const argvOf = (line: string): string[] => {
    const { value, next } = readWord(line, 0)
    return line === "" ? [] : [value, ...argvOf(line.slice(next))]
  }
  const read = (line: string) =>
    Result.getOrElse(withRunArgumentsRead(argvOf(line)), ({ message }) => message)
  const migrate = ["run", "--check=npm test", "--", "migrate to ESM"]

  it.each([
    "run --check npm test migrate to ESM",
    "run --check npm test 'migrate to ESM'",
    "run 'migrate to ESM' --check npm test",
    "run 'migrate to ESM' --chek 'npm test'",
    `run 'migrate to ESM --check "npm test"'`,
  ])("refuses %s, and offers what was meant", (line) =>
    expect(read(offerIn(read(line)) ?? "no offer")).toEqual(migrate),
  )

  it.each([
    "run 'migrate to ESM' —check 'npm test'",
    "run migrate to ESM —check “npm test”",
    "run migrate --check='npm test' to ESM",
  ])("reads %s", (line) => expect(read(line)).toEqual(migrate))

  it.each([
    ["run --check npm 'test the parser'", ["run", "--check=npm", "--", "test the parser"]],
    ["run add a --check flag to it", ["run", "--", "add a --check flag to it"]],
    [
      "--server u run --json status --model a/b",
      ["run", "--server", "u", "--json", "--model", "a/b", "--", "status"],
    ],
    ["run -- 'x --max-turns 1'", ["run", "--", "x --max-turns 1"]],
    ["run x —model a/b", ["run", "--model", "a/b", "--", "x"]],
    ["run x --colour", ["run", "x", "--colour"]],
    ["init --check none", ["init", "--check", "none"]],
  ])("passes on %s", (line, argv) => expect(read(line)).toEqual(argv))
})
