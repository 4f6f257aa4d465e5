import { Effect } from "effect"
import { expect, it, onTestFinished } from "vitest"
import { GitHub } from "../../../src/services/GitHub.ts"
import { memoryGitHub } from "../../../src/testing/index.ts"
import { askFirst, BotStage, delivers, proceed, runs } from "../../support/botStage.ts"
import { steps } from "../../support/model.ts"
import { SimulatedStage } from "../../support/simulatedStage.ts"

const run = Effect.runPromise

it("takes an issue through a question to its merge, with GitHub in memory", async () => {
  const github = memoryGitHub((branch) => project.hosted.head(branch))
  const bots = await new BotStage(new SimulatedStage({ github: github.layer })).start()
  onTestFinished(() => bots.dispose())
  // The stand-in only holds the git remote here.
  const project = await bots.project({
    triage: steps(askFirst("Which file?"), proceed()),
    worker: runs(delivers("a.txt")),
  })

  const issue = await run(github.openIssue("@opencodebot write a file"))
  await project.scan()
  await project.reaches(issue, "asking")
  expect(await run(github.comments(issue))).toEqual([expect.stringContaining("Which file?")])

  await run(github.comment(issue, "a.txt"))
  await project.scan()
  const { pullRequest, branch } = await project.reaches(issue, "idle")
  const head = project.hosted.head(branch)
  expect(await run(github.pullRequests)).toMatchObject([{ state: "open", base: "main", head }])

  await run(github.comment(pullRequest!, "/merge"))
  await project.scan()
  expect(await project.reaches(issue, "closed")).toMatchObject({ pullRequestState: "merged" })
  expect(await run(github.pullRequests)).toMatchObject([{ state: "merged" }])
  expect(bots.github.log).toEqual([])
})

it("refuses a thread that is not there, and a merge of another head, as GitHub does", async () => {
  const { layer } = memoryGitHub(() => "newer")
  const connected = GitHub.use(({ connect }) => connect("owner/name"))
  const repository = await run(Effect.provide(connected, layer))
  expect(await run(Effect.flip(repository.comment(1, "Hello")))).toMatchObject({ reason: "gone" })

  const draft = { branch: "work", base: "main", title: "Work", body: "" }
  const { number } = await run(repository.createPullRequest(draft))
  const refusal = await run(Effect.flip(repository.merge(number, "older", "squash")))
  expect(refusal).toMatchObject({ reason: "conflict" })
})
