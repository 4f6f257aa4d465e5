import { expect, it } from "vitest"
import { type BotProject, delivers, intent, runs } from "../../support/botStage.ts"
import { call, claim, hang, say, steps, write } from "../../support/model.ts"
import { useSimulatedBot } from "../../support/useSimulatedBot.ts"

const bots = useSimulatedBot()

const words = (title: string, description: string, retitle = false) =>
  say(JSON.stringify({ title, description, retitle }))
const show = ({ hosted }: BotProject, format: string, branch: string) =>
  hosted.bare.git("show", "-s", `--format=${format}`, branch).trim()
const tokensIn = (body: string) => Number(/Whole cost: ([\d,]+)/.exec(body)![1]!.replace(",", ""))
const askOnIssue = call("ask_issue", { question: "What now?" })

it("describes the change as it now stands, in the template, and keeps a person's edits", async () => {
  const met = (what: string) => say(`verdict: approved\nreason: Yes.\nmet: ${what} -- a.txt:1`)
  const project = await bots.project({
    repository: { files: { ".github/PULL_REQUEST_TEMPLATE.md": "## Motive\n" } },
    config: { baseBranch: "dev" },
    prepare: ({ hosted }) => hosted.pushAs("maintainer", "dev", { "dev.txt": "x" }),
    worker: runs(
      delivers("a.txt", "hi\n"),
      delivers("a.txt", "hej\n", "Swedish now.\nSubject: Greet in Swedish, @anna"),
      [claim("Retitled."), say("Done.")],
    ),
    reviewer: steps(met("greets"), met("in Swedish"), met("retitled")),
    title: steps(
      words("Greet", "## Motive\n\nSays hi."),
      words("Greet again", "## Motive\n\nSays hej."),
      words("feat: greet", "## Motive\n\nSays hej.", true),
    ),
  })
  const { hosted } = project
  const { issue, pull, branch } = await project.published()
  const shown = hosted.pull(pull)
  expect(project.requests("title")[0]!.text).toMatch(/<template-\w+>\n## Motive/)
  expect(show(project, "%s", branch)).toBe("Greet")
  const firstCost = tokensIn(shown.body)
  Object.assign(shown, { title: "Mine", body: shown.body.replace("Closes #1", "Part of #1") })

  await project.reply(pull, "In Swedish")
  await project.reaches(issue, "idle", 2)
  expect(show(project, "%s", branch)).toBe("Greet in Swedish, anna")
  expect(shown.title).toBe("Mine")
  expect(shown.body).toMatch(
    /Says hej[^]*<details>[^]*\| greets \|[^]*\| in Swedish \|[^]*<\/details>\s+Part of #1/,
  )
  expect(shown.body).not.toMatch(/Says hi|Closes/)
  expect(tokensIn(shown.body)).toBeGreaterThan(firstCost)

  await project.reply(pull, "Use a conventional title")
  await project.reaches(issue, "idle", 3)
  expect(shown.title).toBe("feat: greet")
  hosted.mergePull(pull)
  await project.scan()
  await project.reaches(issue, "closed")
  expect(hosted.issue(issue).state).toBe("open")
})

it("reacts, edits one status comment, and asks and answers in the inline threads", async () => {
  const project = await bots.project({ worker: runs(delivers("a.txt", "one\ntwo\n")) })
  const { hosted } = project
  const { issue, pull } = await project.published()
  const comments = [1, 2].map((line) => ({ path: "a.txt", line, body: `Why ${line}?` }))
  hosted.review(pull, "COMMENTED", { comments })
  const [one, two] = hosted.inlineComments(pull)
  const repliesTo = ({ id }: { id: number }) =>
    hosted
      .inlineComments(pull)
      .flatMap((reply) =>
        reply.inReplyTo === id && reply.author === "steward-bot" ? [reply.body] : [],
      )
  project.script.worker = runs(
    [
      claim(`Both stay.\nThread ${one!.id}: It is first.\nThread ${two!.id}: It is second.`),
      say("."),
    ],
    [askOnIssue, ...delivers("a.txt", "1\ntwo\n", "Used a digit.")],
  )
  await project.scan()
  await project.reaches(issue, "idle", 2)
  expect(repliesTo(one!)).toEqual([expect.stringContaining("It is first.")])
  expect(repliesTo(two!)).toEqual([expect.stringContaining("It is second.")])
  expect(hosted.reactions(one!)).toMatchObject([{ content: "eyes" }])

  hosted.replyInline(one!, "Change it")
  await project.scan()
  await project.reaches(issue, "asking", 3)
  expect(repliesTo(one!).at(-1)).toContain("What now?")
  hosted.replyInline(one!, "A digit")
  await project.scan()
  await project.reaches(issue, "idle", 3)
  expect(repliesTo(one!).at(-1)).toContain("Used a digit.")
  expect([project.kinds(issue), project.kinds(pull)]).toEqual([
    ["ack", "result"],
    ["result", "result"],
  ])
  expect(project.posts(issue)[0]).toContain("Round 3 is done")
})

it("says that a check is red on the base, publishes a draft, and merges it only once it is finished", async () => {
  const workflow = ".github/workflows/ci.yml"
  let statusAtFirst = ""
  const project = await bots.project({
    config: { check: ["sh", "-c", "test -f b.txt || ! echo b is missing"] },
    worker: runs(
      [
        () => ((statusAtFirst = project.posts(1)[0]!), write("a.txt", "half\n")),
        write(workflow, "on: push\n"),
        askOnIssue,
      ],
      delivers("b.txt"),
    ),
  })
  const { hosted } = project
  const allow = async () => {
    expect((await project.reaches(1, "asking")).question).toContain(workflow)
    const asked = hosted.comments().findLast(({ body }) => body.includes("/allow"))!
    await project.reply(asked.issue, /\/allow \w+/.exec(asked.body)![0])
  }
  const issue = await project.mention()
  await project.reaches(issue, "asking")
  expect(statusAtFirst).toMatch(/already fails on `main`[^]*b is missing/)

  await project.reply(issue, "/draft")
  await expect.poll(() => project.kinds(issue)).toContain("permission")
  expect(hosted.branches()).toEqual(["main"])
  await allow()
  const { pullRequest, branch } = await project.reaches(issue, "idle")
  const pull = hosted.pull(pullRequest!)
  expect(pull).toMatchObject({
    isDraft: true,
    body: expect.stringMatching(/Unverified[^]*b is missing/),
  })
  expect(hosted.read(branch, "a.txt")).toContain("half")
  expect(project.requests("reviewer")).toEqual([])

  pull.isDraft = false
  hosted.setCheck(pull.number, "ci", "success")
  hosted.review(pull.number, "APPROVED")
  await project.reply(pull.number, "/merge")
  await project.reaches(issue, "idle")
  expect(project.posts(pull.number).at(-1)).toContain("not verified")

  await project.reply(issue, "/retry")
  await allow()
  await project.reaches(issue, "idle", 2)
  expect(project.requests("reviewer")[0]!.text).toContain("added a.txt")
  expect(pull.body).not.toContain("Unverified")
  hosted.setCheck(pull.number, "ci", "success")
  await project.reply(pull.number, "/merge")
  expect(await project.reaches(issue, "closed")).toMatchObject({ pullRequestState: "merged" })
})

it("turns its open pull request into a draft, and repairs nothing there", async () => {
  const project = await bots.project({ worker: runs(delivers("a"), [write("b", "half"), hang]) })
  const { hosted } = project
  const { issue, pull } = await project.published()
  await project.reply(pull, "/draft")
  await project.reply(pull, "Add b")
  await project.request(5)
  expect(project.posts(pull)).toEqual([expect.stringContaining("no unfinished work")])
  await project.reply(pull, "/draft")
  await project.reaches(issue, "idle", 2)
  expect(hosted.pull(pull).isDraft).toBe(true)
  hosted.setCheck(pull, "ci", "failure")
  await project.scan()
  expect(await project.reaches(issue, "idle")).toMatchObject({ round: 2 })
})

it("merges the base as a real merge, at /update or when asked, and not twice", async () => {
  const merged = [claim("Merged."), say("Done.")]
  const project = await bots.project({
    worker: runs(delivers("a"), merged, merged),
    intent: () => intent("work", true),
  })
  const { hosted } = project
  const { issue, pull, branch } = await project.published()
  for (const [at, comment] of ["/update", "Please catch up"].entries()) {
    const parents = [hosted.head(branch), hosted.pushAs("colleague", "main", { [`m${at}`]: "x" })]
    await project.reply(pull, comment)
    await project.reaches(issue, "idle", at + 2)
    expect(show(project, "%P %s", branch)).toBe(`${parents.join(" ")} Merge main`)
    expect(hosted.bare.git("diff", "--name-only", `main...${branch}`).trim()).toBe("a")
  }
  await project.reply(pull, "/update")
  await project.reaches(issue, "idle", 4)
  expect(project.posts(pull).at(-1)).toContain("all of its base already")
  expect(project.requests("reviewer")).toHaveLength(3)
})

it("opens pull requests as configured, and tells of a reviewer that GitHub refuses", async () => {
  const pullRequest = { draft: true, labels: ["bot"], reviewers: ["colleague"], signOff: true }
  const project = await bots.project({
    config: { pullRequest, branchPrefix: "bots/steward-" },
    worker: runs(delivers("a"), delivers("b")),
  })
  const { pull, branch } = await project.published()
  expect(branch).toMatch(/^bots\/steward-issue-1-/)
  expect(project.hosted.pull(pull)).toMatchObject({
    isDraft: true,
    labels: ["bot"],
    reviewers: ["colleague"],
  })
  expect(show(project, "%B", branch)).toContain(
    `Signed-off-by: ${show(project, "%an <%ae>", branch)}`,
  )

  project.hosted.failNext("POST /requested_reviewers", { status: 422, message: "No such person" })
  const { issue } = await project.published()
  expect(project.posts(issue)[0]).toMatch(/pullRequest\.reviewers.*No such person/)
})
