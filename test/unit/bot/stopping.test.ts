import { describe, expect, it } from "vitest"
import * as Moves from "../../../src/domain/bot/moves.ts"
import { hasAction, type Task } from "../../../src/domain/bot/Task.ts"
import * as Words from "../../../src/domain/bot/words.ts"
import {
  acceptedTask,
  AUDIENCE,
  commentOn,
  hear,
  on,
  PULL,
  publishedTask,
} from "../../support/tasks.ts"
import { hearing, read, reviewOf, said, sent, sortAs, statusWith } from "../../support/tasks.ts"
import { watch, watchPull, workingTask } from "../../support/tasks.ts"

const writes = (task: Task, ...texts: string[]) =>
  read(
    task,
    texts.map((text) => commentOn(task.issue, text)),
  )
const halted = (task: Task) => on(hear(task, "/stop"), { _tag: "Stopped" })

describe("/stop", () => {
  it("takes back a merge phrase that waits for the checks", () => {
    const stopped = hear(hear(publishedTask(), "/merge"), "/stop")
    expect(watch(stopped)).toMatchObject({ phase: "blocked", block: "stopped" })
    const retried = watch(hear(stopped, "/retry"))
    expect(retried).toMatchObject({ phase: "idle", pull: { mergeBlocker: "not-approved" } })
    expect(watch(hear(retried, "/merge")).phase).toBe("merging")
  })

  it("takes back an approving review, whether or not a scan has seen it", () => {
    const approval = reviewOf("approved")
    for (const before of [publishedTask(), watch(publishedTask(), approval)]) {
      const retried = watch(writes(before, "/stop", "/retry"), approval)
      expect(retried.phase).toBe("idle")
      expect(watch(retried, approval, reviewOf("approved")).phase).toBe("merging")
    }
  })

  it("is ended by a /retry, also while one of the task's posts waits out an outage", () => {
    const waiting = { ...hear(publishedTask(), "/stop"), outages: 2, wakeAt: 1 }
    expect(hear(waiting, "/retry")).toMatchObject({ phase: "idle", block: null })
  })

  it("holds the task through other comments, and asks no model about them", () => {
    const after = writes(
      halted(workingTask()),
      "I stopped the bot, a colleague will do this by hand",
    )
    expect(after).toMatchObject({ phase: "blocked", unsorted: [], feedback: [] })
  })

  it("counts no merge phrase until the task is taken up, which a mention does", () => {
    const stopped = sent(hear(publishedTask(), "/stop"))
    expect(said(hear(stopped, "/merge"))).toEqual([Words.APPROVED_WHILE_STOPPED])
    expect(watch(hear(stopped, "@opencodebot /merge")).phase).toBe("merging")
  })

  it("ends at a mention that asks for work, and not at one that thanks", () => {
    const stopped = halted(workingTask())
    expect(sortAs(writes(stopped, "Thanks @opencodebot"), "none").phase).toBe("blocked")
    expect(hear(stopped, "@steward-bot use a map")).toMatchObject({
      phase: "queued",
      round: { input: expect.stringContaining("use a map") },
    })
  })

  it.each(["/retry", "@opencodebot go on"])(
    "is followed by %j that comes before it is done",
    (text) => {
      const after = on(hear(hear(workingTask(), "/stop"), text), { _tag: "Stopped" })
      expect(after).toMatchObject({ phase: "queued", next: "preparing", job: { step: { run: 2 } } })
    },
  )

  it("keeps a failed task from being taken up by any comment", () => {
    const failed = Moves.block(workingTask(), "failed", "No.", "publishing")
    expect(hear(halted(failed), "I will look at it")).toMatchObject({ block: "stopped" })
  })

  it("holds through other comments even if stopping has failed", () => {
    const failure = { message: "No.", lasting: true }
    const failed = on(hear(workingTask(), "/stop"), { _tag: "Failed", failure, maxAttempts: 1 })
    expect(hear(failed, "I will do it by hand").phase).toBe("blocked")
    expect(hear(failed, "/stop").phase).toBe("stopping")
  })

  it("holds when the issue is closed and opened again", () => {
    const reopened = (task: Task) =>
      on(on(on(task, { _tag: "Closed" }), { _tag: "CleanedUp" }), hearing(task, ""))
    const held = reopened(hear(publishedTask(), "/stop"))
    expect(held).toMatchObject({ phase: "blocked", block: "stopped" })
    expect(reopened(hear(held, "/retry")).phase).toBe("idle")
  })

  it("takes back the approvals of a task that is out of rounds, and says nothing", () => {
    const approval = reviewOf("approved")
    const stopped = hear(sent(Moves.block(publishedTask(), "rounds", "No more.", "idle")), "/stop")
    expect(said(stopped)).toEqual([])
    expect(watch(hear(stopped, "/retry"), approval).pull?.mergeBlocker).toBe("not-approved")
  })

  it("keeps what was asked for just before it", () => {
    const after = hear(writes(publishedTask(), "Rename it", "/stop"), "/retry")
    expect(after.round).toMatchObject({ number: 2, input: expect.stringContaining("Rename it") })
  })
})

describe("words", () => {
  it("hold up every step and the merge until they are sorted", () => {
    const publishing = Moves.moveTo(workingTask(), "publishing")
    for (const task of [acceptedTask(), publishing]) {
      expect(hasAction(writes(task, "Hm"))).toBe(false)
      expect(hasAction(sortAs(writes(task, "Hm"), "none"))).toBe(true)
    }
    const thanked = watch(writes(publishedTask(), "Thanks", "/merge"))
    expect(thanked.phase).toBe("idle")
    expect(watch(sortAs(thanked, "none")).phase).toBe("merging")
  })

  it("that want nothing start nothing, answer nothing and get no reply", () => {
    for (const task of [publishedTask(), sent(Moves.ask(workingTask(), "work", "Which?"))]) {
      const after = sortAs(writes(task, "Anna, what do you think?"), "none")
      expect(after).toMatchObject({ phase: task.phase, feedback: [], outbox: [] })
    }
  })

  it("that say to stop do so, and later ones without a mention do not undo that", () => {
    const waiting = writes(workingTask(), "@opencodebot leave this to me", "I will do it by hand")
    expect(sortAs(waiting, "stop")).toMatchObject({ phase: "stopping", unsorted: [], feedback: [] })
  })
})

describe("a merge", () => {
  it.each([
    [{ labels: ["bug", "Do-Not-Merge"] }, "hold-label"],
    [{ labels: ["HOLD"] }, "hold-label"],
    [{ isDraft: true }, "draft"],
  ])("waits for a pull request with %o, also at the last look", (fields, mergeBlocker) => {
    const approval = reviewOf("approved")
    const status = statusWith([approval], { ...PULL, ...fields })
    const held = watchPull(publishedTask(), status)
    expect(held).toMatchObject({ phase: "idle", pull: { mergeBlocker } })
    const merging = watch(held, approval)
    expect(merging.phase).toBe("merging")
    expect(on(merging, { _tag: "MergeRechecked", status, audience: AUDIENCE }).phase).toBe("idle")
  })

  it("does not rest on an approval with words that came while it was out of rounds", () => {
    const approval = reviewOf("approved", "Remove the debug print before merging")
    const heard = watch(Moves.block(publishedTask(), "rounds", "No more.", "idle"), approval)
    const unchanged = Moves.moveTo(hear(heard, "/retry"), "idle")
    expect(watch(unchanged, approval).pull?.mergeBlocker).toBe("not-approved")
  })

  it("comes after the work that an approval asks for, and needs another approval then", () => {
    const approval = reviewOf("approved", "Remove the debug print before merging")
    const heard = watch(publishedTask(), approval)
    expect(heard.phase).toBe("idle")
    expect(watch(sortAs(heard, "none"), approval).phase).toBe("merging")

    const round = sortAs(heard, "work")
    expect(round.round.input).toContain("debug print")
    expect(watch(Moves.moveTo(round, "idle"), approval).pull?.mergeBlocker).toBe("not-approved")
  })
})

describe("an outage", () => {
  it("never blocks a task, waits at most 15 minutes between tries, and ends its wait at /retry", () => {
    const failure = { message: "502", lasting: false, isOutage: true }
    let task = acceptedTask()
    for (let tries = 0; tries < 500; tries++) {
      task = on(task, { _tag: "Failed", failure, maxAttempts: 1 })
    }
    expect(task).toMatchObject({ phase: "triage", attempts: 0, wakeAt: 15 * 60_000 })
    expect(hear(task, "/retry")).toMatchObject({ phase: "triage", wakeAt: null })
  })
})
