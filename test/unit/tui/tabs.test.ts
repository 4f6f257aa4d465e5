import { expect, test } from "vitest"
import type { JobView, TaskView } from "../../../src/rpc.ts"
import { NO_MEMORY, planJobTabs, planTabs } from "../../../src/tui/tabs.ts"
import { job, task } from "./views.ts"

/** One TUI's looks at the tasks. A tab that ends in `*` is busy. */
function tui() {
  let memory = NO_MEMORY
  return (tasks: TaskView[], ...names: string[]) => {
    const tabs = names.map((name) => ({
      sessionID: name.replace("*", ""),
      busy: name.endsWith("*"),
    }))
    const plan = planTabs(memory, tasks, tabs)
    memory = plan.memory
    return { open: plan.starting.map(({ sessionID }) => sessionID), close: plan.close }
  }
}

const withPull = (pullRequestState: string) =>
  task(1, "idle", { pullRequestState, sessions: ["first", "viewer", "run1"] })

test.each(["closed", "merged"])("a %s pull request closes its task's tabs and no others", (end) => {
  const tasks = [withPull(end), task(2, "idle", { pullRequestState: "open" }), task(3, "closed")]
  const { close } = tui()(tasks, "mine", "first", "viewer", "run1", "run2", "run3")
  expect(close).toEqual(["first", "viewer", "run1"])
})

test("a busy tab waits until it is idle", () => {
  const look = tui()
  expect(look([withPull("merged")], "first", "run1*").close).toEqual(["first"])
  expect(look([withPull("merged")], "run1*").close).toEqual([])
  expect(look([withPull("merged")], "run1").close).toEqual(["run1"])
})

test("a tab that is opened afterwards stays, until the pull request ends again", () => {
  const look = tui()
  look([withPull("closed")], "run1")
  expect(look([withPull("closed")], "run1", "first").close).toEqual([])
  expect(look([withPull("open")], "run1").close).toEqual([])
  expect(look([withPull("merged")], "run1").close).toEqual(["run1"])
})

test("a round's tab opens once, when its session exists", () => {
  const look = tui()
  expect(look([task(1, "preparing")]).open).toEqual([])
  expect(look([task(1, "working")]).open).toEqual(["run1"])
  expect(look([task(1, "working")]).open).toEqual([])
  expect(look([task(1, "working", { sessionID: "again" })]).open).toEqual(["again"])
})

test("at the start only rounds under way get a tab; later, so does one that was missed", () => {
  const look = tui()
  const before = [task(1, "idle"), task(2, "working")]
  expect(look(before).open).toEqual(["run2"])
  const merged = task(4, "idle", { pullRequestState: "merged" })
  expect(look([...before, task(3, "idle"), merged]).open).toEqual(["run3"])
})

test("a job's tab moves on with its steps, stays for a parked one, and closes at its end", () => {
  let memory = NO_MEMORY
  const look = (seen: JobView, ...open: string[]) => {
    const plan = planJobTabs(
      memory,
      [seen],
      open.map((sessionID) => ({ sessionID, busy: false })),
    )
    memory = plan.memory
    return [plan.starting.map(({ sessionID }) => sessionID), plan.close]
  }
  // The session is named before it exists.
  expect(look(job(["pending"], { sessionID: "step1", sessions: ["step1"] }))).toEqual([[], []])
  expect(look(job(["active"]))).toEqual([["step1"], []])
  expect(look(job(["active"]))).toEqual([[], []])
  expect(look(job(["done", "active"]), "mine", "step1")).toEqual([["step2"], ["step1"]])
  expect(look(job(["done", "parked", "active"]), "step1", "step2")).toEqual([["step3"], []])
  const discarded = job(["done", "parked", "pending"], {
    status: "discarded",
    sessions: ["step1", "step2", "step3"],
  })
  expect(look(discarded, "mine", "step2", "step3")).toEqual([[], ["step2", "step3"]])
})
