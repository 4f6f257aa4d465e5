import { existsSync, rmSync } from "node:fs"
import { expect, it } from "vitest"
import {
  askFirst,
  type BotStage,
  CONFIG_FILE,
  delivers,
  proceed,
  runs,
} from "../../support/botStage.ts"
import type { InstalledCli } from "../../support/installedCli.ts"
import { call, say } from "../../support/model.ts"
import { Repository } from "../../support/repository.ts"

export function botSuite(cli: InstalledCli, bots: BotStage) {
  it("init detects the repository, login, model and test command, and never overwrites", async () => {
    const { host } = bots.stage
    const { fullName } = bots.github.createRepository()
    const project = new Repository(host.home, {
      "package.json": '{ "scripts": { "test": "vitest" } }',
      "pnpm-lock.yaml": "",
      "src/a.ts": "",
    })
    project.git("remote", "add", "origin", `${bots.github.url}/${fullName}.git`)
    const init = (...flags: string[]) => cli.run(host, project.path("src"), ["init", ...flags])

    const [unasked, wrong] = await Promise.all([init(), init("--yes", "--model", "sonnet")])
    expect(unasked).toMatchObject({ code: 1, err: expect.stringContaining("Pass --yes") })
    expect(wrong).toMatchObject({ code: 1, err: expect.stringContaining("--model is wrong") })
    expect(existsSync(project.path(".opencode"))).toBe(false)

    expect(await init("--yes", "--no-auto-merge")).toMatchObject({ code: 0, err: "" })
    const written = project.read(CONFIG_FILE)
    const { $schema, ...config } = JSON.parse(written)
    expect(config).toEqual({
      repository: fullName,
      authors: ["@writers"],
      model: "fake/main",
      check: ["pnpm", "test"],
      setup: ["pnpm", "install", "--frozen-lockfile"],
      autoMerge: { enabled: false },
    })
    expect($schema).toBe("./automation.schema.json")
    expect(JSON.parse(project.read(`.opencode/${$schema}`))).toHaveProperty("properties.model")

    const again = await init("--yes", "--check", "none")
    expect(again).toMatchObject({ code: 1, err: expect.stringContaining("exists") })
    expect(project.read(CONFIG_FILE)).toBe(written)
    rmSync(project.path(CONFIG_FILE))
  })

  it("pauses, resumes, scans and retries, and status shows what came of it", async () => {
    const giveUp = call("update_goal", { status: "blocked", reason: "There is no key." })
    const project = await bots.project({
      triage: ({ text }) => (text.includes("colour") ? askFirst("Which colour?") : proceed()),
      worker: runs([giveUp, say("Stuck.")], delivers("a.txt")),
    })
    const steward = (...args: string[]) => cli.run(bots.stage.host, project.clone.directory, args)

    expect(await steward("pause")).toMatchObject({ code: 0 })
    const stuck = project.hosted.openIssue("@opencodebot add the key")
    expect(await steward("scan")).toMatchObject({ code: 1, out: expect.stringMatching(/paused/) })
    expect(await project.tasks()).toEqual([])
    expect(await steward("resume")).toMatchObject({ code: 0 })
    const asking = project.hosted.openIssue("@opencodebot change the colour")
    const scan = await steward("scan", "--json")
    expect([scan.code, JSON.parse(scan.out)]).toEqual([0, { problem: null }])
    await project.reaches(stuck, "asking")
    await project.reply(stuck, "/stop")
    await project.reaches(stuck, "blocked")
    await project.reaches(asking, "asking")

    const [morning, refused] = await Promise.all([steward("status"), steward("retry", `${asking}`)])
    expect(morning.out).toMatch(/^2 need you, 0 finished, 0 under way\. Spent <\$0\.01 on/)
    expect(morning.out).toContain("Which colour?")
    expect(morning.out).toContain(`opencode-steward retry ${stuck}`)
    expect(refused).toMatchObject({ code: 1, err: expect.stringContaining("nothing to retry") })

    expect(await steward("retry", `#${stuck}`)).toMatchObject({ code: 0 })
    const { pullRequestUrl } = await project.reaches(stuck, "idle")
    const [{ out }, receipt] = await Promise.all([
      steward("status"),
      steward("report", "--issue", `${stuck}`),
    ])
    expect(receipt).toMatchObject({ code: 0, out: expect.stringContaining("add the key") })
    expect(out).toMatch(/^1 needs you, 1 finished/)
    expect(out.split("Finished")[1]).toContain(pullRequestUrl)
  })
}
