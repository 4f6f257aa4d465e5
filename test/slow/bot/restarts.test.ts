import { rmSync } from "node:fs"
import { expect, it } from "vitest"
import { BotStage, delivers, runs } from "../../support/botStage.ts"
import { CHECKOUT } from "../../support/host.ts"
import { call, claim, hang, shell, write } from "../../support/model.ts"
import { until } from "../../support/wait.ts"

it("repeats no comment, session, branch or pull request through kill -9 at each outside effect", async () => {
  await using bots = await new BotStage().start()
  const { host } = bots.stage
  let kills = 0
  const kill = async () => {
    await host.stop()
    kills++
  }
  const project = await bots.project({
    worker: runs([
      async (request) => (await kill(), hang(request)),
      call("ask_issue", { question: "Which name?" }),
      write("a.txt", "a\n"),
      claim(),
    ]),
  })
  const { hosted } = project
  const restartAfterKill = async (nth: number) => {
    await until(`kill ${nth}`, () => kills === nth, 60_000)
    await host.start()
    await host.load(project.clone.directory)
  }

  hosted.afterNext("POST /comments", kill)
  const issue = hosted.openIssue("@opencodebot go")
  await project.scan().catch(() => undefined)
  await restartAfterKill(1)
  await restartAfterKill(2)
  await project.reaches(issue, "asking")

  await kill()
  hosted.comment(issue, "a.txt")
  hosted.afterNext("POST /pulls", kill)
  await restartAfterKill(3)
  await restartAfterKill(4)

  expect((await project.reaches(issue, "idle", 1)).sessions).toHaveLength(1)
  expect(project.kinds(issue)).toEqual(["ack", "question", "result"])
  expect(hosted.pulls()).toHaveLength(1)
  expect(hosted.branches()).toHaveLength(2)
  expect(project.requests("triage")).toHaveLength(1)
  expect(project.requests("reviewer")).toHaveLength(1)
}, 240_000)

it("is guarded in the worktree when only the project's untracked config has the plugin and the rules", async () => {
  await using bots = await new BotStage().start({ config: { plugins: [] } })
  const config = {
    plugins: [CHECKOUT],
    permissions: [{ action: "shell", resource: "touch *", effect: "ask" }],
  }
  const project = await bots.project({
    prepare: ({ clone }) => clone.write({ "opencode.json": JSON.stringify(config) }),
    worker: runs([shell("touch a")]),
  })
  expect((await project.reaches(await project.mention(), "asking")).question).toContain("touch a")
})

it("blocks rather than run where the repository's own config turns the plugin off", async () => {
  await using bots = await new BotStage().start()
  const project = await bots.project({
    repository: { files: { "opencode.json": JSON.stringify({ plugins: ["-steward"] }) } },
    prepare: ({ clone }) => rmSync(clone.path("opencode.json")),
    worker: runs(delivers("a.txt")),
  })
  expect((await project.reaches(await project.mention(), "blocked")).problem).toContain("unguarded")
  expect(project.requests("worker")).toEqual([])
})
