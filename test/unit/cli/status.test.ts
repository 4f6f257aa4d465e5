import { expect, it } from "vitest"
import { toCheck } from "../../../src/cli/init/answers.ts"
import { toJson } from "../../../src/cli/output.ts"
import { describeOverview } from "../../../src/cli/status/describe.ts"
import type { Status } from "../../../src/cli/status/rows.ts"
import type { GoalView, TaskView } from "../../../src/rpc.ts"
import { job } from "../tui/views.ts"

const NOW = Date.parse("2026-03-02T08:00:00Z")
const at = (minutes: number) => new Date(NOW + minutes * 60_000).toISOString()
const usage = (cost: number) => ({ turns: 3, tokens: 1000, cachedTokens: 0, minutes: 1, cost })
const directory = "/src/app"

const goal = (id: string, fields: Partial<GoalView>) =>
  ({
    id,
    directory,
    sessionID: `ses_${id}`,
    reason: null,
    detail: null,
    objective: "Accept CRLF",
    usage: usage(0.5),
    limits: { turns: 50 },
    waitingUntil: null,
    updatedAt: at(-60),
    ...fields,
  }) as GoalView

const task = (issue: number, fields: Partial<TaskView>) =>
  ({
    issue,
    directory,
    isHere: true,
    title: "Add a dark mode",
    problem: null,
    pullRequestState: null,
    usage: usage(1),
    updatedAt: at(-30),
    ...fields,
  }) as TaskView

const show = (overview: Partial<Status>, columns = 60) =>
  describeOverview(
    { goals: [], tasks: [], alarms: [], bots: [], ...overview },
    { now: NOW, columns, here: directory },
  )

it("puts what needs a person first, and counts the cost of cleared goals too", () => {
  const alarm = { id: 7, sessionID: "", directory, cron: null, until: null, held: false }
  expect(
    show({
      goals: [
        goal("aaaaaaaa-1", { status: "complete" }),
        goal("bbbbbbbb-1", { status: "paused", reason: "budget-cost", resumeGrants: { cost: 5 } }),
        goal("cccccccc-1", { status: "waiting", reason: "alarm", directory: "/src/lib" }),
        goal("dddddddd-1", { status: "cleared" }),
      ],
      tasks: [
        task(12, { phase: "asking", question: "Which\npalette?" }),
        task(13, { phase: "closed", pullRequestState: "merged" }),
      ],
      alarms: [{ ...alarm, dueAt: at(20), note: "See whether CI is green" }],
      bots: [{ directory, state: "running", problem: null, lastScanAt: at(-0.5), machines: [] }],
    }),
  ).toBe(`2 need you, 2 finished, 1 under way. Spent $4.00 on 6,000 tokens.

Needs you
  #12       asks: Add a dark mode                      $1.00
            Which palette?
            Answer on the issue.
  bbbbbbbb  paused (budget-cost): Accept CRLF          $0.50
            The cost budget is spent.
            /goal resume continues it. Resuming grants $5.00
            more.
            last active 60 minutes ago
            opencode -s ses_bbbbbbbb-1

Finished
  #13       pull request merged: Add a dark mode       $1.00
  aaaaaaaa  complete: Accept CRLF                      $0.50
            last active 60 minutes ago

Under way
  cccccccc  waiting (alarm): Accept CRLF               $0.50
            in /src/lib
            turn 3 of 50, last active 60 minutes ago

Cleared
  dddddddd  cleared: Accept CRLF                       $0.50
            last active 60 minutes ago

Alarms
  7         in 20 minutes: See whether CI is green

Bot
  bot       running, scanned 30 seconds ago`)
})

it("shortens what finished, but never what needs a person", () => {
  const many = (phase: string) => Array.from({ length: 12 }, (_, n) => task(n, { phase }))
  const text = show({ tasks: [...many("blocked"), ...many("closed")] })
  expect([text.match(/blocked:/g)?.length, text.match(/closed:/g)?.length]).toEqual([12, 10])
  expect(text).toContain("and 2 more")
})

it("counts a bot with a problem as needing a person, and a project with no bot as empty", () => {
  const bot = { directory, state: "off", problem: null, lastScanAt: null, machines: [] }
  expect(show({ bots: [bot] })).toBe("No goals, alarms or tasks.")
  expect(show({ bots: [{ ...bot, problem: "No token." }] })).toMatch(/^1 needs you[^]*No token/)
})

it("gives a task's code, and calls no task working whose bot is off", () => {
  const bot = { directory, state: "off", problem: null, lastScanAt: null, machines: [] }
  const question = { code: "bk7q", kind: "question", text: "", options: [], since: "", about: "" }
  const text = show({
    bots: [bot],
    tasks: [task(1, { phase: "working" }), task(12, { phase: "asking" })],
    questions: [{ ...question, directory, title: "#12 Add a dark mode" }],
  })
  expect(text).toMatch(/^2 need you[^]*#1 +not running[^]*#12 [^]*answer bk7q TEXT/)
  expect(text.match(/bk7q/g)).toHaveLength(1)
})

it("lists the machines and what each holds", () => {
  const machine = { directory, isThis: false, problem: null, silentSeconds: 0, issues: [] }
  const machines = [
    {
      ...machine,
      id: "11111111-1",
      name: "north",
      state: "silent",
      silentSeconds: 180,
      issues: [4, 9],
    },
    { ...machine, id: "22222222-1", name: "south", state: "scanning", isThis: true },
    { ...machine, id: "33333333-1", name: "west", state: "working", problem: "No token." },
  ]
  const bot = { directory, state: "running", problem: null, lastScanAt: null, machines }
  expect(
    show({ bots: [bot] })
      .split("\n\n")
      .at(-1),
  ).toBe(`Machines
  11111111  north: silent, last heard 3 minutes ago
            holds #4, #9
  22222222  south (this one): scanning
  33333333  west: working
            No token.`)
})

it("says where a fleet's task is, and counts only what this machine spent", () => {
  const machine = { directory, state: "working", problem: null, silentSeconds: 0, issues: [] }
  const machines = [
    { ...machine, id: "1", name: "north", isThis: true },
    { ...machine, id: "2", name: "south", isThis: false },
  ]
  const away = { isHere: false, usage: { ...usage(0), tokens: 0 } }
  const text = show({
    bots: [{ directory, state: "running", problem: null, lastScanAt: null, machines }],
    tasks: [
      task(1, { phase: "working", machine: "1" }),
      task(2, { ...away, phase: "working", machine: "2" }),
      task(3, { ...away, phase: "triage", machine: null }),
    ],
  })
  expect(text).toContain(`This machine spent $1.00 on 1,000 tokens.

Under way
  #1        working: Add a dark mode                   $1.00
  #2        working: Add a dark mode
            on south
  #3        triage: Add a dark mode
            waits for a machine
`)
})

it("writes JSON that holds no control character, and parses to the same text", () => {
  const text = "\u001B[2J\u007F\u009B\u202E é 🙂"
  expect(toJson(text)).toBe(String.raw`"\u001b[2J\u007f\u009b\u202e é 🙂"`)
  expect(JSON.parse(toJson(text))).toBe(text)
})

it.for([
  ["go test  ./...", ["go", "test", "./..."]],
  ["npm run lint && npm test", ["sh", "-c", "npm run lint && npm test"]],
  ["CI=1 npm test", ["sh", "-c", "CI=1 npm test"]],
  ["none", false],
] as const)("init turns the check %s into %j", ([line, check]) => {
  expect(toCheck(line)).toEqual(check)
})

it("shows jobs with their progress and what to do, and counts what a discarded one cost", () => {
  const jobs = [
    job(["done", "parked", "active"], { directory, id: "11111111" }),
    job(["done"], { directory, id: "22222222", status: "complete", kind: "goal" }),
    job(["pending"], {
      directory,
      id: "33333333",
      status: "paused",
      reason: "setup-error",
      detail: "npm error\n".repeat(90),
    }),
    job(["done"], { directory, id: "44444444", status: "discarded" }),
  ]
  const text = show({ jobs }, 120)
  expect(text).toMatch(/^2 need you, 1 finished, 0 under way. Spent \$2.00 /)
  expect(text).toMatch(
    /11111111 +job active: Carry out PLAN.md +\$0.50\n +1 of 3 steps done, now: Part 3, last active .*\n +Parked: Part 2. Which font\?\n.*opencode -s step2/,
  )
  expect(text).toMatch(/Finished\n +22222222 .*\n.*\n.*opencode-steward job land 22222222/)
  expect(text).toContain("opencode-steward job resume 33333333 continues it.")
  expect(text).toMatch(/Cleared\n +44444444 +job discarded/)
})

it("shows a queue in the order in which it starts, apart from what is under way", () => {
  const queued = (id: string, minutes: number) =>
    goal(id, {
      status: "queued",
      sessionID: "ses_a",
      objective: id,
      usage: usage(0),
      updatedAt: at(minutes),
    })
  const text = show({
    goals: [goal("a", { status: "active", queue: ["b", "c"] }), queued("b", -2), queued("c", -1)],
  })
  expect(text).toContain("1 under way, 2 queued.")
  expect(text).toMatch(/Queued\n +b +queued: b\n +after a\n +c +queued: c\n +after b$/)
})
