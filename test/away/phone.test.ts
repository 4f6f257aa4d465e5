import { Clock, Effect } from "effect"
import { TestClock } from "effect/testing"
import { afterAll, beforeAll, expect, it } from "vitest"
import type { Environment } from "../../src/layers/environment.ts"
import * as NtfyPhone from "../../src/layers/NtfyPhone.ts"
import { startBackground } from "../../src/programs/background.ts"
import { examinePhone } from "../../src/programs/doctor/phone.ts"
import { onSessionEvent } from "../../src/programs/events.ts"
import { updateGoal } from "../../src/programs/goal/tools.ts"
import { listQuestions } from "../../src/programs/questions/answer.ts"
import { STEWARD } from "../hosts/steward.ts"
import { Guide } from "../support/guide.ts"
import { startCommand } from "../support/installedCli.ts"
import { byStep, JobProject, writes } from "../support/jobs.ts"
import { call, claim, say, shell, steps } from "../support/model.ts"
import { codeOf, Ntfy } from "../support/ntfy.ts"
import { QUICK } from "../support/scripts.ts"
import { goalCommand, type Parts, SESSION, state, working } from "../support/simulation.ts"
import { Stage } from "../support/stage.ts"
import { until } from "../support/wait.ts"

const ntfy = new Ntfy()
beforeAll(() => ntfy.start())
afterAll(() => ntfy.dispose())

const longName = (start: string) => `${start}-${crypto.randomUUID()}`

type Run = <A>(program: Effect.Effect<A, unknown, unknown>) => Promise<A>

/** The programs on the real clock, with a phone. The story plays the worker and the person. */
function withPhone(
  env: Environment,
  parts: Parts,
  story: (run: Run, log: string[]) => Promise<void>,
) {
  const world = working(parts)
  const body = Effect.flatMap(Effect.context(), (services) =>
    Effect.promise(() => story(Effect.runPromiseWith(services) as Run, world.log)),
  )
  const running = Effect.scoped(Effect.andThen(startBackground, body))
  const live = Clock.clockWith((clock) =>
    world
      .provide(Effect.provideService(running, Clock.Clock, clock))
      .pipe(Effect.provide(TestClock.layer())),
  )
  return Effect.runPromise(Effect.provide(live, NtfyPhone.layer(env)) as Effect.Effect<void>)
}

const ask = (kind: "question" | "permission", id: string, text: string, options: string[] = []) =>
  onSessionEvent({ _tag: "Asked", sessionID: SESSION, id, kind, text, options })

it("gives an open topic buttons, and takes no permission and no word of its own from it", () => {
  const topic = ntfy.topic(longName("open"))
  const granted: string[] = []
  const grant = (_: string, id: string) => Effect.sync(() => void granted.push(id))
  return withPhone(topic.env, { sessions: { grant } }, async (run) => {
    await run(goalCommand("Paint it"))
    await run(ask("permission", "p1", "shell: rm -r old"))
    const permission = await topic.gets("Permission")
    const code = codeOf(permission)
    expect(permission.actions?.map(({ body }) => body)).toEqual([`${code} no`])

    await run(ask("question", "f1", `${code} no`, ["Red", "Green", "Blue", "Black"]))
    const question = await topic.gets("Question")
    for (const reply of ["zzzz yes", "Hello there", `${code} yes`]) await topic.reply(reply)
    expect((await topic.gets("Not taken")).message).toContain("This topic is open")
    expect([granted, (await run(listQuestions)).length]).toEqual([[], 2])

    const [, green] = question.actions!
    await fetch(green!.url, { method: "POST", body: green!.body })
    await until("the goal to go on", async () => (await run(state)) === "active")
    await run(updateGoal(SESSION, "complete", "Painted."))
    await topic.gets("Goal complete")
    const all = await topic.messages()
    expect(all.filter(({ title }) => title)).toHaveLength(5)
    expect(JSON.stringify(all)).not.toContain(ntfy.token)
  })
})

it("loses nothing in an outage, and sends only what still waits", async () => {
  const topic = ntfy.topic("mine")
  await ntfy.stop()
  await withPhone(topic.env, {}, async (run, log) => {
    await run(goalCommand("First"))
    await run(goalCommand("pause"))
    await run(goalCommand("resume"))
    await run(updateGoal(SESSION, "complete", "Done."))
    await run(goalCommand("Second"))
    await run(updateGoal(SESSION, "blocked", `Is ${ntfy.token} the right token?`))
    await until("the outage to be noticed", () => log.join().includes("out of reach"))
    await ntfy.start()

    const blocked = await topic.gets("Blocked")
    expect(blocked.message).toMatch(/^Is \[redacted\] the right token\?/)
    expect(blocked.actions).toBeUndefined()
    expect((await topic.messages()).map(({ title }) => title)).toEqual([
      "Goal complete: First",
      blocked.title,
    ])
    await topic.reply(`${codeOf(blocked)} It is`)
    await until("the goal to go on", async () => (await run(state)) === "active")
  })
})

it("neither writes to an open topic with a short name nor listens to it", () => {
  const topic = ntfy.topic("open-short")
  return withPhone(topic.env, {}, async (run, log) => {
    await run(goalCommand("Paint it"))
    await run(goalCommand("pause"))
    await topic.reply(`${(await run(listQuestions))[0]!.id} resume`)
    const refusals = () => log.filter((line) => line.includes("fewer than 24"))
    await until("both sides to refuse it", () => refusals().length === 2)
    expect([await run(state), (await topic.messages()).length]).toEqual(["paused user", 1])
  })
})

it.each([
  ["private", {}, "ok", "A protected topic"],
  [longName("open"), { STEWARD_NTFY_TOKEN: "" }, "ok", "An open topic"],
  [longName("drop"), {}, "ok", "An open topic"],
  ["open-23-characters-long", {}, "failed", "fewer than 24"],
  ["drop", {}, "failed", "fewer than 24"],
  ["private", { STEWARD_NTFY_TOKEN: "" }, "failed", "Without a token"],
  ["private", { STEWARD_NTFY_TOKEN: `tk_${"x".repeat(29)}` }, "failed", "The token may not"],
  ["", {}, "failed", "not a server and a topic"],
  ["private?auth=abc", {}, "failed", "no password and no query"],
])("has doctor judge topic %#, and send it nothing", async (name, changes, status, detail) => {
  const topic = ntfy.topic(name)
  const phone = NtfyPhone.layer({ ...topic.env, ...changes })
  const findings = await Effect.runPromise(Effect.provide(examinePhone, phone))
  expect(findings).toMatchObject([{ status, detail: expect.stringContaining(detail) }])
  if (status === "ok") expect(await topic.messages()).toEqual([])
})

it("takes a permission and, across a crash, an answer from a protected topic in the real host", async () => {
  const topic = ntfy.topic("night")
  const permissions = [{ action: "shell", resource: "env*", effect: "ask" }]
  await using stage = await new Stage().start({ env: topic.env, config: { ...QUICK, permissions } })
  const question = call("question", {
    questions: [{ question: "Which?", header: "Pick", options: [] }],
  })
  const session = await stage.session({ worker: steps(shell("env"), question, claim()) })
  await session.goal(`Paint it --check '! env | grep NTFY'`)

  const permission = await topic.gets("Permission")
  expect(permission.message).toMatch(/^shell: env\n/)
  await topic.reply(`${codeOf(permission)} yes`)
  const asked = await topic.gets("Question")
  expect(session.requests()[1]?.last).toMatch(/PATH=/)
  expect(session.requests()[1]?.last).not.toMatch(/NTFY/)

  await stage.host.stop("SIGKILL")
  await topic.reply(`${codeOf(asked).toUpperCase()} Crimson`)
  await topic.reply(`${codeOf(asked)} Teal`)
  await stage.host.start()
  await session.settles("complete")
  await topic.gets("Goal complete")
  const heard = session.requests().at(-1)!.text
  expect([heard.split("Crimson").length - 1, heard.includes("Teal")]).toEqual([1, false])
  expect(stage.log()).not.toContain(ntfy.token)
})

it("follows the guide with a plan, whose questions and ending reach the phone", async () => {
  const guide = new Guide("docs/phone.md")
  const topic = ntfy.topic(longName("open"))
  const [variable] = Object.keys(JSON.parse(guide.file("json")).env)
  const env = { [variable!]: topic.env.STEWARD_NTFY_URL }
  await using stage = await new Stage().start({ env, config: QUICK })
  const work = new JobProject(stage, { "plan.md": "- [ ] Read any line ending\n- [ ] Paint it\n" })
  const blocked = call("update_goal", { status: "blocked", reason: "Does a CR end a line?" })
  const question = call("question", {
    questions: [{ question: "Which colour?", header: "Pick", options: [] }],
  })
  await work.open({
    worker: byStep({
      "Read any": [blocked, say("I wait."), ...writes("read.js")],
      "Paint it": [question, ...writes("paint.js")],
    }),
  })
  const inShell = async (start: string, code = "") => {
    const typed = guide.take(`opencode-steward ${start}`).replace("bk7q", code)
    const command = `${typed.replace("opencode-steward", '"$0"')} --server ${stage.host.url}`
    const args = ["-c", command, STEWARD]
    const printed = await startCommand("sh", args, work.directory, stage.host.env).ended
    expect(printed, typed).toMatchObject({ code: 0 })
    return printed.out
  }

  expect(await inShell("doctor")).toMatch(/ok +phone +An open topic/)
  await work.start("--plan plan.md")
  const first = await topic.gets("Blocked")
  expect(first.title).toContain("Read any line ending")
  expect(await inShell("answer")).toContain("Does a CR end a line?")
  await inShell("answer bk7q", codeOf(first))
  const second = await topic.gets("Question")
  expect(second.title).toMatch(/: Paint it$/)
  await topic.reply(`${codeOf(second)} Crimson`)

  expect((await topic.gets("Job complete")).message).toMatch(/^2 steps done\..*\/jobs land/)
  const heard = work.requests.map(({ text }) => text).join()
  expect([heard.includes("Yes, as LF does"), heard.includes("Crimson")]).toEqual([true, true])
  expect(guide.commands).toEqual([])
})
