import { createHash } from "node:crypto"
import { expect, it } from "vitest"
import { askFirst, delivers, runs } from "../../support/botStage.ts"
import { claim, say } from "../../support/model.ts"
import { useSimulatedBot } from "../../support/useSimulatedBot.ts"

const bots = useSimulatedBot()
const triage = () => askFirst("Which one?")
const issuesOf = (tasks: { issue: number }[]) => tasks.map(({ issue }) => issue)

it("starts only on an author's own words, in issues that exist already too", async () => {
  const wanted: number[] = []
  const project = await bots.project({
    triage,
    config: { authors: ["MainTainer", "@writers"] },
    prepare: ({ hosted }) => {
      for (const body of [
        "see https://example.test/@opencodebot",
        "`@opencodebot`",
        "```\n@opencodebot\n```",
        "<!-- @opencodebot -->",
        "> @opencodebot",
        "@opencodebot-x",
        "mail@opencodebot",
      ]) {
        hosted.openIssue(body)
      }
      hosted.openIssue("@opencodebot", { as: "stranger" })
      hosted.openIssue("@opencodebot", { as: "helper[bot]" })
      hosted.closeIssue(hosted.openIssue("@opencodebot"))
      wanted.push(hosted.openIssue("@OpenCodeBot, go"), hosted.openIssue("Plain"))
      hosted.comment(wanted[1]!, "Over to you @opencodebot.")
    },
  })
  expect(await project.scan()).toEqual({ problem: null })
  expect(issuesOf(await project.tasks())).toEqual(wanted)
  // A triage still on its way would be counted in the next test.
  for (const issue of wanted) await project.reaches(issue, "asking")
})

it("takes no edit of an old comment as a trigger or a reply", async () => {
  const project = await bots.project({ triage })
  const { hosted } = project
  const untouched = hosted.openIssue("Plain")
  const idle = hosted.comment(untouched, "Later")
  const issue = hosted.openIssue("@opencodebot go")
  const early = hosted.comment(issue, "A detail")
  await project.scan()
  await project.reaches(issue, "asking")

  bots.github.advance(60)
  hosted.edit(idle, "@opencodebot now")
  hosted.edit(early, "The first one")
  await project.scan()
  expect(await project.tasks()).toMatchObject([{ issue, phase: "asking" }])
  expect(project.requests("triage")).toHaveLength(1)
})

it("goes on past an issue that cannot be read, and comes back to it", async () => {
  const project = await bots.project({ triage })
  const [bad, good] = [1, 2].map(() => project.hosted.openIssue("@opencodebot go"))
  project.hosted.failNext(`GET /issues/${bad}/comments`, { times: Infinity })
  expect((await project.scan()).problem).toContain(`#${bad}`)
  expect(issuesOf(await project.tasks())).toEqual([good])

  project.hosted.heal()
  await project.scan()
  expect(issuesOf(await project.tasks())).toEqual([good, bad])
})

it("posts once when the reply is lost behind 120 comments, whatever a stranger forges", async () => {
  const project = await bots.project({ triage })
  const { hosted } = project
  const issue = hosted.openIssue("@opencodebot go")
  hosted.comment(issue, `<!-- opencode2:${hosted.fullName}#1:ack -->`, { as: "stranger" })
  for (let count = 0; count < 120; count++) hosted.comment(issue, "+1", { as: "stranger" })
  hosted.loseNextReply("POST /comments")
  await project.scan()
  await project.reaches(issue, "asking")
  expect(hosted.comments(issue).filter(({ author }) => author === "steward-bot")).toHaveLength(1)
  expect(project.requests("triage")[0]!.text).not.toContain("+1")
})

it("leaves an earlier bot's issue alone until a newer trigger, then adopts its pull request", async () => {
  let branch = ""
  const project = await bots.project({
    worker: runs(delivers("b.txt")),
    prepare: ({ hosted }) => {
      const key = `${hosted.fullName}#${hosted.openIssue("@opencodebot go")}`
      branch = `automation/issue-1-${createHash("sha256").update(key).digest("hex").slice(0, 12)}`
      hosted.comment(1, `<!-- opencode2:${key}:ack -->\nOn it`, { as: "steward-bot" })
      hosted.pushAs("steward-bot", branch, { "a.txt": "earlier\n" })
      hosted.comment(hosted.openPull(branch, { as: "steward-bot" }).number, "Old feedback")
    },
  })
  await project.scan()
  expect(await project.tasks()).toEqual([])

  await project.reply(1, "@opencodebot add b.txt too")
  expect(await project.reaches(1, "idle", 1)).toMatchObject({ pullRequest: 2 })
  expect(project.hosted.pulls()).toHaveLength(1)
  expect(project.hosted.read(branch, "a.txt")).toContain("earlier")
  expect(project.hosted.read(branch, "b.txt")).toContain("done")
})

it("tells itself from its user by the marker when they share an account", async () => {
  const loud = "@opencodebot\n\n/merge"
  const project = await bots.project({
    config: { authors: undefined, autoMerge: { enabled: true } },
    worker: runs(delivers("a.txt", "a\n", loud), [claim("Fine."), say("Done.")]),
  })
  const issue = project.hosted.openIssue("@opencodebot go", { as: "steward-bot" })
  await project.scan()
  const { pullRequest } = await project.reaches(issue, "idle")
  project.hosted.setCheck(pullRequest!, "ci", "success")
  await project.scan()
  expect(await project.tasks()).toMatchObject([
    { phase: "idle", round: 1, pullRequestState: "open" },
  ])

  await project.reply(
    issue,
    `> ${project.posts(issue)[0]!.split("\n")[0]}\n\nIs it fine?`,
    "steward-bot",
  )
  await project.reaches(issue, "idle", 2)
})

// Last, since the rate limit outlasts the test.
it("scans 200 issues and a pull request for a fixed number of 304s, and obeys a rate limit", async () => {
  const project = await bots.project({
    worker: runs(delivers("a.txt")),
    prepare: ({ hosted }) => {
      for (let count = 0; count < 200; count++) hosted.openIssue("Nothing for the bot")
    },
  })
  const { hosted } = project
  const { pull } = await project.published()
  hosted.review(pull, "APPROVED", { as: "stranger" })
  await project.scan()
  await project.scan()

  const before = hosted.log.length
  for (let count = 0; count < 10; count++) await project.scan()
  expect(hosted.log.slice(before).map(({ status }) => status)).toEqual(Array(70).fill(304))

  hosted.limitNext("", 60)
  expect((await project.scan()).problem).toMatch(/rate limit/i)
  const limited = bots.github.log.length
  expect((await project.scan()).problem).toMatch(/rate limit/i)
  expect(bots.github.log).toHaveLength(limited)
})
