import { createHash } from "node:crypto"
import { expect, it } from "vitest"
import { askFirst, CONFIG_FILE, delivers, proceed, runs } from "../../support/botStage.ts"
import { call, claim, reject, approve, say, steps, write } from "../../support/model.ts"
import { useBotStage } from "../../support/useBotStage.ts"

const bots = useBotStage()
const triage = () => askFirst("Which one?")

it("goes from a mention through questions to one reviewed pull request, and on through feedback", async () => {
  const project = await bots.project({
    config: { check: ["test", "-f", "greeting.txt"] },
    triage: steps(askFirst("Formal or casual?"), proceed("I will add a casual greeting.")),
    worker: runs(
      [
        claim("Nothing done yet."),
        call("ask_issue", { question: "In which language?" }),
        write("greeting.txt", "TODO\n"),
        claim(),
        ...delivers("greeting.txt", "hej\n", "Added the greeting."),
      ],
      delivers("greeting.txt", "hej!\n", "Added the exclamation mark."),
      [claim("It is Swedish."), say("Done.")],
    ),
    reviewer: ({ text }) => (text.includes("+TODO") ? reject("a stub", "greet") : approve),
  })
  const { hosted } = project

  const issue = await project.mention("@opencodebot propose a greeting")
  await project.reaches(issue, "asking")
  expect(project.clone.git("worktree", "list").trim().split("\n")).toHaveLength(1)
  expect(project.requests("triage")[0]!.tools).toEqual([])

  await project.reply(issue, "Casual.")
  await expect.poll(() => project.posts(issue).at(-1)).toContain("In which language?")
  await project.reaches(issue, "asking")
  expect(hosted.branches()).toEqual(["main"])
  expect(project.requests("worker")).toHaveLength(2)

  await project.reply(issue, "Swedish")
  const task = await project.reaches(issue, "idle")
  const key = `${hosted.fullName}#${issue}`
  const digest = createHash("sha256").update(key).digest("hex").slice(0, 12)
  expect(task).toMatchObject({
    repository: hosted.fullName,
    branch: `automation/issue-${issue}-${digest}`,
  })
  expect(project.kinds(issue)).toEqual(["question", "ack", "question", "result"])
  for (const post of project.posts(issue)) {
    expect(post.startsWith(`<!-- opencode2:${key}:`)).toBe(true)
    expect(post.trimEnd().endsWith("steward-bot[Steward]")).toBe(true)
  }
  const pull = hosted.pull(task.pullRequest!)
  expect(pull).toMatchObject({ title: "Do the thing", base: "main" })
  expect(pull.body).toMatch(
    /Added the greeting\.[^]*test -f greeting.txt.*exit 0[^]*approved[^]*tokens[^]*Closes #1/,
  )
  expect(hosted.read(task.branch, "greeting.txt").trim()).toBe("hej")
  const [first, , afterAnswer] = project.requests("worker")
  expect(first!.system).toContain("Casual.")
  expect(afterAnswer).toMatchObject({ sessionID: first!.sessionID, system: first!.system })
  expect(afterAnswer!.last).toContain("Swedish")
  expect(project.requests("reviewer").at(-1)!.text).toContain("Swedish")

  await project.reply(issue, "Add an exclamation mark")
  expect((await project.reaches(issue, "idle", 2)).sessions).toHaveLength(2)
  expect(hosted.read(task.branch, "greeting.txt").trim()).toBe("hej!")
  expect(hosted.pull(pull.number).body).toContain("Added the exclamation mark.")

  const head = hosted.head(task.branch)
  await project.reply(issue, "Which language is that?")
  await project.reaches(issue, "idle", 3)
  expect(project.posts(issue).at(-1)).toContain("It is Swedish.")
  expect(hosted.head(task.branch)).toBe(head)
  expect(hosted.pulls()).toHaveLength(1)
  expect(hosted.branches()).toHaveLength(2)
  expect(project.clone.git("status", "--porcelain").trim()).toBe("?? .opencode/")
})

it("names a wrong config, and reads the file again when it changes", async () => {
  const project = await bots.project({ triage, config: { everySecond: 5 } })
  const issue = project.hosted.openIssue("@helperbot go")
  expect((await project.scan()).problem).toContain("everySecond")
  const session = await bots.stage.session({ repository: project.clone, worker: runs([claim()]) })
  await session.goal("Goals still work")
  await session.settles("complete")

  project.configure({ check: undefined })
  expect((await project.scan()).problem).toContain('"check"')
  project.configure({ trigger: "@helperbot" })
  expect(await project.scan()).toEqual({ problem: null })
  await project.reaches(issue, "asking")
})

it("trusts a tracked config only as it stood at the last resume, and pauses only scans", async () => {
  const project = await bots.project({
    triage,
    prepare: ({ clone }) => clone.commit("Track the config"),
  })
  const issue = project.hosted.openIssue("@opencodebot go")
  expect((await project.scan()).problem).toContain("/bot resume")
  expect(project.hosted.log).toEqual([])

  const session = await bots.stage.session({ repository: project.clone })
  expect(await session.ask("bot", "resume")).toContain("The bot is running")
  await project.reaches(issue, "asking")

  project.configure({ authors: ["stranger"] })
  project.hosted.openIssue("@opencodebot go", { as: "stranger" })
  expect((await project.scan()).problem).toContain(CONFIG_FILE)
  expect(await project.tasks()).toHaveLength(1)

  expect(await session.ask("bot", "pause")).toMatch(/paused[^]*#1 asking/)
  const requests = project.hosted.log.length
  expect((await project.scan()).problem).toContain("paused")
  expect(project.hosted.log).toHaveLength(requests)
  expect(session.requests()).toEqual([])
})
