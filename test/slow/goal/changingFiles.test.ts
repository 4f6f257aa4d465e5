import { describe, expect, it } from "vitest"
import { approve, claim, fail, reject, say, shell, steps, write } from "../../support/model.ts"
import { QUICK, toolResults } from "../../support/scripts.ts"
import type { Session } from "../../support/session.ts"
import { useStage } from "../../support/useStage.ts"

const stage = useStage({ config: QUICK })

/** A check that counts its runs, outside the repository. */
const counted = (command: string) => `--check 'echo run >> "$PWD.runs"; ${command}'`
const runsOf = ({ repository }: Session) =>
  repository.read(`../${repository.directory.split("/").at(-1)}.runs`).split("\n").length - 1

describe.concurrent("a file that changes while the checks run", () => {
  it("has them run again, so that a broken file is not approved", async () => {
    const session = await stage.session({
      files: { "sum.js": "good" },
      worker: steps(claim()),
    })
    const check = counted("grep -q good sum.js && echo broken > sum.js")
    await session.pursue(`the aim ${check} --max-turns 1`, "paused", "budget-turns")
    expect(toolResults(session)[0]).toContain("1 check failed")
    expect([runsOf(session), session.requests("reviewer").length]).toEqual([2, 0])
  })

  it("stays in the diff if a formatter changed it", async () => {
    const session = await stage.session({ worker: steps(write("a.js", "ugly\n"), claim()) })
    await session.pursue(`the aim ${counted("echo pretty > a.js")}`, "complete")
    expect(runsOf(session)).toBe(2)
    expect(session.requests("reviewer")[0]?.text).toContain("+pretty")
  })

  it("is refused by name if it never stands still", async () => {
    const session = await stage.session({ files: { "log.txt": "" }, worker: steps(claim()) })
    await session.pursue(`the aim ${counted("echo more >> log.txt")} --max-turns 1`, "paused")
    expect(toolResults(session)[0]).toMatch(/kept changing.*log\.txt/)
    expect([runsOf(session), session.requests("reviewer").length]).toEqual([3, 0])
  })

  it("is no work if it is a check's own output, whoever runs the check again", async () => {
    const report = "date +%N > junit.xml"
    const session = await stage.session({
      worker: steps(shell(`true`), claim(), claim(), claim(), claim(), claim()),
      reviewer: steps(reject("nothing was done"), approve),
    })
    await session.pursue(`the aim ${counted(report)}`, "paused", "rejected")
    const reviews = session.requests("reviewer")
    expect([runsOf(session), reviews.length]).toEqual([5, 1])
    expect(reviews[0]?.text).toMatch(/<check-output-\w+>\njunit\.xml\n[^]*No file changed/)
  })
})

describe.concurrent("a file that changes during the review", () => {
  async function changedInReview(path: string, check: string, ...asks: string[]) {
    const session = await stage.session({
      files: { "notes/todo.md": "one", "lib.js": "good" },
      worker: steps(write("a.txt", "a"), claim()),
    })
    session.script.reviewer = steps(...asks.map(say), () => {
      session.repository.write({ [path]: "changed" })
      return approve
    })
    await session.goal(`the aim ${counted(check)} --max-turns 1`)
    await session.request(3)
    return session
  }

  it("costs only another run of the checks if the verdict does not rest on it", async () => {
    const session = await changedInReview("notes/todo.md", "true")
    await session.settles("complete")
    expect([runsOf(session), session.requests("reviewer").length]).toEqual([2, 1])
  })

  it("stops the approval if the checks then fail", async () => {
    const session = await changedInReview("lib.js", "grep -q good lib.js")
    expect(toolResults(session)[1]).toMatch(/1 check failed\. Changed during the review: lib\.js/)
    await session.settles("paused")
  })

  it("voids the verdict if the reviewer looked it up", async () => {
    const session = await changedInReview("lib.js", "true", "verdict: need-files\nfile: ./lib.js")
    expect(toolResults(session)[1]).toMatch(/void.*lib\.js/)
    await session.settles("paused")
  })
})

describe.concurrent("a person who works in the same checkout", () => {
  it("is asked about a protected file that the worker did not make", async () => {
    const session = await stage.session({ files: { "test/a.js": "" } })
    const addsMine = () => {
      session.repository.write({ "test/mine.js": "mine" })
      return claim()
    }
    session.script.worker = steps(addsMine, claim(), claim())
    const goal = await session.pursue("the aim --protect 'test/**'", "paused", "user")
    expect(toolResults(session)[0]).toContain("Do not remove or revert anything that you did not")
    expect(goal.detail).toMatch(/test\/mine\.js\. Are the changes yours\?/)
    await session.pursue("resume", "complete")
  })

  it("pauses the goal by switching branch, before the worker can commit there", async () => {
    const session = await stage.session()
    const { repository } = session
    const commit = shell("git commit --allow-empty -m worker")
    const switches = () => {
      repository.git("checkout", "-b", "mine")
      return commit
    }
    session.script.worker = steps(switches, claim())
    const goal = await session.pursue("the aim", "paused", "moved")
    expect(goal.detail).toContain("is now on mine")
    expect(repository.git("log", "--format=%s")).not.toContain("worker")
    await session.pursue("resume", "complete")
  })

  it("is not who switched, if the worker's own call did", async () => {
    const session = await stage.session({
      worker: steps(shell("git switch -c feature"), shell("true"), claim()),
    })
    await session.pursue("the aim", "complete")
    expect(session.repository.git("branch", "--show-current")).toContain("feature")
  })
})

describe.concurrent("one script, run each turn", () => {
  const turns = (command: string) => Array.from({ length: 6 }, () => [shell(command), say("Next.")])

  it("is progress while it changes files", async () => {
    const session = await stage.session({
      worker: steps(...turns("echo batch >> converted.txt").flat(), claim()),
    })
    expect((await session.pursue("the aim", "complete")).usage.turns).toBe(7)
  })

  it("is none if it writes the same again", async () => {
    const session = await stage.session({
      worker: steps(...turns("echo batch > converted.txt").flat()),
      reviewer: () => reject("no"),
    })
    expect((await session.pursue("the aim", "paused", "no-progress")).usage.turns).toBe(4)
  })
})

it("judges a claim that met a rate limit after the wait, with no request to the worker", async () => {
  const spent = fail(429, `Usage limit reached. Resets at ${new Date(0).toISOString()}.`)
  const session = await stage.chat({ worker: steps(claim()), reviewer: () => spent })
  await session.goal("the aim")
  expect((await session.reaches("waiting", "provider")).detail).toContain("Usage limit reached")
  session.script.reviewer = () => approve
  await session.settles("complete")
  expect(session.requests()).toHaveLength(1)
})
