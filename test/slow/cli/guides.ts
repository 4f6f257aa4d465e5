import { rmSync } from "node:fs"
import { expect, it, onTestFinished } from "vitest"
import { WORKFLOW_PATH } from "../../../src/domain/bot/paths.ts"
import { type BotStage, CONFIG_FILE, delivers, runs } from "../../support/botStage.ts"
import { Guide } from "../../support/guide.ts"
import { type InstalledCli, startCommand } from "../../support/installedCli.ts"
import { byStep, JobProject, writes } from "../../support/jobs.ts"
import type { Files } from "../../support/repository.ts"

const PACKAGE = { "package.json": JSON.stringify({ scripts: { test: "node parse.js" } }) }
const parser = (millis: number) =>
  `exports.parse = () => Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, ${millis})\n`

export function guidesSuite(cli: InstalledCli, bots: BotStage) {
  const { stage } = bots

  async function type(command: string, directory: string) {
    const env = { ...stage.host.env, PATH: cli.path }
    const printed = await startCommand("sh", ["-c", command], directory, env).ended
    expect(printed, command).toMatchObject({ code: 0 })
    return printed.out
  }

  async function follow(guide: Guide, files: Files, script: Parameters<typeof byStep>[0]) {
    const work = new JobProject(stage, { ...PACKAGE, "parse.js": parser(500), ...files })
    const { fallback } = stage
    onTestFinished(() => void (stage.fallback = fallback))
    await work.open({ worker: byStep(script) })
    return {
      work,
      inShell: (start: string) => type(guide.take(`opencode-steward ${start}`), work.directory),
      inOpenCode: async (start: string, expected: string) => {
        const [name, ...words] = guide.take(start).slice(1).split(" ")
        const seen = (await work.session.lines()).length
        await work.session.command(name, words.join(" "))
        await expect
          .poll(async () => (await work.session.lines()).slice(seen).join("\n"))
          .toContain(expected)
      },
      completes: async () => work.reaches((await work.jobs())[0], "complete"),
    }
  }

  it("leaves it overnight", async () => {
    const guide = new Guide("docs/overnight.md")
    const files = { "test/fixtures/one.csv": "a\r\n" }
    const { work, inShell, inOpenCode, completes } = await follow(guide, files, {
      importer: writes("import.js", "// any line ending\n"),
    })
    await inOpenCode("/goal --worktree", "started")
    await completes()
    expect(await inShell("status")).toContain("Make the importer")
    expect(await inShell("report")).toContain("npm test")
    await inShell("report --html")
    expect(work.repository.read("night.html")).toContain("import.js")
    expect(await inShell("job diff")).toContain("+// any line ending")
    await inShell("job land")
    expect(await type("opencode-steward up", work.directory)).not.toContain("/jobs/")
    expect([work.repository.read("import.js"), guide.commands]).toEqual([
      "// any line ending\n",
      [],
    ])
  })

  it("runs a plan", async () => {
    const guide = new Guide("docs/run-a-plan.md")
    const { work, inShell, inOpenCode, completes } = await follow(
      guide,
      { "docs/plan.md": guide.file("md") },
      { "Write rows": writes("csv.js"), "export command": writes("export.js") },
    )
    expect(await inShell("plan")).toContain("2 steps")
    await inOpenCode("/goal --plan", "2 steps")
    await completes()
    await inOpenCode("/jobs", "complete")
    await inOpenCode("/jobs diff", "+export.js")
    await inOpenCode("/jobs land", "landed")
    expect(work.repository.read("docs/plan.md").match(/\[x]/g)).toHaveLength(2)
    expect([work.subjects().length, guide.commands]).toEqual([3, []])
  })

  it("makes it faster", async () => {
    const guide = new Guide("docs/make-it-faster.md")
    const { work, inOpenCode, completes } = await follow(
      guide,
      { "bench.js": guide.file("js") },
      { faster: writes("parse.js", "exports.parse = () => []\n") },
    )
    await inOpenCode("/goal Make", "starts at")
    await completes()
    await inOpenCode("/jobs", "→")
    await inOpenCode("/jobs report", "Kept")
    await inOpenCode("/jobs land", "landed")
    expect([work.subjects().length, guide.commands]).toEqual([2, []])
  })

  it("sets the bot up", async () => {
    let guide = new Guide("docs/bot-setup.md")
    const project = await bots.project({
      repository: { files: { ...PACKAGE, "parse.js": "" } },
      worker: runs(delivers("README.md")),
      prepare: ({ clone, hosted }) => {
        rmSync(clone.path(CONFIG_FILE))
        clone.git("remote", "set-url", "origin", hosted.cloneUrl)
      },
    })
    const { clone, hosted } = project
    const inShell = (start: string, flags = "") =>
      type(`${guide.take(`opencode-steward ${start}`)} ${flags}`, clone.directory)

    // With no terminal, --yes stands for Enter at each question.
    await inShell("init", "--yes")
    await inShell("doctor")
    expect(await inShell("up")).toContain(`loaded  ${clone.directory}`)
    const { pull } = await project.published("@opencodebot add a line about testing to the README")
    expect(hosted.pull(pull).body).toContain("npm test")
    expect(guide.commands).toEqual([])

    guide = new Guide("docs/bot-hosting.md")
    rmSync(clone.path(CONFIG_FILE))
    expect(await inShell("init --authors", "--yes")).toContain('authors: ["@writers"]')
    guide.take("opencode-steward doctor")
    guide.take("opencode-steward up")

    rmSync(clone.path(CONFIG_FILE))
    await expect
      .poll(async () => type("opencode-steward status", clone.directory))
      .not.toContain("running")
    expect(await inShell("init --actions", "--yes")).toContain(WORKFLOW_PATH)
    expect((await project.scan()).problem).toContain("runs this bot in Actions")
    expect(await type("opencode-steward doctor", clone.directory)).toContain("off on this machine")
    expect(guide.commands).toEqual([])
  })
}
