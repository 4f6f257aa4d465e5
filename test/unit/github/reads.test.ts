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
  expect(await run(forge.checks(head))).toEqual({
    state: "failing",
    failures: [{ name: "test", output: expect.stringMatching(/^Red[^]{1,3000}a.ts:3: wrong$/) }],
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
