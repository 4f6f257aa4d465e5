import { join } from "node:path"
import { expect, it } from "vitest"
import { BotStage, delivers, runs } from "../../support/botStage.ts"
import { startTls } from "../../support/github/tls.ts"
import { call, claim, say } from "../../support/model.ts"

const PLUGIN = join(import.meta.dirname, "../../support/plugins/loopbackMedia")
const INTRANET = "https://intranet.test/shot.png"
const DOT = Buffer.from("R0lGODlhAQABAIAAAP8AAP///yH5BAAAAAAALAAAAAABAAEAAAICRAEAOw==", "base64")

const look = (source: string) =>
  call("inspect_media", { sources: [source], question: "What is it?" })

it("fetches a private repository's screenshots by their signed addresses, with no credential", async () => {
  using tls = await startTls()
  await using bots = await new BotStage().start({
    config: { plugins: [PLUGIN] },
    env: tls.environment,
  })
  tls.serve(bots.github)
  const { attachments } = bots.github
  const [inIssue, inReview] = [1, 2].map(() => attachments.upload(DOT, "image/gif"))
  const project = await bots.project({
    repository: { isPrivate: true },
    config: { capabilities: ["text", "vision"] },
    worker: runs(
      [look(inIssue), look(INTRANET), look(`${inIssue}?leak=1`), ...delivers("a.txt")],
      [look(inReview), claim("It is the same dot.")],
    ),
    viewer: () => say("A red dot."),
  })

  const { issue, pull } = await project.published(`@opencodebot ![](${inIssue}) and ${INTRANET}`)
  expect(project.requests("worker").slice(1, 4)).toMatchObject([
    { last: "A red dot." },
    { last: expect.stringContaining("intranet.test is not a public address") },
    { last: expect.stringContaining("not an address from the issue") },
  ])

  project.hosted.commentInline(pull, "a.txt", 1, `<img width="9" src="${inReview}">`)
  await project.scan()
  await project.reaches(issue, "idle", 2)

  const withImage = { model: "main", tools: [], raw: expect.stringContaining("data:image/") }
  expect(project.requests("viewer")).toMatchObject([withImage, withImage])
  expect(attachments.downloads.map(({ url }) => url)).toEqual(
    [inIssue, inReview].map((url) => expect.stringContaining(`${url.slice(-36)}.png?jwt=`)),
  )
  for (const { headers } of attachments.downloads) {
    expect(Object.keys(headers).toSorted()).toEqual(["accept", "connection", "host", "user-agent"])
  }
  const seen = [bots.stage.log(), ...bots.stage.model.requests.map(({ raw }) => raw)]
  expect(seen.join("\n")).not.toContain("jwt=")
})
