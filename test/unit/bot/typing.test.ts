import { describe, expect, it } from "vitest"
import * as Moves from "../../../src/domain/bot/moves.ts"
import { hasPlanLine } from "../../../src/domain/bot/reading.ts"
import { statusText, taskStatus } from "../../../src/domain/bot/status.ts"
import { newRound, type Task } from "../../../src/domain/bot/Task.ts"
import { planSources } from "../../../src/domain/bot/triageRules.ts"
import * as Words from "../../../src/domain/bot/words.ts"
import { commentOn, hear, on, PULL, publishedTask, read } from "../../support/tasks.ts"
import { reviewOf, said, sent, sortAs, statusWith, watch, watchPull } from "../../support/tasks.ts"

// Commands as people type them, and in the orders that they do.

const restarted = (task: Task) => on(hear(task, "/restart"), { _tag: "Stopped" })
const guest = (): Task => ({
  ...publishedTask(PULL.number),
  guestBranch: "feature",
  round: newRound(0, { kind: "feedback", thread: PULL.number }),
})

describe("a command among other words", () => {
  it("approves nothing and gets the words to use, while the rest is heard", () => {
    const heard = read(publishedTask(), [commentOn(1, "Looks good, thanks!\n\n/merge")])
    expect(said(heard)).toEqual([Words.howToCommand("/merge")])
    expect(watch(sortAs(heard, "none")).pull?.mergeBlocker).toBe("not-approved")
    expect(sortAs(heard, "work").round.number).toBe(2)
  })

  it("spends no round on the old branch if it is /restart, which then has those words", () => {
    const after = hear(publishedTask(), "/restart\n\nUse a map this time")
    expect(after).toMatchObject({ phase: "idle", feedback: [] })
    expect(said(after)).toEqual([Words.KEPT_FOR_RESTART])
    expect(restarted(after).dialogue.at(-1)?.text).toContain("Use a map")
  })
})

describe("/plan", () => {
  it("may come with a courtesy, but not in a sentence", () => {
    expect(hasPlanLine("@opencodebot please /plan this")).toBe(true)
    expect(hasPlanLine("/plan returns 404")).toBe(false)
  })

  it("starts no round once work has begun, and counts after a /restart", () => {
    const after = hear(publishedTask(), "/plan")
    expect([after.phase, ...said(after)]).toEqual(["idle", Words.TOO_LATE_TO_PLAN])
    expect(planSources(restarted(after))).toHaveLength(2)
  })
})

describe("/update after a merge phrase", () => {
  const updating = hear(hear(publishedTask(), "/merge"), "/update")

  it("leaves the approval standing if there is nothing to merge", () => {
    expect(watch(on(updating, { _tag: "NothingToMerge", maxRounds: 20 })).phase).toBe("merging")
  })

  it("ends the approval if the round does any work", () => {
    const ended = { _tag: "RoundEnded", text: "", receipt: "", answers: [], maxRounds: 20 } as const
    expect(watch(on(updating, ended)).pull?.mergeBlocker).toBe("not-approved")
  })
})

it.each([
  ["⛔ DO NOT MERGE", "hold-label"],
  ["do-not-merge/work-in-progress", "hold-label"],
  ["status: hold", "hold-label"],
  ["placeholder", null],
  ["🚀", null],
])("takes the label %j for %s", (label, blocker) => {
  const status = statusWith([reviewOf("approved")], { ...PULL, labels: [label] })
  expect(watchPull(publishedTask(), status).pull?.mergeBlocker).toBe(blocker)
})

it("drops the old branch's notes at a /restart", () => {
  const noted = { ...publishedTask(), notes: ["The check fails.", Words.LEFT_OUT] }
  expect(restarted(noted).notes).toEqual([Words.LEFT_OUT])
})

it("tells at /status that it is stopped, and how it goes on", () => {
  const [text] = said(hear(sent(hear(publishedTask(), "/stop")), "/status"))
  expect(text).toMatch(/^I am stopped\..*`\/retry`/)
  expect(text).not.toMatch(/blocked|```/)
})

describe("a guest", () => {
  it("tells of no round 0, no approval that would not count, and no link to the same page", () => {
    expect(taskStatus(watch(guest()))).toMatch(/^I have done no work[^]*only if I am told to\.$/)
    expect(statusText(guest())).not.toContain("#100")
  })

  it("does not call a pull request changed that it sees for the first time", () => {
    const called = Moves.withPull(guest(), { isHeadNew: true })
    expect(said(hear(called, "@opencodebot /merge"))).toEqual([Words.APPROVED_UNSEEN])
  })

  it("does not offer /restart once the pull request is closed", () => {
    const closed = Moves.withPull(Moves.moveTo(guest(), "closed"), { state: "closed" })
    expect(said(hear(closed, "@opencodebot go on"))).toEqual([Words.DECLINED.closed])
  })
})
