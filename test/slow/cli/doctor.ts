import { writeFileSync } from "node:fs"
import { join } from "node:path"
import { expect, it } from "vitest"
import type { Finding } from "../../../src/domain/Finding.ts"
import { type BotStage, CONFIG_FILE } from "../../support/botStage.ts"
import { CHECKOUT, PLUGIN } from "../../support/host.ts"
import type { InstalledCli } from "../../support/installedCli.ts"
import { claim, steps } from "../../support/model.ts"
import { Repository } from "../../support/repository.ts"

const withPlugins = (...plugins: unknown[]) => ({ "opencode.json": JSON.stringify({ plugins }) })

export function doctorSuite(cli: InstalledCli, bots: BotStage) {
  const { stage } = bots
  async function doctor(
    { directory }: Repository,
    env?: Record<string, string>,
    ...flags: string[]
  ) {
    const { code, out } = await cli.run(stage.host, directory, ["doctor", "--json", ...flags], env)
    const findings: Finding[] = JSON.parse(out).findings
    for (const { status, fix } of findings) if (status === "failed") expect(fix).toMatch(/\w/)
    return { code, ...Object.fromEntries(findings.map((finding) => [finding.name, finding])) }
  }
  const found = (status: string, detail = "") => ({
    status,
    detail: expect.stringContaining(detail),
  })

  it("passes a sound setup with the service's token, and asks no model", async () => {
    const { clone, hosted } = await bots.project()
    clone.git("remote", "set-url", "origin", `${bots.github.url}/${hosted.fullName}.git`)
    const before = stage.model.requests.length
    expect(await doctor(clone, { GITHUB_TOKEN: "not-the-service's" })).toMatchObject({
      code: 0,
      host: found("ok", stage.host.url),
      plugin: found("ok"),
      reviewer: found("ok", "fake/reviewer"),
      "reviewer tools": found("ok", "0 tools in a trial request to fake/reviewer"),
      database: found("ok"),
      space: { detail: expect.stringMatching(/database \d+\.[1-9]|database [1-9]/) },
      config: found("ok"),
      origin: found("ok"),
      token: found("ok", "steward-bot"),
    })
    expect(stage.model.requests.slice(before)).toEqual([])
    const sessions = await stage.host.api("GET", `/api/session?directory=${clone.directory}`)
    expect(sessions.data).toEqual([])
  })

  it("names an unknown model, a token that cannot write and a config that git tracks", async () => {
    const { clone } = await bots.project({
      config: { model: "fake/absent" },
      prepare: (project) => {
        project.hosted.setPermission("steward-bot", "read")
        project.clone.commit("Track the config")
      },
    })
    expect(await doctor(clone)).toMatchObject({
      code: 1,
      config: found("failed", "fake/absent"),
      token: found("failed"),
      trust: found("failed"),
    })
  })

  it("sees a real review's model, and a tool that another plugin offers it in vain", async () => {
    const session = await stage.session({
      files: withPlugins(
        { package: PLUGIN, options: { reviewer: { model: "fake/absent" } } },
        join(CHECKOUT, "test/support/plugins/intruder"),
      ),
      worker: steps(claim()),
    })
    await session.pursue("the aim", "complete")
    expect(session.requests("reviewer")).toMatchObject([{ model: "main", tools: [] }])
    expect(await doctor(session.repository)).toMatchObject({
      code: 1,
      reviewer: found("failed", "Falls back to fake/main. The configured reviewer fake/absent"),
      "reviewer tools": found("warning", "1 tool in a trial request to fake/main: peek"),
    })
  })

  it("says why the plugin failed to load, and still checks the rest; run starts nothing", async () => {
    const project = new Repository(stage.host.home, {
      ...withPlugins({ package: PLUGIN, options: { reviwer: {} } }),
      [CONFIG_FILE]: '\uFEFF// Ours\n{ "model": "fake/main", "evrySeconds": 5, }',
    })
    const { fullName } = bots.github.createRepository()
    project.git("remote", "add", "origin", `${bots.github.url}/${fullName}.git`)
    const before = stage.model.requests.length
    const [findings, ran] = await Promise.all([
      doctor(project),
      cli.run(stage.host, project.directory, ["run", "the aim"]),
    ])
    expect(findings).toMatchObject({
      code: 1,
      plugin: found("failed", "reviwer"),
      "reviewer tools": found("skipped"),
      config: found("failed", "evrySeconds"),
      token: found("ok", "In this shell"),
    })
    expect(ran).toMatchObject({ code: 1, err: expect.stringContaining("reviwer") })
    expect(stage.model.requests.slice(before)).toEqual([])
  })

  it("names a plugin that cannot be imported", async () => {
    const project = new Repository(stage.host.home, { "broken/index.ts": 'import "nothing-such"' })
    const { "opencode.json": config } = withPlugins("-steward", project.path("broken"))
    writeFileSync(project.path("opencode.json"), config)
    expect(await doctor(project)).toMatchObject({ code: 1, plugin: found("failed", "broken") })
  })
}
