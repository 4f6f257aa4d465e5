import { existsSync, readlinkSync, statSync, symlinkSync } from "node:fs"
import { expect, it } from "vitest"
import type { Finding } from "../../../src/domain/Finding.ts"
import { setAlarm } from "../../support/alarms.ts"
import { delivers } from "../../support/botStage.ts"
import { byStep, JobProject, writes } from "../../support/jobs.ts"
import { approve, claim, hang, reject, say, shell, steps, write } from "../../support/model.ts"
import { Repository } from "../../support/repository.ts"
import { useBotStage } from "../../support/useBotStage.ts"
import { until } from "../../support/wait.ts"
import { onRelease, release } from "../release.ts"
import { steward } from "../steward.ts"

const bots = useBotStage(onRelease)
const { stage } = bots

const run = ({ directory }: Repository, ...args: string[]) =>
  steward(stage.host, directory, ...args).ended

it("examines, steers and shows the bot", async () => {
  const project = await bots.project({ worker: steps(...delivers("a.txt")) })
  const { clone } = project
  const { findings }: { findings: Finding[] } = JSON.parse(
    (await run(clone, "doctor", "--json")).out,
  )
  expect(Object.fromEntries(findings.map(({ name, status }) => [name, status]))).toMatchObject({
    host: "ok",
    plugin: "ok",
    reviewer: "ok",
    "reviewer tools": release === "1.19" ? "skipped" : "ok",
    database: "ok",
    config: "ok",
    token: "ok",
  })
  expect(stage.model.requests).toEqual([])

  expect(await run(clone, "pause")).toMatchObject({ code: 0 })
  const issue = project.hosted.openIssue("@opencodebot please do the thing")
  expect(await run(clone, "resume")).toMatchObject({ code: 0, out: "Scans are on.\n" })
  await project.reaches(issue, "idle")
  const [status, up, retry] = await Promise.all([
    run(clone, "status"),
    run(clone, "up"),
    run(clone, "retry", "99"),
  ])
  expect(status.out).toMatch(/#1 +pull request open/)
  expect(up.out).toContain(`loaded  ${clone.directory}`)
  expect(retry).toMatchObject({ code: 1, err: expect.stringContaining("99") })
})

it("runs a goal through a sleep and a rejection, and prints its receipt", async () => {
  stage.fallback = {
    worker: steps(
      setAlarm({ duration_seconds: 1 }),
      say("Waiting."),
      write("a.txt", "one"),
      claim(),
      write("b.txt", "two"),
      claim(),
    ),
    reviewer: steps(reject("thin", "a second file"), approve),
  }
  const project = new Repository(stage.host.home)
  const ran = await run(
    project,
    "run",
    "Write",
    "--check",
    "test -f a.txt",
    "--model",
    "fake/other",
  )

  expect(ran).toMatchObject({ code: 0, out: expect.stringMatching(/^Goal complete\./) })
  expect(ran.err).toMatch(/alarm fired[^]* write \S*a\.txt/)
  expect(stage.model.requests.findLast(({ role }) => role === "worker")?.model).toBe("other")
  expect((await run(project, "report")).out).toContain("- test -f a.txt: exit 0")
  expect(await run(project, "report", "--html", "night.html")).toMatchObject({ code: 0 })
  expect(project.read("night.html")).toMatch(/Goal complete\.[^]*Working[^]*d2h-file-name">b\.txt/)
})

it("pauses its goal when it is cancelled", async () => {
  stage.fallback = { worker: hang }
  const before = stage.model.requests.length
  const { directory } = new Repository(stage.host.home)
  const { child, ended } = steward(stage.host, directory, "run", "Go on and on")
  const { sessionID } = await until("the worker", () => stage.model.requests[before], 60_000)
  child.kill("SIGTERM")

  expect((await ended).code).toBe(130)
  const goal = await stage.host.rpc(directory, "getGoal", { sessionID })
  expect(goal).toMatchObject({ status: "paused", reason: "user" })
})

it("pauses, resumes and clears a goal, shows what it changed, and takes that back", async () => {
  // The host's own runtime has to write links, modes and folders.
  const rest = "echo b > b.txt; chmod 700 a.txt; mkdir new; echo c > new/c; ln -sfn new link"
  const session = await stage.session({
    files: { "a.txt": "old\n" },
    worker: steps(write("a.txt", "new \u001B[2J\n"), hang, shell(rest), hang),
  })
  const project = session.repository
  symlinkSync("a.txt", project.path("link"))
  const shape = () => [
    statSync(project.path("a.txt")).mode,
    readlinkSync(project.path("link")),
    existsSync(project.path("new")),
  ]
  const before = shape()
  await session.goal("Change a.txt")
  await session.request(2)
  expect(await run(project, "goal", "undo")).toMatchObject({
    code: 1,
    err: expect.stringContaining("Pause or clear it first"),
  })
  expect((await run(project, "goal", "pause")).out).toMatch(/^Goal paused/)
  await session.settles("paused", "user")
  expect(await run(project, "goal", "resume")).toMatchObject({ code: 0 })
  await session.request(4)
  const { id } = await session.reaches("active")
  // By its id, a goal is found from any project.
  const elsewhere = new Repository(stage.host.home)
  expect(await run(elsewhere, "goal", "clear", id.slice(0, 8))).toMatchObject({ code: 0 })
  await session.settles("cleared")

  expect((await run(project, "goal", "diff")).out).toContain("-old\n+new \uFFFD[2J\n")
  expect(await session.ask("goal", "diff")).toContain("-old\n+new \uFFFD[2J\n")
  project.write({ "b.txt": "mine\n" })
  expect(await session.ask("goal", "undo")).toContain("b.txt: edited since")
  expect([project.read("a.txt"), project.read("b.txt")]).toEqual(["old\n", "mine\n"])
  expect(shape()).toEqual(before)
  expect((await run(project, "goal", "undo")).out).toMatch(/^Put back/)
  expect(shape()).toEqual([0o100700, "new", true])
  expect(project.read("a.txt")).toBe("new \u001B[2J\n")
  expect(session.requests()).toHaveLength(4)

  project.write({ "PLAN.md": "- [x] Parse\n- [ ] Print\n" })
  expect(await stage.host.rpc(project.directory, "readPlan", { path: "PLAN.md" })).toEqual({
    steps: [
      { title: "Parse", status: "skipped" },
      { title: "Print", status: "pending" },
    ],
    criteria: [],
  })
})

it("runs a plan and lands it, and pauses and discards a job from inside its worktree", async () => {
  const files = { "app/PLAN.md": "- [ ] Write a.txt\n- [ ] Write b.txt\n", "docs/a.md": "" }
  const work = new JobProject(stage, files, "app")
  stage.fallback = {
    worker: byStep({ "a.txt": writes("a.txt"), "b.txt": writes("b.txt"), Linger: [hang] }),
  }
  const runIn = (directory: string, ...args: string[]) =>
    steward(stage.host, directory, ...args).ended
  const docs = work.repository.path("docs")

  const ran = await runIn(work.directory, "run", "--plan", "PLAN.md", "--check", "true")
  expect(ran).toMatchObject({ code: 0, out: expect.stringMatching(/^Job complete. 2 of 2 steps/) })
  expect(ran.err).toMatch(/of 2 steps done, now: Write \w.txt. \S+ and \d+ tokens so far/)
  expect((await runIn(docs, "job", "diff")).out).toContain("+++ b/app/b.txt")
  expect((await runIn(docs, "job", "land")).out).toContain("landed on main")
  expect(work.subjects()).toEqual(["Start", "Write a.txt", "Write b.txt"])

  const id = (await runIn(work.directory, "run", "--worktree", "Linger", "--detach")).out.trim()
  const job = await work.comesTo(
    await work.rpc("findJob", { id }),
    ({ steps: [step] }) => step?.sessionID !== null,
  )
  expect((await runIn(docs, "up")).out).toContain(`loaded  ${work.directory}`)
  expect((await runIn(job.worktree, "job", "pause")).out).toContain(`job resume ${id.slice(0, 8)}`)
  expect((await runIn(job.worktree, "status")).out).toMatch(
    /Needs you\n.*job paused \(user\): Linger/,
  )
  expect(JSON.parse((await runIn(job.worktree, "job", "discard", "--json")).out)).toMatchObject({
    id,
    status: "discarded",
  })
  expect(JSON.parse((await runIn(docs, "report", "--json")).out).job.id).toBe(id)
}, 300_000)
