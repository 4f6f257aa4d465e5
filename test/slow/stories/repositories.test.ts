import { expect, it } from "vitest"
import { BotStage, delivers, runs } from "../../support/botStage.ts"
import { claim, say, shell } from "../../support/model.ts"
import { Repository } from "../../support/repository.ts"
import { SimulatedStage } from "../../support/simulatedStage.ts"
import { useSimulatedBot } from "../../support/useSimulatedBot.ts"

const bots = useSimulatedBot()

it("pushes a git-crypt file encrypted, once the person has unlocked the checkout", async () => {
  const project = await bots.project({
    repository: { files: { ".gitattributes": "*.key filter=git-crypt\n" } },
    worker: runs(delivers("a.key", "hunter2\n"), delivers("b.key", "hunter3\n")),
  })
  const { clone, hosted } = project
  const issue = await project.mention()
  const { branch } = await project.reaches(issue, "blocked")
  expect(project.posts(issue).at(-1)).toMatch(/a\.key.*git-crypt unlock/)
  expect(hosted.branches()).toEqual(["main"])

  clone.git("crypt", "init")
  await project.rpc("steerBot", { action: "resume" })
  await project.reply(issue, "/retry")
  await project.reaches(issue, "idle")
  await project.reply(issue, "Add another")
  await project.reaches(issue, "idle", 2)

  const { text } = project.requests("reviewer").at(-1)!
  expect(text).toContain("+hunter3")
  expect(text).not.toContain("+hunter2")
  clone.git("fetch", "--quiet", "origin", branch)
  clone.git("checkout", "--quiet", "FETCH_HEAD")
  expect([clone.read("a.key"), clone.read("b.key")]).toEqual(["hunter2\n", "hunter3\n"])
  for (const path of ["a.key", "b.key"]) expect(hosted.read(branch, path)).toMatch(/^\0GITCRYPT/)
})

it("tells the person of an edit inside a submodule, and does not call it done", async () => {
  const project = await bots.project({
    prepare: ({ clone }) => {
      const library = new Repository(bots.stage.host.home, { "lib.txt": "lib\n" })
      clone.git(
        "-c",
        "protocol.file.allow=always",
        "submodule",
        "--quiet",
        "add",
        library.directory,
        "lib",
      )
      clone.git("commit", "--quiet", "--message=Add the library")
      clone.git("push", "--quiet", "origin", "HEAD")
    },
    worker: runs([shell("test -f lib/lib.txt && echo more >> lib/lib.txt"), claim(), say("Done.")]),
  })
  const issue = await project.mention()
  await project.reaches(issue, "blocked")
  expect(project.posts(issue).at(-1)).toMatch(/inside a submodule.*lib\/lib\.txt/)
  expect(project.hosted.pulls()).toEqual([])
})

it("leaves out and names what setup and the check leave, so a question gets no pull request", async () => {
  const project = await bots.project({
    config: { setup: ["touch", "installed.txt"], check: ["sh", "-c", "date +%N > junit.xml"] },
    worker: runs([claim("It is 42."), say("Done.")], delivers("a.txt")),
  })
  const issue = await project.mention()
  await project.reaches(issue, "idle")
  expect(project.posts(issue).at(-1)).toMatch(/changed no file[^]*installed\.txt.*junit\.xml/)
  expect(project.hosted.pulls()).toEqual([])

  await project.reply(issue, "Write it down")
  const { branch } = await project.reaches(issue, "idle", 2)
  expect(project.hosted.bare.git("diff", "--name-only", "main", branch).trim()).toBe("a.txt")
})

it("takes the issue's title when the model's answer is not JSON", async () => {
  const project = await bots.project({
    worker: runs(delivers("a.txt")),
    title: () => say("Sure! How about this?"),
  })
  const issue = project.hosted.openIssue("@opencodebot go", { title: "Greet @maintainer" })
  await project.scan()
  const { pullRequest } = await project.reaches(issue, "idle")
  expect(project.hosted.pull(pullRequest!).title).toBe("Greet maintainer")
})

it("names a missing token", async () => {
  await using own = await new BotStage(new SimulatedStage()).start({ env: { GITHUB_TOKEN: "" } })
  const project = await own.project()
  expect((await project.scan()).problem).toContain("GITHUB_TOKEN")
})
