import { expect, test, vi } from "vitest"
import { failure, freshService, run, useGitHub } from "./useGitHub.ts"

const world = useGitHub()

test.each([100, 120])("a comment whose reply was lost is found after %i others", async (count) => {
  const { repo } = world
  repo.openIssue("Text")
  for (let made = 0; made < count; made += 1) repo.comment(1, "Earlier")
  const forge = await world.connect()
  await run(forge.comments(1))
  repo.loseNextReply("POST /comments")
  expect(await failure(forge.comment(1, "Mine"))).toMatchObject({ reason: "passing" })
  expect((await run(forge.comments(1))).slice(count)).toMatchObject([{ body: { raw: "Mine" } }])
})

test("a cut-off list is a passing error", async () => {
  world.repo.cutNextReply("GET /issues")
  expect(await failure((await world.connect()).changes(null))).toMatchObject({ reason: "passing" })
})

test.each(["primary", "secondary"])("no request is made during a %s rate limit", async (kind) => {
  const service = await freshService()
  const forge = await run(service.connect(world.repo.fullName))
  if (kind === "primary") world.github.quota.set("steward-bot", 0, 600)
  else world.repo.limitNext("", 600)
  const { retryAt } = await failure(forge.changes(null))
  expect(retryAt).toBeGreaterThan(Date.now() + 500_000)
  const before = world.github.log.length
  expect(await failure(forge.comment(1, "Hi"))).toMatchObject({ reason: "limited", retryAt })
  expect(await failure(service.connect(world.repo.fullName))).toMatchObject({ reason: "limited" })
  expect(world.github.log).toHaveLength(before)
})

test.each([301, 307] as const)("a write answered with %i follows a rename only", async (status) => {
  const { github, repo } = world
  github.movedWriteStatus = status
  const [forge, other] = [await world.connect(), github.createRepository()]
  repo.openIssue("Stays")
  repo.transferIssue(repo.openIssue("Moves"), other)
  repo.deleteIssue(repo.openIssue("Goes"))
  repo.rename("example/renamed")
  await run(forge.comment(1, "Hi"))
  for (const number of [2, 3])
    expect(await failure(forge.comment(number, "Hi"))).toMatchObject({ reason: "gone" })
  expect([repo.comments().length, other.comments().length]).toEqual([1, 0])
})

test("an error never holds the token", async () => {
  world.github.failNext("", { message: `Echo ${world.github.user("steward-bot").token}` })
  await expect(world.connect()).rejects.toThrow(/Echo \[token\]$/)
})

test("with no token the error says what to do", async () => {
  vi.stubEnv("GITHUB_TOKEN", "")
  vi.stubEnv("PATH", world.github.directory)
  await expect(world.connect()).rejects.toThrow("gh auth login --hostname 127.0.0.1")
})
