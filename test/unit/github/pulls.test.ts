import { beforeEach, expect, test } from "vitest"
import type { Connection } from "../../../src/services/GitHub.ts"
import { failure, run, useGitHub } from "./useGitHub.ts"

const world = useGitHub()
const draft = { branch: "fix/a#b", base: "main", title: "Fix it", body: "Closes #1" }
let forge: Connection
let head: string

beforeEach(async () => {
  world.repo.openIssue("It is broken.")
  head = world.repo.pushAs("steward-bot", draft.branch, { "a.txt": "one\ntwo\nthree\n" })
  forge = await world.connect()
})

test("a pull request is found by its branch, and its head follows pushes", async () => {
  expect(await run(forge.findPullRequest(draft.branch))).toBeUndefined()
  const pull = await run(forge.createPullRequest(draft))
  expect(pull).toMatchObject({ number: 2, state: "open", head, base: "main", mergeable: null })
  // The list of pull requests has no `mergeable_state`.
  expect(await run(forge.findPullRequest(draft.branch))).toEqual({ ...pull, mergeState: undefined })
  expect(await run(forge.findPullRequest("other"))).toBeUndefined()

  const pushed = world.repo.pushAs("colleague", draft.branch, { "b.txt": "b" })
  expect(await run(forge.pullRequest(2))).toMatchObject({ head: pushed, mergeable: true })
  world.repo.closePull(2)
  expect(await run(forge.pullRequest(2))).toMatchObject({ state: "closed" })
  expect(await run(forge.findPullRequest(draft.branch))).toBeUndefined()
})

test("creating again after a lost reply gives the pull request that exists", async () => {
  world.repo.loseNextReply("POST /pulls")
  expect(await failure(forge.createPullRequest(draft))).toMatchObject({ reason: "passing" })
  expect(await run(forge.createPullRequest(draft))).toMatchObject({ number: 2 })
  expect(world.repo.pulls()).toHaveLength(1)
})

test("any other fault in a new pull request is refused with its cause", async () => {
  const error = await failure(forge.createPullRequest({ ...draft, body: "x".repeat(65_537) }))
  expect(error).toMatchObject({ reason: "refused", message: expect.stringContaining("too long") })
})

test("a body saved again with CRLF is read with LF", async () => {
  await run(forge.createPullRequest(draft))
  await run(forge.setPullRequestBody(2, "one\r\n\r\ntwo {x} :y"))
  expect((await run(forge.pullRequest(2))).body).toBe("one\n\ntwo {x} :y")
})

test.each(["merge", "squash", "rebase"] as const)(
  "a %s lands and closes the issue",
  async (how) => {
    await run(forge.createPullRequest(draft))
    world.repo.pushAs("maintainer", "main", { "other.txt": "other" })
    await run(forge.merge(2, head, how))
    expect(world.repo.read("main", "a.txt") + world.repo.read("main", "other.txt")).toBe(
      "one\ntwo\nthree\nother",
    )
    expect(world.repo.pull(2).merged?.method).toBe(how)
    expect(await run(forge.pullRequest(2))).toMatchObject({ state: "merged" })
    expect(await run(forge.issue(1))).toMatchObject({ isOpen: false })
  },
)

test("a merge into another base leaves the issue to be closed", async () => {
  world.repo.pushAs("maintainer", "release", {})
  await run(forge.createPullRequest({ ...draft, base: "release" }))
  await run(forge.merge(2, head, "squash"))
  expect(world.repo.issue(1).state).toBe("open")
  await run(forge.closeIssue(1))
  expect(world.repo.issue(1).state).toBe("closed")
})

test("a moved head or a conflicting base is a conflict, and is tried once", async () => {
  await run(forge.createPullRequest(draft))
  const pushed = world.repo.pushAs("colleague", draft.branch, { "b.txt": "b" })
  expect(await failure(forge.merge(2, head, "squash"))).toMatchObject({ reason: "conflict" })
  world.repo.pushAs("maintainer", "main", { "a.txt": "different\n" })
  expect(await run(forge.pullRequest(2))).toMatchObject({ mergeable: false })
  expect(await failure(forge.merge(2, pushed, "squash"))).toMatchObject({ reason: "conflict" })
  expect(world.repo.requests("PUT").map(({ status }) => status)).toEqual([409, 405])
})

test("submitted reviews and their inline comments are read", async () => {
  await run(forge.createPullRequest(draft))
  const comments = [{ path: "a.txt", line: 2, body: "Not this." }]
  const review = world.repo.review(2, "CHANGES_REQUESTED", { body: "Nearly.", comments })
  world.repo.review(2, "PENDING", { as: "steward-bot" })
  world.repo.dismissReview(world.repo.review(2, "APPROVED"))
  world.repo.review(2, "APPROVED", { as: "colleague" })

  expect(await run(forge.reviews(2))).toMatchObject([
    { id: review.id, state: "changes-requested", commit: head, body: { prose: "Nearly." } },
    { state: "dismissed" },
    { state: "approved", author: { login: "colleague" } },
  ])
  expect(await run(forge.inlineComments(2))).toMatchObject([
    { reviewID: review.id, path: "a.txt", line: 2, hunk: "@@ -0,0 +1,3 @@\n+one\n+two" },
  ])
})

test("watching an idle pull request is four requests, all 304", async () => {
  await run(forge.createPullRequest(draft))
  const annotations = [{ path: "a.txt", line: 1, message: "wrong" }]
  world.repo.setCheck(2, "test", "failure", { annotations })
  const watch = () =>
    Promise.all([run(forge.pullRequest(2)), run(forge.reviews(2)), run(forge.checks(head))])
  await watch()
  expect(await world.statuses(watch)).toEqual([304, 304, 304, 304])
})
