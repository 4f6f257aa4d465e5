import { expect, test } from "vitest"
import { DAY, HOUR, MINUTE } from "../../../src/domain/time.ts"
import { jobMenu, jobsMenu } from "../../../src/tui/jobs.ts"
import { duration } from "../../../src/domain/time.ts"
import { bar, type Line } from "../../../src/tui/line.ts"
import { botMenu, taskMenu } from "../../../src/tui/menus.ts"
import { footer, type Scene, sidebar } from "../../../src/tui/screen.ts"
import { alarm, bot, goal, job, NOW, task } from "./views.ts"

const scene = (parts: Partial<Scene>): Scene => ({
  goal: null,
  alarms: [],
  jobs: [],
  bot: bot(),
  tasks: [],
  ...parts,
})
const words = (line: Line) => line.map(({ text }) => text).join("")
const footerOf = (parts: Partial<Scene>) => words(footer(scene(parts), NOW))
const sidebarOf = (parts: Partial<Scene>) => sidebar(scene(parts), NOW).flat().map(words)
const values = (menu: { options: readonly { value: unknown }[] }) =>
  menu.options.map(({ value }) => value)

const review = { at: "", claim: "complete", verdict: "refused", reason: "", unmet: [], checks: [] }

test("with nothing going on there is nothing to draw", () => {
  const quiet = {
    goal: goal({ status: "cleared" }),
    tasks: [task(1, "closed")],
    jobs: [job(["done"], { status: "landed" }), job(["parked"], { status: "discarded" })],
  }
  expect([footerOf(quiet), sidebarOf(quiet)]).toEqual(["", []])
})

test.each<[string, Partial<Scene>]>([
  ["goal active 3/12", { goal: goal() }],
  ["goal paused (budget-cost)", { goal: goal({ status: "paused", reason: "budget-cost" }) }],
  [
    "goal wakes in 1m 30s",
    { goal: goal({ status: "waiting", reason: "alarm" }), alarms: [alarm(90_000)] },
  ],
  ["alarm in 2h at most", { alarms: [alarm(2 * HOUR, { until: "true" })] }],
  ["alarm now", { alarms: [alarm(-5000)] }],
  ["alarm held", { alarms: [alarm(-5000, { held: true })] }],
  ["/bot: 2 need you", { tasks: [task(1, "asking"), task(2, "blocked"), task(3, "idle")] }],
  ["/bot: 1 needs you", { tasks: [task(1, "idle", { problem: "The thread is locked." })] }],
  ["/jobs: 2 under way", { jobs: [job(["active"]), job([], { status: "preparing" })] }],
  ["/jobs: 1 to land", { jobs: [job(["active"]), job(["done"], { status: "complete" })] }],
  ["/jobs: 1 needs you", { jobs: [job(["parked", "active"]), job(["active"])] }],
  [
    "/jobs: 2 need you",
    { jobs: [job([], { status: "paused" }), job([], { status: "waiting", reason: "permission" })] },
  ],
  ["/bot: problem", { bot: bot({ problem: "No token." }) }],
])("the footer says %s", (expected, parts) => expect(footerOf(parts)).toBe(expected))

test("the sidebar lists each requirement, and marks a citation that does not exist", () => {
  const met = [
    { requirement: "parses", proof: "a.js:1", missing: [] },
    { requirement: "prints", proof: "b.js:9", missing: ["b.js:9"] },
  ]
  const lastReview = { ...review, met, unmet: ["docs"] }
  expect(sidebarOf({ goal: goal({ lastReview }) }).slice(-3)).toEqual([
    "• docs",
    "✓ parses a.js:1",
    "? prints (not found: b.js:9) b.js:9",
  ])
})

test("the sidebar has the goal, its checks and verdict, the next alarm, and urgent tasks first", () => {
  const checks = [
    { command: "lint", exitCode: 0 },
    { command: "test", exitCode: null },
  ]
  expect(
    sidebarOf({
      goal: goal({
        objective: "Do it\nwell\n\nDetails follow.",
        checks: ["lint", "test", "build"],
        lastReview: { ...review, reason: "A check failed.", unmet: ["tests"], checks },
      }),
      alarms: [alarm(MINUTE, { note: "Look" }), alarm(HOUR)],
      tasks: [task(1, "blocked"), task(2, "idle", { pullRequest: 9 }), task(3, "working")],
    }),
  ).toEqual([
    "Goal active",
    "Do it well",
    "turns  ███░░░░░░░░░ 3/12",
    "tokens ██████░░░░░░ 250K/500K",
    "time   ██░░░░░░░░░░ 1h 5m/8h",
    "cost   $0.50",
    "Checks",
    "✓ lint",
    "✗ test",
    "○ build",
    "Verdict rejected before review",
    "A check failed.",
    "• tests",
    "Alarm in 1m",
    "Look",
    "+ 1 more",
    "Bot running",
    "#1 blocked Fix",
    "#3 working Fix",
    "#2 PR #9 Fix",
  ])
})

test("the sidebar names a plan's step, and not the instructions that its objective starts with", () => {
  const step = goal({
    objective: "One step of a plan.\n\nWrite the parser",
    title: "Write the parser",
  })
  expect(sidebarOf({ goal: step })[1]).toBe("Write the parser")
})

test("text from outside is short, and holds no control character", () => {
  const text = "a\u001b[2J\u009b\u0007\r\n\u202e".repeat(5000)
  const many = Array.from({ length: 50 }, () => text)
  const tasks = many.map((title, index) => task(index, "blocked", { title }))
  const lines = sidebarOf({
    goal: goal({
      objective: text,
      detail: `${text}.`,
      checks: many,
      lastReview: { ...review, reason: text, unmet: many },
    }),
    alarms: [alarm(MINUTE, { note: text, until: text })],
    bot: bot({ problem: text }),
    tasks,
  })
  const titles = [...botMenu(bot(), tasks, NOW).options, taskMenu(tasks[0]!)].map((it) => it.title)

  expect(lines.length).toBeLessThan(40)
  for (const line of [...lines, ...titles]) expect(line).toMatch(/^[^\p{Cc}\u202e]{1,300}$/u)
})

test("only a spent budget fills its bar", () => {
  expect([0, 99.9, 100, 250].map((used) => bar(used, 100)[0])).toEqual([
    { tone: "info", text: "" },
    { tone: "warning", text: "█".repeat(11) },
    { tone: "error", text: "█".repeat(12) },
    { tone: "error", text: "█".repeat(12) },
  ])
})

test("a duration has its two largest units", () => {
  const spans = [0, 59_999, 10 * MINUTE, HOUR + 5000, 3 * DAY + 10 * HOUR + MINUTE]
  expect(spans.map(duration)).toEqual(["0s", "59s", "10m", "1h", "3d 10h"])
})

test("the menus offer only what can be done", () => {
  expect(values(botMenu(bot(), [task(1, "closed"), task(2, "asking")], NOW))).toEqual([
    2,
    1,
    "scan",
    "pause",
  ])
  expect(values(botMenu(bot({ state: "paused" }), [], NOW))).toEqual(["resume"])
  expect(values(botMenu(bot({ state: "off", problem: "x" }), [], NOW))).toEqual(["read", "resume"])
  expect(values(taskMenu(task(1, "blocked", { problem: "x" })))).toEqual(["open", "read", "retry"])
  expect(values(taskMenu(task(1, "triage", { sessionID: null })))).toEqual(["stop"])
  expect(values(taskMenu(task(1, "idle")))).toEqual(["open", "stop"])
})

test("the sidebar has a goal's queue in order", () => {
  const lines = sidebarOf({ goal: goal({ queue: ["Second", "Third"] }) })
  expect(lines.slice(-3)).toEqual(["Queued", "then Second", "then Third"])
})

test("the sidebar has each job's progress, cost and questions, the most urgent first", () => {
  const done = job(["done"], {
    id: "77777777",
    kind: "goal",
    status: "complete",
    objective: "\u001B[2J",
  })
  expect(sidebarOf({ jobs: [job(["done", "parked", "active", "pending"]), done] })).toEqual([
    "Job 3f2a9c1e active",
    "Carry out PLAN.md",
    "1 of 4 steps done, now: Part 3, $0.50",
    "? Part 2: Which font?",
    "Job 77777777 complete",
    "\uFFFD[2J",
    "$0.50",
    "/jobs diff 77777777 shows it, and /jobs land 77777777 takes it.",
    'Open: "Jobs" in the palette',
  ])
})

test("the sidebar has a measure's start, its best and a sparkline", () => {
  const tries = job(["done", "reverted", "active"], { kind: "measure" })
  const measured = [80, 120, null]
  const steps = tries.steps.map((step, at) => ({
    ...step,
    value: measured[at],
    result: measured[at] === null ? null : "Judged",
  }))
  const measure = { start: 100, best: 80, tries: 20 } as never
  expect(sidebarOf({ jobs: [{ ...tries, steps, measure }] })).toContain(
    "100 → 80 ▅▁█, 2 of 20 tries, $0.50",
  )
})

test.each<[string, string[], unknown[]]>([
  ["preparing", ["pending"], ["pause", "discard"]],
  ["active", ["done", "active"], [{ open: "step2" }, "land", "pause", "discard"]],
  ["paused", ["parked", "active"], [{ open: "step1" }, { open: "step2" }, "resume", "discard"]],
  ["complete", ["done"], [{ open: "step1" }, "land", "discard"]],
  ["discarded", ["done", "parked"], ["resume"]],
  ["landed", ["done"], []],
])("a job that is %s is offered what can be done with it", (status, steps, offered) => {
  expect(values(jobMenu(job(steps, { status })))).toEqual(offered)
})

test("the list of jobs starts with those that need a person", () => {
  const jobs = ["paused", "complete", "active", "landed"].map((status) =>
    job([], { id: status, status }),
  )
  expect(values(jobsMenu(jobs))).toEqual(["paused", "complete", "active", "landed"])
})
