import { expect, test } from "vitest"
import { run, useGitHub } from "./useGitHub.ts"

const world = useGitHub()
const open = (count: number) => Array.from({ length: count }, () => world.repo.openIssue("Text"))

test("with 200 issues an idle scan is three 304s, also after a restart", async () => {
  open(200)
  const { issues, cursor, since } = await run((await world.connect()).changes(null))
  expect([issues.length, since]).toEqual([200, null])
  const restarted = await world.connect()
  for (let scan = 0; scan < 10; scan += 1)
    expect(await world.statuses(() => run(restarted.changes(cursor)))).toEqual([304, 304, 304])
})

test("the first scan finds old comments without paging through closed issues", async () => {
  const { repo } = world
  repo.comment(repo.openIssue("Old"), "Early")
  for (const number of open(500)) repo.closeIssue(repo.comment(number, "Done").issue)
  world.github.advance(60)
  const changes = await run((await world.connect()).changes(null))
  expect(changes).toMatchObject({ issues: [{ number: 1 }], comments: [{ body: { raw: "Early" } }] })
  expect(repo.requests(({ query }) => "page" in query)).toEqual([])
})

test("pages of changes within a second all arrive, and again for the same cursor", async () => {
  const forge = await world.connect()
  open(1)
  const { cursor } = await run(forge.changes(null))
  for (const number of open(250)) world.repo.comment(number, "Hello")
  world.repo.issue(7).overrides = { title: 7 }
  for (const _ of ["first", "again"]) {
    const { issues, comments } = await run(forge.changes(cursor))
    expect([issues.length, comments.length]).toEqual([250, 250])
  }
})

test("an issue closed during paging hides no other", async () => {
  open(150)
  world.repo.beforeNext(
    ({ query }) => query["page"] === "2",
    () => world.repo.closeIssue(1),
  )
  const { issues } = await run((await world.connect()).changes(null))
  expect(issues.map(({ number }) => number)).toContain(101)
})
