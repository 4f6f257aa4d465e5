import { readFileSync, writeFileSync } from "node:fs"
import { join } from "node:path"
import { expect, it } from "vitest"
import { BotStage, delivers, runs } from "../../support/botStage.ts"
import { shell } from "../../support/model.ts"
import { pack, startRegistry } from "../../support/package.ts"

it("guards the worktree when only the project's untracked config names the installed package", async () => {
  await using bots = await new BotStage().start({ config: { plugins: [] } })
  const { home, env } = bots.stage.host
  const name = "@packed/opencode-steward"
  using registry = await startRegistry(name, await pack(home))
  writeFileSync(join(home, ".npmrc"), `@packed:registry=${registry.url}\n`)
  const plugins = [{ package: name, options: { reviewer: { model: "fake/reviewer" } } }]
  const project = await bots.project({
    prepare: ({ clone }) => clone.write({ "opencode.json": JSON.stringify({ plugins }) }),
    worker: runs([
      shell(`env > ${home}/shell.env`),
      shell("git push origin HEAD:main"),
      ...delivers("a.txt"),
    ]),
  })

  const { issue, branch } = await project.published()

  expect(await bots.stage.host.load(project.worktree(issue))).toMatchObject({ status: "active" })
  expect(readFileSync(join(home, "shell.env"), "utf8")).not.toContain(env.GITHUB_TOKEN)
  expect(project.requests("worker")[2].last).toMatch(/denied/i)
  expect(project.requests("reviewer")).toMatchObject([{ model: "reviewer" }])
  expect(project.hosted.read(branch, "a.txt")).toContain("done")
})
