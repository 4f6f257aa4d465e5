import { expect, it } from "vitest"
import { Guide } from "../../support/guide.ts"
import { type InstalledCli, startCommand } from "../../support/installedCli.ts"
import { byStep, JobProject, writes } from "../../support/jobs.ts"
import type { Files } from "../../support/repository.ts"
import type { Stage } from "../../support/stage.ts"

const PACKAGE = { "package.json": JSON.stringify({ scripts: { test: "node parse.js" } }) }
const parser = (millis: number) =>
  `exports.parse = () => Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, ${millis})\n`

export function guidesSuite(cli: InstalledCli, stage: Stage) {
  async function follow(guide: Guide, files: Files, script: Parameters<typeof byStep>[0]) {
    const work = new JobProject(stage, { ...PACKAGE, "parse.js": parser(500), ...files })
    await work.open({ worker: byStep(script) })
    const env = { ...stage.host.env, PATH: cli.path }
    return {
      work,
      inShell: async (start: string) => {
        const command = guide.take(`opencode-steward ${start}`)
        const printed = await startCommand("sh", ["-c", command], work.directory, env).ended
        expect(printed, command).toMatchObject({ code: 0 })
        return printed.out
      },
      inOpenCode: async (start: string, expected: string) => {
        const [name, ...words] = guide.take(start).slice(1).split(" ")
        const seen = (await work.session.lines()).length
        await work.session.command(name, words.join(" "))
        await expect
          .poll(async () => (await work.session.lines()).slice(seen).join("\n"), {
            timeout: 60_000,
          })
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
}
