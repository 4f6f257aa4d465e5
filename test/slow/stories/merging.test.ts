import { existsSync } from "node:fs"
import { expect, it } from "vitest"
import { NOT_MERGED } from "../../../src/domain/bot/blockers.ts"
import type { MergeBlocker } from "../../../src/domain/bot/Pull.ts"
import { type BotProject, delivers, runs } from "../../support/botStage.ts"
import { claim } from "../../support/model.ts"
import { useSimulatedBot } from "../../support/useSimulatedBot.ts"

const bots = useSimulatedBot()

/** Scans, and gives why the pull request was not merged. */
async function whyUnmerged(project: BotProject, issue: number): Promise<string> {
  await project.scan()
  const { phase, pull } = project.row(issue)!
  expect(phase).toBe("idle")
  return NOT_MERGED[JSON.parse(String(pull)).mergeBlocker as MergeBlocker]
}

const outlastGrace = () =>
  bots.stage.sql("UPDATE tasks SET pull = json_set(pull, '$.headSince', 0) WHERE pull IS NOT NULL")

it("merges only with an author's approval of the head, no objection and green checks", async () => {
  const project = await bots.project({
    config: { authors: ["maintainer", "stranger"], autoMerge: { method: "merge" } },
    worker: runs(delivers("a.txt")),
  })
  const { hosted } = project
  const { issue, pull, branch } = await project.published()
  hosted.setCheck(pull, "ci", "success")
  hosted.review(pull, "APPROVED", { as: "colleague" })
  hosted.review(pull, "APPROVED", { as: "stranger" })
  hosted.comment(pull, "> /merge")
  expect(await whyUnmerged(project, issue)).toContain("needs an approval")

  hosted.review(pull, "APPROVED")
  const phrase = hosted.comment(pull, "/merge")
  const head = hosted.pushAs("colleague", branch, { "b.txt": "x" })
  hosted.setCheck(pull, "ci", "success")
  expect(await whyUnmerged(project, issue)).toContain("needs an approval")
  hosted.edit(phrase, "lgtm, merge")
  expect(await whyUnmerged(project, issue)).toContain("needs an approval")

  hosted.review(pull, "APPROVED")
  const objection = hosted.review(pull, "CHANGES_REQUESTED", { as: "colleague", body: "Wait" })
  expect(await whyUnmerged(project, issue)).toContain("request for changes")
  hosted.dismissReview(objection)
  hosted.setStatus(pull, "slow", "pending")
  expect(await whyUnmerged(project, issue)).toContain("pending")
  hosted.setStatus(pull, "slow", "success")
  hosted.failNext("GET /check-runs", { status: 403, message: "Resource not accessible" })
  expect(await whyUnmerged(project, issue)).toContain("unknown")

  hosted.loseNextReply("PUT /merge")
  await project.scan()
  expect(await project.reaches(issue, "closed")).toMatchObject({ pullRequestState: "merged" })
  // The host's runtime may itself send a PUT again over a connection that dropped.
  const merges = hosted.requests("PUT /merge").map(({ body }) => JSON.stringify(body))
  expect([...new Set(merges)]).toEqual([JSON.stringify({ sha: head, merge_method: "merge" })])
  expect(existsSync(project.worktree(issue))).toBe(false)
  const { sessionID } = await project.request(1)
  expect(bots.stage.titleOf(sessionID)).toContain(`#${issue} `)
})

it("does not call no checks green, and never merges red", async () => {
  const project = await bots.project({
    worker: runs(delivers("a.txt"), [claim("Not ours.")], [claim("Noted.")]),
  })
  const { hosted } = project
  const { issue, pull } = await project.published()
  hosted.review(pull, "APPROVED")
  expect(await whyUnmerged(project, issue)).toContain("No checks")

  hosted.setCheck(pull, "ci", "failure")
  outlastGrace()
  await project.scan()
  await project.reaches(issue, "idle", 2)
  expect(await whyUnmerged(project, issue)).toContain("failing")

  hosted.setCheck(pull, "ci", "success")
  await project.reply(pull, "> /merge\n\nnot yet")
  expect(hosted.requests("PUT /merge")).toEqual([])
  await project.reaches(issue, "idle", 3)
})

it("merges on a phrase after the grace period, and closes the issue itself off the default branch", async () => {
  const project = await bots.project({
    config: { baseBranch: "dev" },
    prepare: ({ hosted }) => hosted.pushAs("maintainer", "dev", { "dev.txt": "x" }),
    worker: runs(delivers("a.txt")),
  })
  const { hosted } = project
  const { issue, pull } = await project.published()
  hosted.comment(issue, "LGTM, merge")
  expect(await whyUnmerged(project, issue)).toContain("No checks")
  outlastGrace()
  await project.scan()
  await project.reaches(issue, "closed")
  expect(hosted.pull(pull).merged).toMatchObject({ method: "squash" })
  expect(hosted.issue(issue).state).toBe("closed")
})

it("on a shared account merges only when told to, on a phrase written after the round ended", async () => {
  const as = "steward-bot"
  const project = await bots.project({ config: { authors: [as] }, worker: runs(delivers("a.txt")) })
  const { hosted } = project
  const issue = hosted.openIssue("@opencodebot go", { as })
  hosted.afterNext("POST /pulls", () => hosted.comment(issue, "/merge", { as }))
  await project.scan()
  const pull = (await project.reaches(issue, "idle")).pullRequest!
  hosted.setCheck(pull, "ci", "success")
  expect(await whyUnmerged(project, issue)).toContain("off")

  project.configure({ authors: [as], autoMerge: { enabled: true } })
  expect(await whyUnmerged(project, issue)).toContain("needs an approval")
  await project.reply(pull, "/merge", as)
  expect(await project.reaches(issue, "closed")).toMatchObject({ pullRequestState: "merged" })
})
