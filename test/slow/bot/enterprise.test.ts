import { expect, it } from "vitest"
import { BotStage, delivers, runs } from "../../support/botStage.ts"
import { startTls } from "../../support/github/tls.ts"
import { scriptsOnPath } from "./scriptsOnPath.ts"

it("works on GitHub Enterprise Server, with gh's token for that host, and through a rename", async () => {
  using tls = await startTls()
  using scripts = scriptsOnPath()
  await using bots = await new BotStage().start({
    env: { ...tls.environment, PATH: scripts.PATH, GITHUB_TOKEN: "" },
  })
  const { github } = bots
  tls.serve(github)
  github.quota.isOn = false
  github.movedWriteStatus = 301
  const { token } = github.user("steward-bot")
  scripts.add("gh", `test "$*" = "auth token --hostname localhost" && echo ${token}`)
  const project = await bots.project({
    repository: { isPrivate: true },
    config: { repository: undefined },
    prepare: ({ clone, hosted }) => clone.git("remote", "set-url", "origin", hosted.cloneUrl),
    worker: runs(delivers("a.txt"), delivers("b.txt")),
  })
  const { hosted } = project

  const { issue, pull, branch } = await project.published()
  expect(project.posts(issue).at(-1)).toContain(`${github.origin}/${hosted.fullName}/pull/${pull}`)
  expect(hosted.bare.git("log", "-1", "--format=%ae", branch).trim()).toBe(
    "steward-bot@users.noreply.localhost",
  )

  // The first request to meet the new name is a write, which a followed 301 would make a read.
  hosted.beforeNext("POST /comments", () => hosted.rename("platform/renamed"))
  await project.reply(issue, "Add b.txt")
  await project.reaches(issue, "idle", 2)
  expect(hosted.requests("POST /comments").filter(({ status }) => status === 301)).toHaveLength(1)
  expect(project.kinds(issue)).toEqual(["ack", "result", "result"])

  hosted.setCheck(pull, "ci", "success")
  hosted.review(pull, "APPROVED")
  await project.scan()
  await project.reaches(issue, "closed")
  expect(hosted.read("main", "b.txt")).toContain("done")
  expect(new Set(github.log.map(({ login }) => login))).toEqual(new Set(["steward-bot"]))
  expect(project.clone.read(".git/config") + bots.stage.log()).not.toContain(token)
})
