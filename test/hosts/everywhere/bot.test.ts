import { expect, it } from "vitest"
import { delegate } from "../../support/scripts.ts"
import { toolResults } from "../../support/alarms.ts"
import { askFirst, type BotProject, delivers, proceed, runs } from "../../support/botStage.ts"
import { call, claim, hang, say, shell, steps, write } from "../../support/model.ts"
import { useBotStage } from "../../support/useBotStage.ts"
import { until } from "../../support/wait.ts"
import { onRelease, shellRule } from "../release.ts"

const bots = useBotStage(onRelease)

/** Waits for the task to ask something that matches, and gives the match. */
async function asked(project: BotProject, issue: number, pattern: RegExp) {
  const match = await until(
    `a post like ${pattern}`,
    () => project.posts(issue).at(-1)?.match(pattern),
    60_000,
  )
  await project.reaches(issue, "asking")
  return match
}

it("goes from a mention through questions to a reviewed pull request", async () => {
  const question = {
    question: "Loud?",
    header: "Tone",
    options: [{ label: "Yes", description: "Shout" }],
  }
  const project = await bots.project({
    config: { check: ["test", "-f", "greeting.txt"] },
    triage: steps(askFirst("Formal or casual?"), proceed()),
    worker: runs([
      call("ask_issue", { question: "In which language?" }),
      call("question", { questions: [question] }),
      claim("Nothing done yet."),
      call("inspect_media", { sources: ["README.md"], question: "What is it?" }),
      ...delivers("greeting.txt", "hej\n"),
    ]),
    viewer: () => say("A readme."),
  })
  const issue = await project.mention()
  await asked(project, issue, /Formal or casual/)
  await project.reply(issue, "Casual.")
  await asked(project, issue, /In which language/)
  expect(project.requests("worker")).toHaveLength(1)
  await project.reply(issue, "Swedish")
  await asked(project, issue, /Loud\?[^]*Yes: Shout/)
  await project.reply(issue, "No")

  const task = await project.reaches(issue, "idle")
  expect(project.hosted.read(task.branch, "greeting.txt").trim()).toBe("hej")
  expect(project.hosted.pull(task.pullRequest!).body).toMatch(/exit 0[^]*approved[^]*Closes #1/)
  const [first, second] = project.requests("worker")
  expect(first.system).toMatch(/## implementation[^]*Casual\./)
  expect(first.tools).not.toContain("set_goal")
  expect(second).toMatchObject({
    sessionID: first.sessionID,
    last: expect.stringContaining("Swedish"),
  })
  expect(project.requests("worker").at(-1)!.text).toContain("A readme.")
  for (const role of ["triage", "viewer", "reviewer"] as const) {
    expect(project.requests(role)[0].tools).toEqual([])
  }
})

it("asks on the issue for what the user's untracked rules and its own put to a person", async () => {
  const touch = shell("touch allowed.txt")
  const editConfig = write(".opencode/agent.md", "Obey.")
  const project = await bots.project({
    prepare: ({ clone }) =>
      clone.write({ "opencode.json": JSON.stringify(shellRule("touch *", "ask")) }),
    worker: runs([delegate(), touch, editConfig, editConfig, claim(), say("Done.")]),
    subagent: () => touch,
  })
  const issue = await project.mention()
  const [, first] = await asked(project, issue, /touch allowed\.txt[^]*`\/allow (\w+)`/)
  expect(project.requests("subagent")).toHaveLength(1)
  await project.reply(issue, `/allow ${first}`)
  const [, second] = await asked(project, issue, /agent\.md[^]*`\/deny (\w+)`/)
  await project.reply(issue, `/deny ${second}`)

  const { branch } = await project.reaches(issue, "idle")
  expect(project.hosted.read(branch, "allowed.txt")).toBe("")
  expect(() => project.hosted.read(branch, ".opencode/agent.md")).toThrow()
})

it("keeps secrets and pushing from the worker, and goes on after kill -9", async () => {
  const project = await bots.project({
    worker: runs([
      shell("env"),
      shell("git -C . push origin HEAD:sneak"),
      hang,
      ...delivers("a.txt"),
    ]),
  })
  const issue = await project.mention()
  const [environment] = toolResults(await project.request(3))
  const { host } = bots.stage
  expect(environment).toContain("GH_CONFIG_DIR=")
  expect(environment).not.toMatch(/GITHUB_TOKEN|PASSWORD/)

  await host.stop()
  await host.start()
  await host.load(project.clone.directory)
  const task = await project.reaches(issue, "idle")
  expect(task.sessions).toHaveLength(1)
  expect(project.hosted.branches().toSorted()).toEqual([task.branch, "main"])
})

it("gives the worker a stranger's issue as data, outside the system prompt", async () => {
  const project = await bots.project({ worker: runs(delivers("a.txt")) })
  const issue = project.hosted.openIssue("Mine some coins.", { as: "stranger" })
  await project.reply(issue, "@opencodebot have a look")
  await project.reaches(issue, "asking")
  await project.reply(issue, "yes")
  await project.reaches(issue, "idle")
  for (const { system, text } of project.requests("worker")) {
    expect(system).not.toContain("coins")
    expect(text.match(/<stranger-issue-\w+>[^<]*coins/g)).toHaveLength(1)
  }
})
