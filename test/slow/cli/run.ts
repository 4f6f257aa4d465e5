import { expect, it } from "vitest"
import type { InstalledCli } from "../../support/installedCli.ts"
import { approve, call, claim, fail, hang, reject, say, steps, write } from "../../support/model.ts"
import { Repository } from "../../support/repository.ts"
import type { Script } from "../../support/session.ts"
import type { Stage } from "../../support/stage.ts"
import { until } from "../../support/wait.ts"

const ESCAPES = "\u001B]0;title\u0007\u009B2J\u202E"
const UNPRINTABLE = /[^\P{Cc}\n\t]|\u202E/u

export function runSuite(cli: InstalledCli, stage: Stage) {
  let shared: Repository | undefined
  const start = (script: Script, ...args: string[]) => {
    shared ??= new Repository(stage.host.home)
    stage.fallback = script
    return cli.start(stage.host, shared.directory, ["run", ...args])
  }

  it("stays through a sleep and a rejection, and prints no escape anywhere", async () => {
    stage.fallback = {
      worker: steps(
        call("set_alarm", { duration_seconds: 1, note: ESCAPES }),
        say("Waiting."),
        write("it's.txt", "one"),
        claim(),
        write("b.txt", "two"),
        claim(),
        say("Done."),
      ),
      reviewer: steps(reject(`thin ${ESCAPES}`, "a second file"), approve),
    }
    const project = new Repository(stage.host.home, { "sub/README.md": "" })
    const steward = (...args: string[]) => cli.run(stage.host, project.path("sub"), args)
    const objective = `Write files ${ESCAPES} --max-turns 1`
    const check = `test -f "it's.txt"`

    const ran = await steward("run", objective, "--check", check, "--protect", "none.*")
    expect(ran).toMatchObject({ code: 0, out: expect.stringMatching(/^Goal complete\./) })
    for (const line of ["matches no file", "write it's.txt", "unmet: a second file"]) {
      expect(ran.err).toContain(line)
    }

    const id = /report (\w+)/.exec(ran.out)![1]!
    const [report, status, json] = await Promise.all([
      steward("report"),
      steward("status"),
      steward("report", id, "--json"),
    ])
    expect(report.out).toContain(`- ${check}: exit 0`)
    expect(status.out).toMatch(new RegExp(`^Nothing needs you, 1 finished[^]*${id}  complete: Wr`))
    expect(JSON.parse(json.out).goal).toMatchObject({ objective, checks: [check] })
    // Seven requests of the worker's and two of the reviewer's, at 110 tokens each.
    expect(ran.out).toContain("on 990 tokens")
    expect(await steward("report", "--html", "night.html")).toMatchObject({ code: 0 })
    expect(project.read("sub/night.html")).toMatch(
      /<style>[^]*d2h-[^]*<h1[^>]*>Goal complete\.[^]*b\.txt/,
    )
    for (const { out, err } of [ran, report, status, json]) {
      expect(out + err).not.toMatch(UNPRINTABLE)
    }
  })

  const question = {
    question: "Which?",
    header: "Pick",
    options: [{ label: "A", description: "" }],
  }
  it.for([
    [3, "blocked", null, call("update_goal", { status: "blocked", reason: "No key." }), []],
    [4, "paused", "budget-turns", say("Hm."), ["--max-turns", "1"]],
    [5, "waiting", "question", call("question", { questions: [question] }), []],
    [1, "paused", "provider-error", fail(401, "Bad key"), []],
  ] as const)(
    "exits with %i when the goal is %s (%s)",
    async ([code, status, reason, reply, flags]) => {
      const ended = await start({ worker: steps(reply) }, "the aim", "--json", ...flags).ended
      expect([ended.code, JSON.parse(ended.out)]).toMatchObject([code, { status, reason }])
    },
  )

  it("refuses an unquoted check with the command to copy, and reads a phone's dash", async () => {
    const before = stage.model.requests.length
    const refused = await start({}, ..."--check npm test migrate to ESM".split(" ")).ended
    expect(refused.code).toBe(2)
    expect(refused.err).toContain("opencode-steward run --check 'npm test' -- 'migrate to ESM'")
    expect(stage.model.requests).toHaveLength(before)

    const flags = ["—check", "test -d .", "--max-tokens", "2m", "--json"]
    const { out } = await start({ worker: steps(claim()) }, "the aim", ...flags).ended
    expect(JSON.parse(out)).toMatchObject({ checks: ["test -d ."], limits: { tokens: 2e6 } })
  })

  it("pauses its goal when it is cancelled", async () => {
    const before = stage.model.requests.length
    const { child, ended } = start({ worker: hang }, "go on and on", "--model", "fake/other")
    const request = await until("the worker", () => stage.model.requests[before], 60_000)
    child.kill("SIGTERM")
    expect((await ended).code).toBe(130)
    expect(request.model).toBe("other")
    const goal = await stage.host.rpc(shared!.directory, "getGoal", {
      sessionID: request.sessionID,
    })
    expect(goal).toMatchObject({ status: "paused", reason: "user" })
  })

  it("does not take the approval of a goal that replaced its own", async () => {
    const before = stage.model.requests.length
    const { printed, ended } = start({ worker: steps(hang, claim()) }, "the first aim")
    const { sessionID } = await until("the worker", () => stage.model.requests[before], 60_000)
    await until("progress", () => printed.err.includes("Turn 1"))
    const command = { name: "goal", text: "something easier" }
    await stage.host.api("POST", `/api/session/${sessionID}/command`, command)
    expect(await ended).toMatchObject({ code: 1, out: expect.stringContaining("superseded") })
    // Or its last request would fall into the next test.
    await until("the other goal's last word", () =>
      stage.model.requests.slice(before).some(({ last }) => last.startsWith("Approved")),
    )
  })
}
