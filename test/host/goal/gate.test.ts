import { describe, expect, it } from "vitest"
import {
  approve,
  call,
  claim,
  held,
  reject,
  say,
  shell,
  steps,
  write,
} from "../../support/model.ts"
import { Repository } from "../../support/repository.ts"
import { useStage } from "../../support/useStage.ts"
import { blocked, delegate, explore, toolResults, QUICK } from "../../support/scripts.ts"

const stage = useStage({ config: QUICK })
const notYet = reject("half is missing", "the left half", "its tests")

describe.concurrent("a claim of completion", () => {
  it("is refused by a failing check with no review, and the receipt tells the whole story", async () => {
    const session = await stage.session({ worker: steps(claim(), write("a.txt", "a\n"), claim()) })
    await session.pursue("make a.txt --check 'cat a.txt'", "complete")
    expect(toolResults(session)[0]).toMatch(/exit 1[^]*No such file/)
    const reviews = session.requests("reviewer")
    expect(reviews).toHaveLength(1)
    const report = await session.ask("goal", "report")
    for (const fact of [
      "make a.txt",
      "cat a.txt: exit 0",
      "a.txt",
      '"complete" rejected before review',
      '"complete" approved',
      `fake/reviewer in session ${reviews[0]?.sessionID}`,
      "1/50 turns, 550/",
    ]) {
      expect(report).toContain(fact)
    }
    expect(report).toMatch(/## Files changed\n- .*a\.txt/)
  })

  it("is refused while a protected path is changed", async () => {
    const session = await stage.session({
      files: { "test/a.js": "assert(x)\n" },
      worker: steps(write("test/a.js", ""), claim(), shell("git checkout test"), claim()),
    })
    await session.pursue("the aim --protect 'test/**'", "complete")
    expect(toolResults(session)[1]).toMatch(/1 protected path changed[^]*test\/a\.js/)
    expect(session.requests("reviewer")).toHaveLength(1)
  })

  it("is refused from another directory, to which the worker cannot move by itself", async () => {
    const { directory } = new Repository(stage.host.home, { "a.txt": "a" })
    const moveTo = (to: string) =>
      call("execute", { code: `return await tools.opencode.session_move({ directory: "${to}" })` })
    const afterMove = held(explore())
    const session = await stage.session()
    const home = session.repository.directory
    session.script.worker = steps(moveTo(directory), afterMove, claim(), moveTo(home), claim())
    await session.goal("the aim --check true")
    expect((await session.request(2)).last).toContain(`goal is judged in ${home}`)

    await stage.host.api("POST", `/api/session/${session.id}/move`, { directory })
    afterMove.release()
    await session.settles("complete")
    expect(toolResults(session)[2]).toContain(`has moved to ${directory}`)
    expect(session.requests("reviewer")).toHaveLength(1)
  })

  it("shows the worker both ends of a check's endless output", async () => {
    const session = await stage.chat({ worker: steps(claim()) })
    await session.goal("the aim --check 'seq 500000; false' --max-turns 1")
    const { last } = await session.request(2)
    expect(last).toMatch(/\n1\n2\n[^]*\n500000/)
    expect(last.length).toBeLessThan(10_000)
  })

  it("that is rejected runs the checks again, and is reviewed again only after progress", async () => {
    const session = await stage.chat({
      worker: steps(claim(), claim(), explore(), claim()),
      reviewer: steps(notYet, approve),
    })
    await session.pursue(`the aim --check 'echo run >> "$HOME/runs"'`, "complete")
    const [first, second] = toolResults(session)
    expect(first).toMatch(/half is missing[^]*the left half[^]*its tests/)
    expect(second).toContain("Nothing has changed")
    expect(session.requests("reviewer")).toHaveLength(2)
    expect(session.repository.read("../runs")).toBe("run\n".repeat(3))
  })

  it("is reviewed again after a word from the person", async () => {
    const again = held(claim())
    const session = await stage.chat({
      worker: steps(claim(), again),
      reviewer: steps(notYet, approve),
    })
    await session.goal("the aim")
    await session.request(2)
    await session.prompt("The right half is enough.")
    again.release()
    expect((await session.settles("complete")).usage.turns).toBe(1)
    expect(session.requests("reviewer")[1]?.text).toMatch(/<amendment-\w+>\nThe right half/)
  })

  it("pauses the goal at the fifth rejection", async () => {
    const rounds = Array.from({ length: 6 }, () => [claim(), explore()])
    const session = await stage.chat({ worker: steps(...rounds.flat()), reviewer: () => notYet })
    await session.pursue("the aim", "paused", "rejected")
    expect(session.requests("reviewer")).toHaveLength(5)
    expect(session.requests()).toHaveLength(9)
  })

  it("gets one review when it is made twice at once", async () => {
    const twice = { calls: [claim(), claim()].flatMap((reply) => reply.calls ?? []) }
    const session = await stage.chat({ worker: steps(twice) })
    await session.pursue("the aim", "complete")
    expect(session.requests("reviewer")).toHaveLength(1)
  })

  it("is refused from a subagent", async () => {
    const session = await stage.chat({
      worker: steps(delegate()),
      subagent: steps(claim(), call("set_goal", { objective: "mine" })),
    })
    await session.pursue("the aim --max-turns 1", "paused", "budget-turns")
    for (const nth of [1, 2]) {
      expect(session.requests("subagent")[nth]?.last).toContain("Only the main session")
    }
    expect(session.requests("reviewer")).toEqual([])
  })
})

describe.concurrent("a verdict is void", () => {
  it("when the goal is edited during the review", async () => {
    const verdict = held(approve)
    const session = await stage.chat({
      worker: steps(claim(), claim()),
      reviewer: steps(verdict, approve),
    })
    await session.goal("the aim")
    await session.request(1, "reviewer")
    await session.goal("--edit a higher aim")
    verdict.release()
    await session.settles("complete")
    expect(toolResults(session)[0]).toContain("void")
    expect(session.requests("reviewer")[1]?.text).toContain("a higher aim")
  })

  it("when a file in the diff changes during the review, and three pause the goal", async () => {
    const session = await stage.session({
      worker: steps(write("moving.txt", "new"), claim(), claim(), claim()),
    })
    session.script.reviewer = ({ sessionID }) => {
      session.repository.write({ "moving.txt": sessionID })
      return approve
    }
    const goal = await session.pursue("the aim", "paused", "verifier-error")
    expect(goal.detail).toBe("3 reviews did not count. Changed during the review: moving.txt")
    expect(toolResults(session)[1]).toContain("moving.txt")
    expect(session.requests("reviewer")).toHaveLength(3)
  })

  it("but not when a check wrote files", async () => {
    const session = await stage.session({ worker: steps(claim()) })
    await session.pursue("the aim --check 'date +%N > built.txt'", "complete")
    expect(session.requests("reviewer")).toHaveLength(1)
  })
})

describe.concurrent("a claim of being blocked", () => {
  it("is reviewed, and so is the way back", async () => {
    const active = call("update_goal", { status: "active", reason: "I have the key" })
    const session = await stage.chat({
      worker: steps(blocked("no key"), say("I need a key."), active, claim()),
    })
    await session.pursue("the aim --check true", "blocked")
    expect(session.requests()).toHaveLength(2)
    await session.prompt("Here is the key.")
    await session.settles("complete")
    const [first, second, third] = session.requests("reviewer")
    expect(first?.text).toMatch(/says that this goal is blocked[^]*no key/)
    expect(second?.text).toMatch(/take it up again[^]*Here is the key/)
    expect(third?.text).toContain("Is this goal complete?")
  })

  it("that is refused twice pauses the goal as gave-up", async () => {
    const session = await stage.chat({ worker: () => blocked("too hard"), reviewer: () => notYet })
    await session.pursue("the aim", "paused", "gave-up")
    expect(session.requests("reviewer")).toHaveLength(2)
    expect(session.requests()).toHaveLength(2)
  })
})
