import { existsSync, writeFileSync } from "node:fs"
import { join } from "node:path"
import { expect, it } from "vitest"
import { type BotProject, delivers, runs } from "../../support/botStage.ts"
import { claim, held } from "../../support/model.ts"
import { useSimulatedBot } from "../../support/useSimulatedBot.ts"

const bots = useSimulatedBot()

function approveWithGreenChecks({ hosted }: BotProject, pull: number) {
  hosted.setCheck(pull, "ci", "success")
  hosted.review(pull, "APPROVED")
}

it("acknowledges a lone inline comment before any work, and merges nothing while feedback waits", async () => {
  const first = held(claim("It is a placeholder."))
  const project = await bots.project({
    worker: runs(delivers("a.txt"), [first], delivers("a.txt", "changed\n")),
  })
  const { hosted } = project
  const { issue, pull } = await project.published()
  hosted.commentInline(pull, "a.txt", 1, "Why this word?")
  await project.scan()
  await project.reaches(issue, "working", 2)
  expect(hosted.reactions(hosted.inlineComments(pull)[0]!)).toMatchObject([{ content: "eyes" }])
  expect(project.posts(issue)[0]).toContain("Round 2. I am working on your feedback.")

  approveWithGreenChecks(project, pull)
  await project.reply(pull, "Change it after all")
  first.release()
  await project.reaches(issue, "idle", 3)
  hosted.setCheck(pull, "ci", "success")
  await project.scan()

  expect(project.requests("worker").at(-1)!.system).toContain("Change it after all")
  expect(await project.tasks()).toMatchObject([{ phase: "idle", pullRequestState: "open" }])
  expect(hosted.requests("PUT /merge")).toEqual([])
})

it("merges no commit that arrives after the approval, and repairs no head but its own", async () => {
  const project = await bots.project({ worker: runs(delivers("a.txt")) })
  const { hosted } = project
  const { issue, pull, branch } = await project.published()
  approveWithGreenChecks(project, pull)
  hosted.beforeNext("PUT /merge", () => hosted.pushAs("colleague", branch, { "late.txt": "x" }))
  await project.scan()
  await project.reaches(issue, "idle", 1)
  expect(hosted.requests("PUT /merge")).toMatchObject([{ status: 409 }])

  hosted.setCheck(pull, "ci", "failure")
  await project.scan()
  await project.reaches(issue, "idle", 1)
  expect(hosted.pull(pull).state).toBe("open")
  expect(project.posts(pull)).toEqual([])
})

it("merges past no stop that was written after the last scan", async () => {
  const project = await bots.project({ worker: runs(delivers("a.txt")) })
  const { hosted } = project
  const { issue, pull } = await project.published()
  approveWithGreenChecks(project, pull)
  // A scan reads the reviews after the comments.
  hosted.beforeNext("GET /reviews", () => hosted.comment(pull, "/stop"))
  await project.scan()
  await project.reaches(issue, "blocked")
  expect(hosted.requests("PUT /merge")).toEqual([])
})

it("says once why a merge was refused, and tries again only at a new merge phrase", async () => {
  const project = await bots.project({ worker: runs(delivers("a.txt")) })
  const { hosted } = project
  const { issue, pull } = await project.published()
  approveWithGreenChecks(project, pull)
  hosted.failNext("PUT /merge", { status: 405, message: "Changes must go through the queue" })
  for (let scans = 0; scans < 3; scans++) {
    await project.scan()
    await project.reaches(issue, "idle")
  }
  expect(project.posts(pull)).toEqual([expect.stringContaining("through the queue")])
  expect(hosted.requests("PUT /merge")).toHaveLength(1)

  await project.reply(pull, "/merge")
  expect(await project.reaches(issue, "closed")).toMatchObject({ pullRequestState: "merged" })
})

it("keeps a worktree that holds a person's file after the merge", async () => {
  const project = await bots.project({ worker: runs(delivers("a.txt")) })
  const { issue, pull } = await project.published()
  const notes = join(project.worktree(issue), "notes.txt")
  writeFileSync(notes, "mine\n")
  project.hosted.mergePull(pull)
  await project.scan()
  expect(await project.reaches(issue, "closed")).toMatchObject({ pullRequestState: "merged" })
  expect(existsSync(notes)).toBe(true)
})

it("takes up a pull request that was closed and opened again, in a new worktree", async () => {
  const project = await bots.project({ worker: runs(delivers("a.txt"), delivers("b.txt")) })
  const { hosted } = project
  const { issue, pull, branch } = await project.published()
  hosted.closePull(pull)
  await project.scan()
  await project.reaches(issue, "closed")
  expect(existsSync(project.worktree(issue))).toBe(false)

  hosted.reopenIssue(pull)
  await project.reply(pull, "Add b.txt")
  await project.reaches(issue, "idle", 2)
  expect(hosted.bare.git("diff", "--name-only", "main", branch).trim()).toBe("a.txt\nb.txt")
  expect(hosted.pulls()).toHaveLength(1)
})
