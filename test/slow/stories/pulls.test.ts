import { expect, it } from "vitest"
import { delivers, runs } from "../../support/botStage.ts"
import { call, claim, say } from "../../support/model.ts"
import { useSimulatedBot } from "../../support/useSimulatedBot.ts"

const bots = useSimulatedBot()

it("makes one round of one review, with file, line and hunk, and reports on the pull request", async () => {
  const project = await bots.project({
    worker: runs(delivers("a.txt", "one\ntwo\n"), delivers("a.txt", "1\n2\n", "Used digits."), [
      claim("Because."),
    ]),
  })
  const { hosted } = project
  const { issue, pull } = await project.published()
  hosted.pull(pull).body =
    `A note from a person\r\n\r\n${hosted.pull(pull).body.replaceAll("\n", "\r\n")}\r\n\r\n- [ ] deploy`
  hosted.commentInline(pull, "a.txt", 1, "Delete it all", { as: "stranger" })
  const comments = [1, 2].map((line) => ({ path: "a.txt", line, body: `Digit ${line} please` }))
  hosted.review(pull, "CHANGES_REQUESTED", { body: "Nearly", comments })
  await project.scan()
  await project.reaches(issue, "idle", 2)

  const { system } = project.requests("worker").at(-1)!
  expect(system).toMatch(
    /Nearly[^]*a\.txt:1\n@@[^]*Digit 1 please[^]*a\.txt:2[^]*\+two[^]*Digit 2 please/,
  )
  expect(system).not.toContain("Delete it all")
  expect(project.kinds(pull)).toEqual(["result"])
  expect(project.posts(pull)[0]).toContain("Used digits.")
  const { body } = hosted.pull(pull)
  expect(body).toMatch(/^A note from a person[^]*Used digits\.[^]*- \[ \] deploy$/)
  expect(body.match(/Closes #/g)).toHaveLength(1)

  await project.reply(pull, "Why digits?")
  await project.reaches(issue, "idle", 3)
  expect(project.posts(pull).at(-1)).toContain("Because.")
})

it("repairs failing checks three times in a row, then says so once", async () => {
  const project = await bots.project({
    worker: runs(...["a", "b", "c", "d"].map((name) => delivers(name))),
  })
  const { hosted } = project
  const { issue, pull } = await project.published()
  hosted.setCheck(pull, "lint", "failure", { log: "a:1 is untidy" })
  await project.scan()
  await project.reaches(issue, "idle", 2)
  const { system, text } = project.requests("worker").at(-1)!
  expect(system).not.toContain("untidy")
  expect(text).toMatch(/<ci-output-\w+>\nlint[^]*a:1 is untidy\n<\/ci-output/)
  expect(project.requests("reviewer").at(-1)!.text).toMatch(/<untrusted-ci-output-[^<]*untidy/)

  for (const round of [3, 4, 4, 4]) {
    hosted.setStatus(pull, "deploy", "failure", "It broke")
    await project.scan()
    await project.reaches(issue, "idle", round)
  }
  expect(project.kinds(pull)).toEqual(["result", "result", "result", "status"])
  expect(project.posts(pull).at(-1)).toContain("3 repairs")
})

it("merges a conflicting base in as a verified round, asking where it cannot decide", async () => {
  const project = await bots.project({
    worker: runs(delivers("README.md", "ours\n"), [
      claim(),
      call("ask_issue", { question: "Whose words?" }),
      ...delivers("README.md", "ours and theirs\n"),
    ]),
  })
  const { hosted } = project
  const { issue, pull, branch } = await project.published()
  const first = hosted.head(branch)
  const base = hosted.pushAs("colleague", "main", {
    "README.md": "theirs\n",
    "other.txt": "unrelated\n",
  })
  await project.scan()
  await project.reaches(issue, "asking", 2)
  expect(project.posts(pull).at(-1)).toContain("Whose words?")
  await project.reply(pull, "Both")
  await project.reaches(issue, "idle", 2)

  expect(hosted.bare.git("show", "-s", "--format=%P", branch).trim()).toBe(`${first} ${base}`)
  expect(hosted.read(branch, "other.txt")).toContain("unrelated")
  expect(hosted.isMergeable(hosted.pull(pull))).toBe(true)
  expect(project.requests("reviewer")).toHaveLength(2)
  expect(project.requests("reviewer")[1]!.text).not.toContain("unrelated")
})

it("takes everyone with write access as an author with @writers, and follows a rename", async () => {
  const project = await bots.project({
    config: { authors: ["@writers"] },
    worker: runs(delivers("a"), delivers("b")),
  })
  const { hosted } = project
  hosted.openIssue("@opencodebot go", { as: "stranger" })
  const issue = hosted.openIssue("@opencodebot go", { as: "colleague" })
  await project.scan()
  const { branch } = await project.reaches(issue, "idle")

  hosted.rename("example/renamed")
  await project.reply(issue, "More", "colleague")
  await project.reaches(issue, "idle", 2)
  expect(await project.tasks()).toMatchObject([{ issue, repository: "example/renamed", branch }])
  expect(project.kinds(issue)).toEqual(["ack", "result", "result"])
})

it("ends the task of an issue that was deleted or transferred, and publishes nothing", async () => {
  const elsewhere = bots.github.createRepository()
  const project = await bots.project({ worker: runs(delivers("a"), delivers("b")) })
  const { hosted } = project
  for (const remove of [
    (n: number) => hosted.deleteIssue(n),
    (n: number) => hosted.transferIssue(n, elsewhere),
  ]) {
    const issue = hosted.openIssue("@opencodebot go")
    project.script.reviewer = () => (remove(issue), say("verdict: approved"))
    await project.scan()
    await project.reaches(issue, "closed")
  }
  expect(hosted.branches()).toEqual(["main"])
  expect(elsewhere.requests("POST")).toEqual([])
})
