import { existsSync } from "node:fs"
import { join } from "node:path"
import { afterAll, beforeAll, expect, it } from "vitest"
import { askFirst, type BotScript, delivers, proceed, runs } from "../support/botStage.ts"
import { InstalledCli } from "../support/installedCli.ts"
import { call, claim, hang, type Responder, say, shell, steps, write } from "../support/model.ts"
import { Fleet, type Machine } from "./fleet.ts"
import { usePostgres } from "./postgres.ts"

const postgres = usePostgres()
const ISSUES = 30
const TAKEOVER = { STEWARD_TAKEOVER_SECONDS: "15" }

const cli = new InstalledCli()
beforeAll(() => cli.install())
afterAll(() => cli.dispose())

const steward = ({ stage, project }: Machine, ...args: string[]) =>
  cli.run(stage.host, project.clone.directory, [...args, "--server", stage.host.url])

/** A worker for any issue, which `atClaim` may stop once it has written its file. */
function deliversAnyIssue(atClaim: Responder = () => claim()): Responder {
  const sessions = new Map<string, Responder>()
  return (request) => {
    const issue = /Resolve issue #(\d+)/.exec(request.system)?.[1]
    const script =
      sessions.get(request.sessionID) ??
      steps(write(`${issue}.txt`, "done\n"), atClaim, say("Done."))
    sessions.set(request.sessionID, script)
    return script(request)
  }
}

it("turns 30 issues into 30 pull requests through a kill, a freeze and a database restart", async () => {
  await using fleet = await Fleet.start(postgres)
  const { hosted } = fleet
  const config = { everySeconds: 5 }
  let isKilled = false
  const kill: Responder = async (request) => {
    await killed.stage.host.stop()
    isKilled = true
    return hang(request)
  }
  // The first to join is the one that scans, so that job has to move too.
  const killed = await fleet.add({ worker: deliversAnyIssue(kill) }, config, TAKEOVER)
  await fleet.until("the first scan", () => hosted.requests("GET /issues").length > 0)

  // This one freezes with a comment on its way, and with work that it has not pushed.
  const stuck: { issue?: number; posting?: number } = {}
  const stick: Responder = (request) => {
    if (stuck.issue !== undefined) return claim()
    stuck.issue = Number(/Resolve issue #(\d+)/.exec(request.system)![1])
    return hang(request)
  }
  const frozen = await fleet.add({ worker: deliversAnyIssue(stick) }, config, TAKEOVER)
  const steady = await fleet.add({ worker: deliversAnyIssue() }, config, TAKEOVER)
  const frozenID = frozen.id
  const slip = Promise.withResolvers<void>()
  const threadOf = (path: string) => Number(/\/issues\/(\d+)\/comments$/.exec(path)?.[1] ?? 0)
  hosted.beforeNext(
    ({ method, path }) => {
      const isIt =
        stuck.issue !== undefined && method === "POST" && fleet.holder(threadOf(path)) === frozenID
      if (isIt) stuck.posting = threadOf(path)
      return isIt
    },
    () => (frozen.signal("SIGSTOP"), slip.promise),
  )

  const issues = Array.from({ length: ISSUES }, () => hosted.openIssue("@opencodebot go"))
  const resultsOn = (issue: number) =>
    steady.project.kinds(issue).filter((kind) => kind === "result")
  await fleet.until("the kill and the freeze", () => isKilled && stuck.posting)
  const [worktree] = frozen.stage.sql(
    "SELECT directory FROM goals WHERE objective LIKE ?",
    `%#${stuck.issue}:%`,
  )

  postgres.stop()
  const problem = await fleet.until(
    "status to say that it waits",
    async () => (await steady.overview()).bots[0]!.problem,
  )
  expect(problem).toContain("waiting for its PostgreSQL database")
  expect(await steward(steady, "up")).toMatchObject({ code: 0 })
  expect(await steward(steady, "run", "A goal of this machine's own")).toMatchObject({ code: 0 })
  postgres.start()

  await fleet.until("the frozen machine's tasks to be done by another", () =>
    [stuck.issue!, stuck.posting!].every((issue) => resultsOn(issue).length === 1),
  )
  slip.resolve()
  frozen.signal("SIGCONT")
  await fleet.until(
    "the comment that slipped through to be removed",
    () => hosted.requests("DELETE").length > 0,
  )
  await fleet.until("every result", () => issues.every((issue) => resultsOn(issue).length > 0))
  await fleet.until("no repeated comment", () =>
    issues.every((issue) => steady.project.posts(issue).length === 2),
  )
  await fleet.until(
    "the frozen machine to let go",
    () =>
      frozen.stage.sql("SELECT 1 FROM goals WHERE status IN ('active', 'waiting')").length === 0,
  )

  expect(hosted.pulls()).toHaveLength(ISSUES)
  expect(hosted.branches()).toHaveLength(ISSUES + 1)
  for (const issue of issues) {
    expect(steady.project.kinds(issue)).toEqual(["ack", "result"])
    const pull = hosted
      .pulls()
      .find(({ branch }) => branch.startsWith(`automation/issue-${issue}-`))!
    expect(hosted.read(pull.branch, `${issue}.txt`)).toContain("done")
  }
  expect(existsSync(join(String(worktree!.directory), `${stuck.issue}.txt`))).toBe(true)
  expect(fleet.holder(stuck.issue!)).toBe(steady.id)

  const { machines } = (await steady.overview()).bots[0]!
  expect(machines.map(({ id }) => id)).toEqual([killed.id, frozenID, steady.id])
  expect(machines[0]).toMatchObject({ state: "silent", issues: [] })
  expect(machines.flatMap((machine) => machine.issues).toSorted((a, b) => a - b)).toEqual(issues)
  for (const { stage } of fleet.machines) expect(stage.log()).not.toContain(postgres.password)
}, 1_200_000)

it("moves a waiting task into PostgreSQL, scans once for all, and shows no agent the password", async () => {
  await using fleet = await Fleet.start(postgres)
  const { hosted } = fleet
  const script: BotScript = {
    triage: steps(askFirst("Which one?"), proceed()),
    worker: runs([
      shell("env"),
      call("ask_issue", { question: "Which name?" }),
      ...delivers("a.txt"),
    ]),
  }
  const first = await fleet.add(script, {}, { STEWARD_DATABASE_URL: "" })
  const issue = await first.project.mention()
  await first.project.reaches(issue, "asking")
  expect(await steward(first, "move-queue")).toMatchObject({
    code: 1,
    err: expect.stringContaining("without STEWARD_DATABASE_URL"),
  })

  await first.restart({ STEWARD_DATABASE_URL: fleet.url })
  hosted.comment(issue, "The first.")
  expect((await first.project.scan()).problem).toContain("move-queue")
  const moved = { code: 0, out: "Moved 1 task into PostgreSQL.\n" }
  expect(await steward(first, "move-queue")).toMatchObject(moved)
  const again = await steward(first, "move-queue", "--json")
  expect([again.code, JSON.parse(again.out)]).toEqual([0, { moved: [], left: [] }])
  expect(first.project.row(issue)).toBeUndefined()
  await fleet.until("the worker's question", () => first.project.posts(issue).length === 3)

  // The second machine reads the answer, and the task goes on where its session is.
  const beforeJoining = hosted.requests("GET /issues").length
  const second = await fleet.add({}, { everySeconds: 5 })
  const states = async () => (await second.overview()).bots[0]!.machines.map(({ state }) => state)
  await fleet.until("both machines to show", async () => (await states()).length === 2)
  expect(await states()).toEqual(["scanning", "working"])
  await fleet.until(
    "another heartbeat",
    () =>
      fleet.query(
        `SELECT 1 FROM steward.machines WHERE "seenAt" > "joinedAt" + interval '6 seconds'`,
      ).length === 2,
  )
  expect(hosted.requests("GET /issues")).toHaveLength(beforeJoining)
  expect((await steward(second, "status")).out).toMatch(/This machine spent[^]*#1 +asks.*\n +on /)
  expect(await second.project.tasks()).toMatchObject([{ isHere: false, sessions: [] }])
  await second.project.reply(issue, "a.txt")
  await fleet.until("the result", () => first.project.kinds(issue).includes("result"))
  expect(first.project.kinds(issue)).toEqual(["question", "ack", "question", "result"])
  expect(second.project.requests("worker")).toEqual([])

  const chat = await first.stage.session({ worker: steps(shell("env"), claim()) })
  await chat.goal("Look around --check env")
  await chat.settles("complete")
  for (const seen of [first.project.requests("worker")[1]!, chat.requests().at(-1)!]) {
    expect(seen.text).toContain("XDG_DATA_HOME=")
  }
  for (const { text } of first.stage.model.requests) expect(text).not.toContain(postgres.password)

  const stranger = await fleet.add({}, {}, fleet.github.environment("colleague"))
  expect((await stranger.project.scan()).problem).toContain("same account")
})
