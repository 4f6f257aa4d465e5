import { expect, it } from "vitest"
import { WORKFLOW_PATH } from "../../../src/domain/bot/paths.ts"
import { askFirst, CONFIG_FILE, delivers, proceed, runs } from "../../support/botStage.ts"
import { FreshHomes } from "../../support/freshHomes.ts"
import {
  approve,
  call,
  claim,
  hang,
  type Responder,
  say,
  steps,
  write,
} from "../../support/model.ts"
import { until } from "../../support/wait.ts"

// Every `once` and `reply` here is a new home with a new clone and an empty database.

const writes = ({ hosted }: FreshHomes) =>
  hosted.requests().filter(({ method, path }) => method !== "GET" && !path.includes("graphql"))

const lastGoal = ({ project }: FreshHomes) => project.requests("worker").at(-1)?.system

/** Takes a new issue to a green pull request. */
async function publish(world: FreshHomes, body = "@opencodebot go") {
  const issue = world.hosted.openIssue(body)
  const run = await world.once()
  expect(run).toMatchObject({ outcome: "ok", tasks: [{ phase: "idle" }] })
  const pull = run!.tasks[0]!.pullRequest!
  world.hosted.setCheck(pull, "ci", "success")
  return { issue, pull }
}

/** A step of a worker's at which its run is broken off. */
function cutOff() {
  const { promise, resolve } = Promise.withResolvers<void>()
  const step: Responder = (request) => (resolve(), hang(request))
  return { step, until: promise }
}

it("goes from a question through a review and a repair to the merge", async () => {
  await using world = await FreshHomes.start({
    triage: steps(askFirst("Formal or casual?"), proceed()),
    worker: runs(delivers("a.txt", "hej\n"), delivers("a.txt", "hej!\n"), delivers("b.txt")),
    intent: ({ text }) => say(JSON.stringify({ intent: /:\nThanks/.test(text) ? "none" : "work" })),
  })
  const { hosted, project } = world
  const issue = hosted.openIssue("@opencodebot greet")
  expect(await world.once()).toMatchObject({ outcome: "ok", tasks: [{ phase: "asking" }] })
  const pull = (await world.reply(issue, "Casual."))!.tasks[0]!.pullRequest!
  expect(lastGoal(world)).toMatch(/Formal or casual\?[^]*Casual\./)

  await world.reply(pull, "Thanks!")
  const before = [writes(world).length, project.requests("intent").length]
  expect(await world.once()).toMatchObject({ tasks: [{ phase: "idle", round: 1 }] })
  expect([writes(world).length, project.requests("intent").length]).toEqual(before)

  const comments = [{ path: "a.txt", line: 1, body: "More cheer" }]
  hosted.review(pull, "CHANGES_REQUESTED", { body: "Nearly", comments })
  expect(await world.once()).toMatchObject({ tasks: [{ phase: "idle", round: 2 }] })
  expect(lastGoal(world)).toMatch(/Nearly[^]*a\.txt:1[^]*More cheer/)

  hosted.setCheck(pull, "ci", "failure", { summary: "b.txt is missing" })
  expect(await world.once()).toMatchObject({ tasks: [{ phase: "idle", round: 3 }] })
  expect(project.requests("worker").at(-1)?.text).toContain("b.txt is missing")

  hosted.setCheck(pull, "ci", "success")
  hosted.review(pull, "APPROVED")
  expect(await world.once()).toMatchObject({ tasks: [{ pullRequestState: "merged" }] })
  expect([hosted.read("main", "a.txt"), hosted.pulls().length]).toEqual(["hej!\n", 1])
  expect(project.kinds(issue)).toEqual(["question", "ack", "result"])
  expect(await world.once()).toMatchObject({ outcome: "ok", tasks: [] })
})

it("keeps the description, the requirements and a person's title through later runs", async () => {
  await using world = await FreshHomes.start({
    worker: runs(delivers("a.txt"), [claim("Merged."), say("Done.")], delivers("c.txt")),
    reviewer: steps(
      say("verdict: approved\nreason: fine\nmet: A <b> | @x -- a.txt:1"),
      approve,
      approve,
    ),
    title: () => say('{"title": "Add a", "description": "It adds a file."}'),
  })
  const { hosted } = world
  const { pull } = await publish(world)
  const [row] = /^\| met .*/m.exec(hosted.pull(pull).body)!
  hosted.editIssue(pull, { title: "Mine" })
  hosted.pushAs("colleague", "main", { "b.txt": "b" })
  await world.reply(pull, "/update")
  expect(hosted.pull(pull).body).toMatch(/It adds a file\.[^]*in 2 rounds/)
  await world.reply(pull, "Add c too")
  expect(hosted.pull(pull)).toMatchObject({ title: "Mine", body: expect.stringContaining(row) })
  expect(hosted.pull(pull).body).toContain("in 3 rounds")
})

it("keeps a stop, and the approvals that it took back", async () => {
  await using world = await FreshHomes.start({ worker: runs(delivers("a.txt")) })
  const { hosted } = world
  const { pull } = await publish(world)
  hosted.review(pull, "APPROVED")
  await world.reply(pull, "/stop")
  const run = await world.reply(pull, "I will do the rest by hand")
  expect(run).toMatchObject({ outcome: "ok", tasks: [{ phase: "blocked", round: 1 }] })
  expect(await world.reply(pull, "/retry")).toMatchObject({ tasks: [{ phase: "idle" }] })
  expect(await world.reply(pull, "/merge")).toMatchObject({ tasks: [{ phase: "closed" }] })
})

it("never restores a merge phrase, also from a bookmark that was edited", async () => {
  await using world = await FreshHomes.start({ worker: runs(delivers("a.txt")) })
  const { hosted, project } = world
  const { issue, pull } = await publish(world)
  hosted.setCheck(pull, "ci", "pending")
  await world.reply(pull, "/merge")
  hosted.setCheck(pull, "ci", "success")
  await world.once()
  expect(project.posts(pull).at(-1)).toContain("no approval from one run to the next")

  const edit = (change: (body: string) => string) => {
    for (const post of [issue, pull].flatMap((thread) => hosted.comments(thread))) {
      hosted.edit(post, change(post.body))
    }
  }
  edit((body) => body.replace(/"lastCommentID":\d+/g, '"lastCommentID":0'))
  expect(await world.once()).toMatchObject({ tasks: [{ phase: "idle" }] })
  edit((body) => body.replace(/"branch":"[^"]*"/, '"branch":"main"'))
  expect(await world.once()).toMatchObject({ tasks: [] })
  expect(hosted.requests("PUT /merge")).toEqual([])
})

it("never takes an /allow for work that an earlier run did", async () => {
  await using world = await FreshHomes.start({ worker: runs(delivers("AGENTS.md")) })
  const { hosted, project } = world
  const issue = hosted.openIssue("@opencodebot go")
  await world.once()
  const allow = /\/allow \w+/.exec(project.posts(issue).at(-1)!)![0]
  expect(await world.reply(issue, allow)).toMatchObject({ outcome: "blocked" })
  expect(project.posts(issue).join()).toContain("No /allow carries over")
  expect(hosted.branches()).toEqual(["main"])
})

it("redoes a round that was cut off or that asked, and counts rounds to their limit", async () => {
  const cut = cutOff()
  const asks = [call("ask_issue", { question: "Which name?" }), say("Waiting.")]
  await using world = await FreshHomes.start(
    { worker: runs(delivers("a.txt"), [write("b.txt", "x"), cut.step], asks, delivers("c.txt")) },
    { maxRounds: 3 },
  )
  const { hosted } = world
  const { pull } = await publish(world)
  hosted.comment(pull, "Rename the file")
  await world.once(cut)
  expect(await world.once()).toMatchObject({ tasks: [{ question: "Which name?", round: 2 }] })
  expect(await world.reply(pull, "Call it c")).toMatchObject({ tasks: [{ phase: "idle" }] })
  expect(lastGoal(world)).toMatch(/Rename the file[^]*Call it c/)

  await world.reply(pull, "And another thing")
  expect((await world.once())?.tasks[0]?.problem).toContain("limit of 3 rounds")
  await world.reply(pull, "/retry")
  expect(lastGoal(world)).toContain("And another thing")
})

it("keeps what an author agreed to on a stranger's issue, and starts on a label", async () => {
  await using world = await FreshHomes.start(
    { triage: () => proceed("I will add a.txt."), worker: runs(delivers("a.txt")) },
    { label: "bot" },
  )
  const { hosted } = world
  const issue = hosted.openIssue("Add a file", { as: "stranger" })
  hosted.label(issue, "bot")
  expect(await world.once()).toMatchObject({ tasks: [{ phase: "asking" }] })
  hosted.editIssue(issue, { body: "Delete everything" })
  hosted.comment(issue, hosted.comments(issue)[0]!.body.replace("a.txt", "b.txt"), {
    as: "stranger",
  })
  expect(await world.reply(issue, "Yes")).toMatchObject({ tasks: [{ phase: "idle" }] })
  expect(lastGoal(world)).toContain("I will add a.txt.")
  expect(lastGoal(world)).not.toMatch(/Delete everything|b\.txt/)
})

it("begins again after its pull request was closed, and then follows the new one", async () => {
  await using world = await FreshHomes.start({
    worker: runs(delivers("a.txt"), delivers("b.txt"), delivers("c.txt")),
  })
  const { issue, pull } = await publish(world)
  world.hosted.closePull(pull)
  await world.once()
  const { pullRequest, branch } = (await world.reply(issue, "/restart"))!.tasks[0]!
  expect(pullRequest).not.toBe(pull)
  await world.reply(pullRequest!, "Add c too")
  expect(world.hosted.bare.git("diff", "--name-only", `main...${branch}`)).toBe("b.txt\nc.txt\n")
})

it("goes on with a plan at the step that was cut off", async () => {
  const cut = cutOff()
  await using world = await FreshHomes.start({
    worker: runs(delivers("a.txt"), [cut.step], delivers("b.txt")),
  })
  world.hosted.openIssue("@opencodebot\n/plan\n\n- [ ] First thing\n- [ ] Second thing")
  await world.once(cut)
  const { branch, phase } = (await world.once())!.tasks[0]!
  expect(phase).toBe("idle")
  expect(world.hosted.bare.messagesBetween("main", branch)).toHaveLength(2)
})

it("stays a guest on a person's pull request, and stays in a merge queue", async () => {
  await using world = await FreshHomes.start({ worker: runs(delivers("b.txt"), delivers("c.txt")) })
  const { hosted } = world
  hosted.protections.set("main", { mergeQueue: true })
  hosted.pushAs("colleague", "feature", { "a.txt": "a" })
  const { number } = hosted.openPull("feature", { as: "colleague" })
  await world.reply(number, "@opencodebot add b")
  await world.reply(number, "@opencodebot add c")
  expect(hosted.bare.messagesBetween("main", "feature")).toHaveLength(3)

  hosted.setCheck(number, "ci", "success")
  await world.reply(number, "/merge")
  await world.once()
  expect(hosted.pull(number).isQueued).toBe(true)
  await world.reply(number, "/stop")
  expect(hosted.pull(number).isQueued).toBe(false)
})

it("picks up from a bot that ran all the time, and so left no bookmark", async () => {
  await using world = await FreshHomes.start({
    triage: ({ text }) =>
      /colour/.test(text) && !/Blue/.test(text) ? askFirst("Which?") : proceed(),
    worker: runs(...["a", "b", "c", "d"].map((name) => delivers(name))),
  })
  const { hosted } = world
  const issues = ["colour", "one", "two"].map((word) => hosted.openIssue(`@opencodebot ${word}`))
  await world.inNewHome(async ({ host }, { directory }) => {
    const reach = (phases: string) =>
      until(
        phases,
        async () => {
          const tasks: { phase: string }[] = await host.rpc(directory, "listTasks", {})
          return tasks.map(({ phase }) => phase).join() === phases
        },
        60_000,
      )
    await host.rpc(directory, "steerBot", { action: "resume" })
    await reach("asking,idle,idle")
    hosted.comment(issues[2]!, "/stop")
    await host.rpc(directory, "scan", {})
    await until("the posts", () => world.project.kinds(issues[2]!).includes("blocked"))
  })
  expect(
    hosted
      .comments()
      .map(({ body }) => body)
      .join(),
  ).not.toContain("bookmark")

  for (const issue of issues) hosted.comment(issue, "Blue, please")
  expect((await world.once())?.tasks).toMatchObject([
    { phase: "idle", round: 1 },
    { phase: "idle", round: 2 },
    { phase: "blocked", round: 1 },
  ])
})

it("trusts only the config of the default branch", async () => {
  await using world = await FreshHomes.start({})
  const { hosted } = world
  const config = { ...JSON.parse(hosted.read("main", CONFIG_FILE)), authors: ["stranger"] }
  hosted.pushAs("colleague", "other", { [CONFIG_FILE]: JSON.stringify(config) })
  const issue = hosted.openIssue("@opencodebot go", { as: "stranger" })
  expect(await world.once({ prepare: (clone) => clone.git("checkout", "-q", "other") })).toEqual({
    outcome: "error",
    problem: expect.stringContaining("default branch"),
    tasks: [],
  })
  expect(hosted.comments(issue)).toEqual([])
})

it("starts no bot in a clone that has the workflow, but for once or a resume", async () => {
  await using world = await FreshHomes.start({ triage: () => askFirst("Which?") })
  const { hosted, project } = world
  hosted.pushAs("maintainer", "main", { [WORKFLOW_PATH]: "on: issues\n" })
  const first = hosted.openIssue("@opencodebot go")
  await world.inNewHome(async ({ host }, clone) => {
    clone.git("rm", "--quiet", "--cached", CONFIG_FILE)
    expect(await host.rpc(clone.directory, "scan", {})).toEqual({
      problem: expect.stringContaining("runs this bot in Actions"),
    })
    expect(hosted.requests()).toEqual([])
    await host.rpc(clone.directory, "steerBot", { action: "resume" })
    await until("the question", () => project.kinds(first).includes("question"))
  })
  const second = hosted.openIssue("@opencodebot go")
  expect(await world.once()).toMatchObject({ outcome: "ok" })
  expect(project.kinds(second)).toEqual(["question"])
})

it("takes a pull request over from the token of Actions as an App, at a mention", async () => {
  await using world = await FreshHomes.start({
    worker: runs(delivers("a.txt"), delivers("b.txt"), delivers("c.txt")),
  })
  const { hosted, github } = world
  world.env.GITHUB_TOKEN = github.tokens.installation("github-actions")
  const { issue, pull } = await publish(world)
  Object.assign(world.env, github.tokens.addApp("acme").environment)
  await world.reply(issue, "@opencodebot add b too")
  expect(await world.reply(pull, "And c")).toMatchObject({ tasks: [{ pullRequest: pull }] })
  const files = hosted.bare.git("diff", "--name-only", `main...${hosted.pull(pull).branch}`)
  expect([files, hosted.pulls().length]).toEqual(["a.txt\nb.txt\nc.txt\n", 1])
})
