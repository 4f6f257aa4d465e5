import { expect, test } from "vitest"
import { run, useGitHub } from "./useGitHub.ts"

const world = useGitHub()

test("only checks that are present, readable and passed are green", async () => {
  const { repo } = world
  const [forge, head] = [await world.connect(), repo.head()]
  const state = async () => (await run(forge.checks(head))).state
  expect(await state()).toBe("none")
  repo.setStatus(head, "deploy", "pending")
  expect(await state()).toBe("pending")
  repo.setStatus(head, "deploy", "success")
  expect(await state()).toBe("green")
  repo.failNext("/check-runs", { status: 403 })
  expect(await state()).toBe("unknown")
  const annotations = [{ path: "a.ts", line: 3, message: "wrong" }]
  repo.setCheck(head, "test", "failure", { title: "Red", text: "x".repeat(60_000), annotations })
  expect(await run(forge.checks(head))).toMatchObject({
    state: "failing",
    failures: [{ name: "test", output: expect.stringMatching(/^Red[^]{1,3000}a.ts:3: wrong$/) }],
  })
})

const passing = Array.from({ length: 3000 }, (_, at) => `ok ${at}`)
const JOB_LOG = [
  "##[group]Run npm ci",
  "##[endgroup]",
  "added 300 packages",
  "##[group]Run npm test",
  "shell: /usr/bin/bash -e {0}",
  "##[endgroup]",
  ...passing,
  "\u001B[31mnot ok adds two numbers\u001B[0m",
  "  expected 4, got 5",
  ...passing,
  "##[error]Process completed with exit code 1.",
  "Post job cleanup.",
]
  .map((line) => `2026-01-02T03:04:05.6789012Z ${line}\r\n`)
  .join("")

test("a failed Actions job gives the telling part of its log, fetched once with no credential", async () => {
  const { repo, github } = world
  const [forge, head] = [await world.connect(), repo.head()]
  repo.setCheck(head, "test", "failure", { log: JOB_LOG })
  const checks = await run(forge.checks(head))
  const { output } = checks.failures[0]!
  expect(output).toMatch(/\nnot ok adds two numbers\n {2}expected 4, got 5\n[^]*exit code 1\.$/)
  expect(output).not.toMatch(/2026-|packages|bash|cleanup/)
  expect(output.length).toBeLessThan(6100)

  expect(await world.statuses(() => run(forge.checks(head)))).toEqual([304, 304])
  expect(await run(forge.checks(head))).toEqual(checks)
  expect(github.attachments.downloads.map(({ headers }) => headers.authorization)).toEqual([
    undefined,
  ])
})

test.each([403, 410, 500])("a job whose log answers %i is still a failure", async (status) => {
  const { repo } = world
  repo.setCheck(repo.head(), "test", "failure", { log: JOB_LOG })
  repo.failNext("/logs", { status })
  expect(await run((await world.connect()).checks(repo.head()))).toMatchObject({
    state: "failing",
    failures: [{ name: "test", output: "failure" }],
  })
})

test("only writers can write", async () => {
  const forge = await world.connect()
  const answers = ["Colleague", "stranger", "nobody"].map((login) => run(forge.canWrite(login)))
  expect(await Promise.all(answers)).toEqual([true, false, false])
})

test("an attachment's signed address works with no credential", async () => {
  const url = world.github.attachments.upload(Buffer.from("picture"))
  world.repo.comment(world.repo.openIssue("Text"), `![shot](${url})`)
  const signed = await run((await world.connect()).signedUrl(1, url))
  expect(await (await fetch(signed)).text()).toBe("picture")
})
