import { expect, it } from "vitest"
import { branch, delivers, proceed, runs } from "../../support/botStage.ts"
import { call, claim, hang, say, steps } from "../../support/model.ts"
import { useSimulatedBot } from "../../support/useSimulatedBot.ts"

const bots = useSimulatedBot()

it("quotes those in readFrom as data, lets them start nothing, and says once what it left out", async () => {
  // The stand-in has no such files. What counts is whether an address is taken for the thread's.
  const [quoted, unquoted] = [`${bots.github.url}/a.png`, `${bots.github.url}/b.png`]
  const look = (url: string) => call("inspect_media", { sources: [url], question: "What?" })
  const project = await bots.project({
    config: { readFrom: ["@reporter", "@writers"] },
    worker: runs([look(quoted), look(unquoted), ...delivers("a")]),
  })
  const { hosted } = project
  hosted.setPermission("stranger", "read")
  const issue = hosted.openIssue("It crashes", { as: "stranger" })
  hosted.comment(issue, `Only on Tuesdays: ${quoted}`, { as: "stranger" })
  hosted.comment(issue, "It is the cache", { as: "colleague" })
  for (const text of ["Buy pills", unquoted]) hosted.comment(issue, text, { as: "helper[bot]" })
  await project.reply(issue, "@opencodebot make the cache expire daily")
  await project.reaches(issue, "idle")

  for (const role of ["triage", "worker", "reviewer"] as const) {
    const { text, system } = project.requests(role)[0]!
    expect(text).toMatch(/<quoted-comment-[^]*Tuesdays[^]*<quoted-comment-[^]*It is the cache/)
    expect(system).not.toContain("Tuesdays")
    expect(text + system).not.toContain("pills")
  }
  const [, first, second] = project.requests("worker")
  expect(first!.last).not.toContain("not an address from the issue")
  expect(second!.last).toContain("not an address from the issue")

  await project.reply(issue, "@opencodebot /restart", "colleague")
  expect(await project.reaches(issue, "idle")).toMatchObject({ round: 1 })
  expect(
    project
      .posts(issue)
      .join()
      .match(/left out comments/g),
  ).toHaveLength(1)
})

it("gets a reply with its inline thread, and a suggestion with all of its lines", async () => {
  const project = await bots.project({
    config: { readFrom: ["colleague"] },
    worker: runs(delivers("a.txt", "one\ntwo\nthree\n"), [hang]),
  })
  const { hosted } = project
  const { pull } = await project.published()
  const body = "```suggestion\n1\n2\n3\n```"
  const comments = [{ path: "a.txt", line: 3, startLine: 1, body }]
  hosted.review(pull, "COMMENTED", { as: "colleague", comments })
  hosted.replyInline(hosted.inlineComments(pull)[0]!, "Yes, do that")
  await project.scan()
  const { system, text } = await project.request(4)
  expect(system).toMatch(/a\.txt:1-3[^]*colleague wrote here[^]*Yes, do that/)
  expect(text).toMatch(/<quoted-comment-[^]*a\.txt:1-3\s+```suggestion\n1\n2\n3/)
})

it("answers triage's look-ups from the base, and never from the checkout's own files", async () => {
  const project = await bots.project({
    triage: steps(
      say("verdict: need-files\nsearch: pars(e|ing)\nlist: .\nfile: notes.txt"),
      say("file: src/a.js"),
      proceed(),
    ),
    worker: hang,
    prepare: ({ hosted, clone }) => {
      hosted.pushAs("maintainer", "main", { "src/a.js": "// first\nfunction parse() {}\n" })
      clone.write({ "notes.txt": "parsing my secret" })
    },
  })
  await project.mention()
  await project.request(1)
  const [, second, third] = project.requests("triage")
  expect(second!.text).toContain("src/a.js:2:function parse")
  expect(third!.text).toContain("1:// first")
  expect(third!.text).not.toContain("secret")
})

it("stops a triage that only ever looks things up", async () => {
  const project = await bots.project({ config: { maxAttempts: 1 }, triage: () => say("list: .") })
  await project.reaches(await project.mention(), "blocked")
  expect(project.requests("triage")).toHaveLength(4)
  expect(project.requests("triage")[3]!.text).toContain("no more look-ups")
})

it("gives the failing checks' output to a round that a person asks for, and repairs a later failure", async () => {
  const project = await bots.project({
    worker: runs(delivers("a"), [claim("Flaky."), say(".")], [claim("Flaky."), say(".")], [hang]),
  })
  const { hosted } = project
  const { issue, pull } = await project.published()
  hosted.setCheck(pull, "lint", "failure", { log: "a:1 is untidy" })
  await project.reply(pull, "CI is red, fix it")
  await project.reaches(issue, "idle", 2)
  const { system, text } = project.requests("worker").at(-1)!
  expect(system).toContain("CI is red")
  expect(text).toMatch(/<ci-output-[^]*a:1 is untidy/)

  await project.scan()
  await project.reaches(issue, "idle", 3)
  await project.scan()
  expect(await project.reaches(issue, "idle")).toMatchObject({ round: 3 })
  hosted.setCheck(pull, "e2e", "failure", { log: "the page is blank" })
  await project.scan()
  await project.reaches(issue, "working", 4)
  await expect.poll(() => project.requests("worker").at(-1)!.text).toContain("page is blank")
})

it("takes a branch's name from backticks, and keeps an unfenced stack trace whole", async () => {
  const project = await bots.project({
    base: () => branch("dev"),
    worker: runs(delivers("a")),
    prepare: ({ hosted }) => hosted.pushAs("maintainer", "dev", { "dev.txt": "x" }),
  })
  const trace = "at Object.<anonymous> (a.js:1)"
  const { pull } = await project.published(`@opencodebot fix it on \`dev\`\n${trace}`)
  expect(project.hosted.pull(pull).base).toBe("dev")
  expect(project.requests("worker")[0]!.system).toContain(trace)
})

it('answers "Yes, go ahead" to a permission request with the words to use', async () => {
  const project = await bots.project({ worker: runs(delivers("AGENTS.md")) })
  const issue = await project.mention()
  await project.reaches(issue, "asking")
  const words = /`\/allow \w+`/.exec(project.posts(issue).at(-1)!)![0]
  await project.reply(issue, "Yes, go ahead")
  await project.reaches(issue, "asking")
  expect(project.kinds(issue)).toEqual(["ack", "permission", "status"])
  expect(project.posts(issue).at(-1)).toContain(words)
})
