import * as fc from "fast-check"
import { describe, expect, it } from "vitest"
import { leftToPerson } from "../../../src/domain/bot/blockers.ts"
import { receive } from "../../../src/domain/bot/commentRules.ts"
import type { PullStatus } from "../../../src/domain/bot/forge.ts"
import * as Moves from "../../../src/domain/bot/moves.ts"
import { markerFor } from "../../../src/domain/bot/posts.ts"
import { notePull } from "../../../src/domain/bot/pullRules.ts"
import { PUBLISH_ACTION, type Task } from "../../../src/domain/bot/Task.ts"
import * as Words from "../../../src/domain/bot/words.ts"
import { readBaseChoice } from "../../../src/domain/bot/triageRules.ts"
import { transition as goalAfter } from "../../../src/domain/goal/transition.ts"
import { goalIDOf } from "../../../src/domain/job/Job.ts"
import { taskNotice } from "../../../src/domain/notice.ts"
import { startedGoal } from "../../support/goals.ts"
import { forAll } from "../../support/property.ts"
import {
  acceptedTask,
  AUDIENCE as audience,
  commentOn,
  hear,
  on,
  PULL,
  publishedTask,
  reviewOf,
  said,
  statusWith,
  watch,
  watchPull,
  workingTask,
} from "../../support/tasks.ts"

const { config } = audience

const recheck = (task: Task, status: PullStatus) =>
  on(task, { _tag: "MergeRechecked", status, audience })
const committed = (task: Task) => Moves.withJob(task, { _tag: "Committed", commit: "c1" })

describe("a merge that has been decided", () => {
  const approval = reviewOf("approved")
  const merging = watch(publishedTask(), approval)

  it("goes ahead while nothing has changed", () => {
    expect(recheck(merging, statusWith([approval])).phase).toBe("merging")
  })

  it.each([{ head: "h2" }, { base: "release" }])(
    "is off once the pull request has %o",
    (change) => {
      expect(notePull(merging, { ...PULL, ...change }, 0).phase).toBe("idle")
    },
  )

  it("is off once the approval is dismissed, or another review has come", () => {
    for (const reviews of [
      [{ ...approval, state: "dismissed" as const }],
      [approval, reviewOf("commented", "Wait")],
    ]) {
      expect(recheck(merging, statusWith(reviews)).phase).toBe("idle")
    }
  })
})

describe("a merge phrase", () => {
  it("counts in a comment or as a whole review, and reaches no model", () => {
    expect(watch(hear(publishedTask(), "/merge")).phase).toBe("merging")
    expect(watch(publishedTask(), reviewOf("commented", "LGTM, merge")).phase).toBe("merging")
    expect(watch(publishedTask(), reviewOf("commented", "/merge", "h0")).phase).toBe("idle")
  })

  it("is turned down aloud on either side of a push that was not yet seen", () => {
    const pushed = (task: Task) => notePull(task, { ...PULL, head: "h2" }, 0)
    for (const task of [
      pushed(hear(publishedTask(), "/merge")),
      hear(pushed(publishedTask()), "/merge"),
    ]) {
      expect(task.pull?.approvals).toEqual([])
      expect(said(task)).toEqual([Words.APPROVED_ANOTHER_HEAD])
    }
  })

  it("is turned down aloud during a round", () => {
    expect(said(hear({ ...publishedTask(), phase: "working" }, "/merge"))).toEqual([
      Words.APPROVED_TOO_EARLY,
    ])
  })
})

describe("a pull request that is not merged", () => {
  const withChecks = (task: Task, state: "failing" | "pending") =>
    watchPull(task, { ...statusWith([]), checks: { state, failures: [] } })

  it("is explained to /status as it is in this scan, and once", () => {
    const asked = hear(
      Moves.withPull(publishedTask(), { mergeBlocker: "checks-unknown" }),
      "/status",
    )
    expect(said(watch(watch(asked)))).toEqual([expect.stringContaining("needs an approval")])
    expect(said(on(asked, { _tag: "ScanEnded" }))).toEqual([
      expect.stringContaining("Its checks are unknown."),
    ])
  })

  it("is explained to whoever writes a merge phrase", () => {
    const approved = hear(publishedTask(), "/merge")
    expect(said(withChecks(approved, "pending"))).toEqual([
      "I have your approval, but cannot merge as things stand. Its checks are pending.",
    ])
    expect(said(watch(approved))).toEqual([])
  })

  it("needs a person from the last repair until its checks pass", () => {
    expect(leftToPerson(withChecks(publishedTask(), "failing"))).toBeNull()
    const givenUp = withChecks(Moves.withPull(publishedTask(), { repairs: 3 }), "failing")
    expect(leftToPerson(givenUp)).toBe("Its checks are failing.")
    expect(leftToPerson(withChecks(givenUp, "failing"))).toBe("Its checks are failing.")
    expect(leftToPerson(watch(givenUp))).toBeNull()
    expect(taskNotice(publishedTask(), givenUp)?.kind).toBe("task-stuck")
    expect(taskNotice(givenUp, hear(givenUp, "/status"))).toBeUndefined()
  })
})

describe("a comment", () => {
  it("on a publication that keeps failing starts another run with it", () => {
    const blocked = Moves.block(committed(workingTask()), "failed", "No.", "publishing")
    expect(hear(blocked, "Leave the workflow out")).toMatchObject({
      next: "preparing",
      job: { step: { run: 2, commit: null } },
      round: { input: expect.stringContaining("Leave the workflow out") },
    })
  })

  it("that answers every failure runs into maxRounds", () => {
    let task = workingTask()
    for (let turn = 0; turn <= config.maxRounds; turn++) {
      task = hear(Moves.block(task, "failed", "No.", "publishing"), "Thanks!")
    }
    expect(task.block).toBe("rounds")
  })

  it.each(["/allow p1 thanks", "Yes, go ahead"])(
    "such as %j gets the words that grant a permission",
    (text) => {
      const asking = Moves.askPermission(workingTask(), { action: "shell", resources: ["make"] })
      const after = hear(Moves.posted(asking, asking.outbox[0]!.id, 1), text)
      expect(after).toMatchObject({ phase: "asking", feedback: [], round: { grants: [] } })
      expect(said(after)).toEqual([Words.howToPermit("p1")])
    },
  )

  it("that is only nearly a command gets a reminder, and starts no round", () => {
    const after = hear(publishedTask(), "/status please")
    expect(after.phase).toBe("idle")
    expect(said(after)).toEqual([Words.howToCommand("/status")])
  })

  it("that is only nearly a command still answers a question", () => {
    const asking = Moves.ask(workingTask(), "work", "Which route?", "")
    const after = hear(Moves.posted(asking, asking.outbox[0]!.id, 1), "`/status`")
    expect(after.job.step.reply).toContain("`/status`")
  })

  it("on the pull request hears there that its round failed or was stopped", () => {
    const failed = Moves.block(hear(publishedTask(), "More", PULL.number), "failed", "No.", "idle")
    const stopping = hear({ ...publishedTask(), phase: "working" }, "/stop", PULL.number)
    for (const task of [failed, Moves.stopped(stopping, Words.STOPPED)]) {
      expect(task.outbox.at(-1)).toMatchObject({ kind: "blocked", thread: PULL.number })
    }
  })

  it("on a task that is over starts nothing, and is told so if it calls the bot", () => {
    const over = Moves.moveTo(Moves.withPull(publishedTask(), { state: "merged" }), "closed")
    expect(said(hear(over, "Thanks, all"))).toEqual([])
    const called = hear(hear(over, "@opencodebot still broken"), "@opencodebot hello?")
    expect([called.phase, said(called)]).toEqual(["closed", [Words.OVER_FOR_GOOD]])
  })

  it("can take back an earlier /base", () => {
    const task = hear(hear(acceptedTask(), "/base dev"), "No, use the default branch")
    const choose = (branch: string | null) =>
      readBaseChoice(task, { branch, ambiguous: false }, "main")
    expect(choose("main")).toBe("default")
    expect(choose(null)).toEqual({ branch: "dev" })
  })
})

it("wakes a goal that waits for a question which was never stored", () => {
  const goal = goalAfter(startedGoal(), { _tag: "Suspended", kind: "question" }, 1)
  expect(on(workingTask(), { _tag: "GoalSeen", goal })).toMatchObject({
    phase: "queued",
    next: "resuming",
  })
  const asking = Moves.ask(workingTask(), "work", "Which?", "")
  expect(on(asking, { _tag: "GoalSeen", goal })).toBe(asking)
})

it("finds only the later copies of this task's own posts", () => {
  const task = Moves.post(acceptedTask(), "ack", "On it")
  const marked = (id: string, login = "steward-bot") =>
    commentOn(1, markerFor(task.key, "ack", id), login)
  const { id } = task.outbox[0]!
  const comments = [
    marked(id, "stranger"),
    marked(id),
    marked("older"),
    marked("older"),
    marked(id),
  ]
  expect(Moves.repeatedPosts(task, comments, "steward-bot")).toEqual([comments[4]!.id])
})

it("takes from a machine nothing that was said, and leaves no step that needs its files", () => {
  const moves: ((task: Task) => Task)[] = [
    (task) => hear(task, "More, please"),
    (task) => hear(task, "/stop"),
    (task) => hear(task, "/retry"),
    (task) => task.outbox.reduce((row, { id }) => Moves.posted(row, id, 1), task),
    (task) => Moves.ask(task, "work", "Which?", ""),
    (task) => Moves.askPermission(task, { action: PUBLISH_ACTION, resources: ["AGENTS.md"] }),
    (task) => Moves.moveTo(committed(task), "publishing"),
    (task) =>
      Moves.block(task, "failed", "No.", task.phase === "publishing" ? "publishing" : "resuming"),
    (task) => Moves.moveTo(task, "idle"),
    Moves.close,
  ]
  return forAll(fc.array(fc.constantFrom(...moves), { maxLength: 8 }), (history) => {
    const before = history.reduce((task, move) => move(task), workingTask())
    const after = on(before, { _tag: "Released" })
    const { dialogue, feedback } = before
    expect(said(after)).toEqual(said(before))
    expect(after).toMatchObject({
      dialogue,
      feedback,
      machine: null,
      job: { head: null, step: { commit: null } },
    })
    expect(after.round.input).toContain(before.job.step.reply ?? "")
    expect(goalIDOf(after.job)).not.toBe(goalIDOf(before.job))
    expect(after.question?.permission?.action).not.toBe(PUBLISH_ACTION)
    for (const phase of [after.phase, after.next]) {
      expect(["resuming", "working", "sleeping", "publishing"]).not.toContain(phase)
    }
  })
})

it("keeps a pull request's comment from before a /stop as feedback, and goes on at a later one", () => {
  const earlier = commentOn(PULL.number, "@opencodebot one more thing")
  const working: Task = { ...publishedTask(), phase: "working" }
  const halted = Moves.stopped(receive(working, [commentOn(1, "/stop")], audience), Words.STOPPED)
  const heard = receive(halted, [earlier], audience)
  expect(heard).toMatchObject({ phase: "blocked", feedback: [{ thread: PULL.number }] })
  expect(hear(heard, "@opencodebot go on", PULL.number).block).toBeNull()
})
