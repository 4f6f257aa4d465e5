import { expect, it } from "vitest"
import { type BotProject, delivers, runs } from "../../support/botStage.ts"
import type { Protection } from "../../support/github/protection.ts"
import { claim, say } from "../../support/model.ts"
import { useSimulatedBot } from "../../support/useSimulatedBot.ts"

const bots = useSimulatedBot()

/** A green pull request into a protected branch, by a bot whose token could bypass every rule. */
async function protectedBy(rules: Protection) {
  const agrees = [claim("Merged the base in."), say("Done.")]
  const project = await bots.project({
    prepare: ({ hosted }) => {
      hosted.protections.set("main", rules)
      hosted.setPermission("steward-bot", "admin")
    },
    worker: runs(delivers("a.txt"), agrees, agrees),
  })
  const published = await project.published()
  project.hosted.setCheck(published.pull, "test", "success")
  return { project, hosted: project.hosted, ...published }
}

async function scanUntilIdle(project: BotProject, issue: number, round?: number) {
  await project.scan()
  return project.reaches(issue, "idle", round)
}

it.each([false, true])("names what the rules miss, once (classic: %s)", async (isClassic) => {
  const rules = { isClassic, approvals: 2, checks: ["test", "audit"], codeOwners: true }
  const { project, hosted, issue, pull } = await protectedBy(rules)
  hosted.review(pull, "APPROVED")
  const { problem } = await scanUntilIdle(project, issue)
  const missing = /2 approving reviews, and has 1\. The required check `audit`.*code owner/
  expect(problem).toMatch(missing)

  const before = hosted.requests().length
  await scanUntilIdle(project, issue)
  expect(project.posts(pull)).toEqual([expect.stringMatching(missing)])
  await scanUntilIdle(project, issue)
  expect(
    hosted
      .requests()
      .slice(before)
      .filter(({ method }) => method !== "GET"),
  ).toEqual([])

  hosted.setCheck(pull, "audit", "success")
  hosted.comment(pull, "/merge")
  await scanUntilIdle(project, issue)
  expect(project.posts(pull).slice(1)).toEqual([expect.stringMatching(/has 1\. The rules ask/)])
  expect(hosted.requests("PUT /merge")).toEqual([])

  hosted.review(pull, "APPROVED", { as: "colleague" })
  await project.scan()
  expect(await project.reaches(issue, "closed")).toMatchObject({ pullRequestState: "merged" })
})

it("leaves a check that needs a person, and merges once a green run replaces it", async () => {
  const { project, hosted, issue, pull } = await protectedBy({})
  hosted.runWorkflow(pull, "CI", "cancelled", { build: "cancelled" })
  hosted.review(pull, "APPROVED")
  await scanUntilIdle(project, issue, 1)
  expect(project.posts(pull)).toEqual([expect.stringContaining("`build` is `cancelled`")])

  hosted.runWorkflow(pull, "CI", "success", { build: "success" })
  await project.scan()
  expect(await project.reaches(issue, "closed", 1)).toMatchObject({ pullRequestState: "merged" })
})

it("updates a branch that is behind: once unasked, and again for an approval", async () => {
  const { project, hosted, issue, pull, branch } = await protectedBy({ upToDate: true })
  const isUpToDate = () => hosted.bare.messagesBetween(branch, "main").length === 0
  hosted.pushAs("colleague", "main", { "b.txt": "b\n" })
  await scanUntilIdle(project, issue, 2)
  expect(isUpToDate()).toBe(true)
  expect(hosted.bare.git("diff", "--name-only", `main...${branch}`)).toBe("a.txt\n")

  hosted.pushAs("colleague", "main", { "c.txt": "c\n" })
  await scanUntilIdle(project, issue, 2)
  expect(isUpToDate()).toBe(false)

  hosted.review(pull, "APPROVED")
  await scanUntilIdle(project, issue, 3)
  expect(isUpToDate()).toBe(true)
  expect(project.posts(pull)).toContainEqual(expect.stringContaining("needs a new approval"))
  hosted.setCheck(pull, "test", "success")
  await scanUntilIdle(project, issue, 3)
  expect(hosted.requests("PUT /merge")).toEqual([])

  await project.reply(pull, "/merge")
  expect(await project.reaches(issue, "closed")).toMatchObject({ pullRequestState: "merged" })
})

it("joins a merge queue, says why it was dropped, and ends when the queue merges", async () => {
  const { project, hosted, issue, pull } = await protectedBy({ mergeQueue: true, approvals: 1 })
  hosted.comment(pull, "/merge")
  await scanUntilIdle(project, issue)
  expect(hosted.pull(pull).isQueued).toBeUndefined()

  hosted.review(pull, "APPROVED")
  await scanUntilIdle(project, issue)
  expect(hosted.pull(pull).isQueued).toBe(true)
  expect(project.posts(pull).at(-1)).toContain("in the merge queue")

  hosted.dropFromQueue(pull, "failed_checks")
  await scanUntilIdle(project, issue)
  await scanUntilIdle(project, issue)
  expect(hosted.pull(pull).isQueued).toBe(false)
  expect(project.posts(pull).slice(2)).toEqual([expect.stringContaining("failed_checks")])

  hosted.comment(pull, "/merge")
  await scanUntilIdle(project, issue)
  expect(hosted.pull(pull).isQueued).toBe(true)
  hosted.mergePull(pull)
  await project.scan()
  expect(await project.reaches(issue, "closed")).toMatchObject({ pullRequestState: "merged" })
  expect(hosted.requests("PUT /merge")).toEqual([])
})

it.each([
  ["a stop", "blocked", "/stop"],
  ["feedback", "idle", "Rename it"],
  ["a label", "idle", undefined],
])("leaves the merge queue for %s", async (_, phase, comment) => {
  const { project, hosted, issue, pull } = await protectedBy({ mergeQueue: true })
  hosted.comment(pull, "/merge")
  await scanUntilIdle(project, issue)
  expect(hosted.pull(pull).isQueued).toBe(true)

  if (comment) hosted.comment(pull, comment)
  else hosted.label(pull, "Hold")
  await project.scan()
  await project.reaches(issue, phase)
  expect(hosted.pull(pull).isQueued).toBe(false)
  expect(project.posts(pull).join()).not.toContain("dropped")
})
