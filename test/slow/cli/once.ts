import { execFileSync, spawnSync } from "node:child_process"
import { globSync, readFileSync, rmSync } from "node:fs"
import { join } from "node:path"
import { expect, it } from "vitest"
import { askFirst, CONFIG_FILE, delivers, proceed, runs } from "../../support/botStage.ts"
import { FreshHomes } from "../../support/freshHomes.ts"
import { Host } from "../../support/host.ts"
import type { InstalledCli } from "../../support/installedCli.ts"
import { approve, hang, type Responder, shell, startModel, steps } from "../../support/model.ts"
import { Repository } from "../../support/repository.ts"

const WORKFLOW = ".github/workflows/opencode-steward.yml"
const UNUSED_MODEL = "http://127.0.0.1:9"

/** As a job of Actions: a new home and clone, no host running, and the token of Actions. */
async function job(cli: InstalledCli, world: FreshHomes, ...flags: string[]) {
  const model = await startModel((request) => world.project.respond(request) ?? approve)
  const GITHUB_TOKEN = world.github.tokens.installation("github-actions")
  const host = new Host({ modelUrl: model.url, env: { ...world.env, GITHUB_TOKEN } })
  try {
    const clone = new Repository(host.home, {}, { git: false })
    clone.git("clone", "--quiet", world.hosted.path, ".")
    clone.git("remote", "set-url", "origin", world.hosted.cloneUrl)
    const GITHUB_STEP_SUMMARY = join(host.home, "summary.md")
    const printed = await cli.run(host, clone.directory, ["once", ...flags], {
      GITHUB_STEP_SUMMARY,
    })
    expect(await host.cli("service", "status")).not.toContain("http")
    const logs = globSync(join(host.home, "**/*.log")).map((file) => readFileSync(file, "utf8"))
    return { ...printed, logs, page: readFileSync(GITHUB_STEP_SUMMARY, "utf8") }
  } finally {
    await host.dispose()
    model.close()
  }
}

export function onceSuite(cli: InstalledCli) {
  it("starts a host of its own for each step, from a question to the merge", async () => {
    await using world = await FreshHomes.start({
      triage: steps(askFirst("Which colour?"), proceed()),
      worker: runs(delivers("a.txt")),
    })
    const { hosted } = world
    const issue = hosted.openIssue("@opencodebot paint it", { title: "a | b ##[error]<b>" })
    const asked = await job(cli, world)
    expect(asked).toMatchObject({ code: 0, out: expect.stringMatching(/#1 asking.*Which colour/) })
    expect(asked.out).not.toContain("##[")
    expect(asked.page).toContain("| #1 | `a ¦ b ##[error]<b>` | asking | 1 |  | `Which colour?` |")

    hosted.comment(issue, "Blue.")
    const published = await job(cli, world, "--json")
    const [{ pullRequest: pull }] = JSON.parse(published.out).tasks
    expect(hosted.pull(pull).author).toBe("github-actions[bot]")
    expect(world.project.requests("worker")[0]?.system).toMatch(/Which colour[^]*Blue\./)

    hosted.setCheck(pull, "ci", "success")
    hosted.review(pull, "APPROVED")
    expect(await job(cli, world)).toMatchObject({ code: 0, page: expect.stringMatching(/merged/) })
    expect(hosted.read("main", "a.txt")).toBe("done\n")
  })

  it("as an App, renews its token in mid-task and keeps the key from workers and logs", async () => {
    const expire: Responder = () => (world.github.tokens.issued.clear(), shell("env"))
    await using world = await FreshHomes.start(
      { worker: runs([expire, ...delivers("a.txt")]) },
      { check: ["sh", "-c", "! env | grep -e GITHUB_APP -e 'PRIVATE KEY' -e ghs_"] },
    )
    const { environment } = world.github.tokens.addApp("acme")
    Object.assign(world.env, environment)
    world.hosted.openIssue("@opencodebot go")
    const { code, ...printed } = await job(cli, world)
    expect([code, world.hosted.pulls()[0]?.author]).toEqual([0, "acme[bot]"])

    const seen = world.project.requests("worker").at(-1)?.text
    expect(seen).toContain("GIT_TERMINAL_PROMPT=0")
    expect(printed.logs.join()).toContain("The task is accepted")
    const all = JSON.stringify([seen, printed, world.hosted.comments()])
    for (const secret of [environment.GITHUB_APP_PRIVATE_KEY.split("\n")[1]!, "ghs_fake"]) {
      expect(all).not.toContain(secret)
    }
  })

  it("exits with 4 when its time is up, with 3 for a failed task and with 1 for a problem", async () => {
    await using slow = await FreshHomes.start({ triage: hang })
    slow.hosted.openIssue("@opencodebot think")
    expect(await job(cli, slow, "--minutes", "0.01")).toMatchObject({
      code: 4,
      page: expect.stringContaining("The time is up"),
    })

    await using broken = await FreshHomes.start({}, { setup: ["false"], maxAttempts: 1 })
    broken.hosted.openIssue("@opencodebot go")
    expect(await job(cli, broken)).toMatchObject({ code: 3, page: expect.stringMatching(/setup/) })

    await using wrong = await FreshHomes.start({}, { authors: undefined })
    expect(await job(cli, wrong)).toMatchObject({ code: 1, err: expect.stringMatching(/authors/) })
  })

  it("init --actions writes a workflow that actionlint passes, and never overwrites it", async () => {
    const host = new Host({ modelUrl: UNUSED_MODEL })
    const project = new Repository(host.home, {
      ".github/workflows/a.yml": "name: 'C++ \"tests\"' # all\non: [push]\n",
      ".github/workflows/b.yaml": "on: pull_request\n",
      ".github/workflows/c.yml": "name: Nightly\non: workflow_dispatch\n",
    })
    const flags = "--yes --actions --repository a/b --authors ann --model anthropic/x --check none"
    const init = () => cli.run(host, project.directory, ["init", ...flags.split(" ")])
    expect(await init()).toMatchObject({ code: 0, out: expect.stringMatching(/get no CI[^]*App/) })

    execFileSync("actionlint", [WORKFLOW], { cwd: project.directory, encoding: "utf8" })
    const text = project.read(WORKFLOW)
    expect(text).toContain(String.raw`["C\\+\\+ \"tests\"", ".github/workflows/b.yaml"]`)
    expect(text).toContain("ANTHROPIC_API_KEY: ${{ secrets.ANTHROPIC_API_KEY }}")
    expect(text).toMatch(/default_branch }}\s+fetch-depth: 0\s+persist-credentials: false/)
    expect(text).not.toMatch(/actions\/cache|pull_request_target/)
    // An expression is only ever the whole value of a setting, and so never part of a command.
    for (const line of text.split("\n").filter((one) => one.includes("${{"))) {
      expect(line).toMatch(/^ +(ref|[A-Z_]+): \$\{\{ [\w.]+ }}$/)
    }

    // Actions makes an empty variable of a secret that was never added.
    const lastStep = text.split("run: |").at(-1)!
    const env = { ANTHROPIC_API_KEY: "" }
    expect(spawnSync("/bin/sh", ["-ec", lastStep], { env, encoding: "utf8" }).stderr).toContain(
      "ANTHROPIC_API_KEY: Add this secret",
    )

    expect(await init()).toMatchObject({ code: 1, err: expect.stringContaining("exists") })
    const config = project.read(CONFIG_FILE)
    rmSync(project.path(WORKFLOW))
    expect(await init()).toMatchObject({ code: 1, err: expect.stringContaining("no flag changes") })
    expect(await cli.run(host, project.directory, ["init", "--actions"])).toMatchObject({ code: 0 })
    expect([project.read(CONFIG_FILE), project.read(WORKFLOW)]).toEqual([config, text])
    await host.dispose()
  })
}
