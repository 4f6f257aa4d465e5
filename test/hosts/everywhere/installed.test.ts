import { execFileSync } from "node:child_process"
import { cpSync, symlinkSync, writeFileSync } from "node:fs"
import { basename, join } from "node:path"
import { pathToFileURL } from "node:url"
import { expect, it } from "vitest"
import { toolResults } from "../../support/alarms.ts"
import { BotStage, delivers } from "../../support/botStage.ts"
import { CHECKOUT, type Host } from "../../support/host.ts"
import { shell, steps } from "../../support/model.ts"
import { pack, startRegistry } from "../../support/package.ts"
import { Repository } from "../../support/repository.ts"
import { Stage } from "../../support/stage.ts"
import { hasTmux, Terminal } from "../../support/terminal.ts"
import { onRelease, release } from "../release.ts"

const isOpenCode1 = release === "1.19"

/** Installs as a person would. Then a task takes a goal, a review, the guards and Octokit. */
async function installAndPublish(bots: BotStage, spec: string) {
  const { host } = bots.stage
  await host.stop()
  const { npm_config_offline = "false" } = host.env
  host.env.npm_config_offline = "false"
  await host.cli("plugin", isOpenCode1 ? "--global" : "add", spec)
  Object.assign(host.env, { npm_config_offline })
  await host.start()
  const project = await bots.project({ worker: steps(shell("env"), ...delivers("a.txt")) })
  const { branch } = await project.published()
  return {
    file: project.hosted.read(branch, "a.txt"),
    environment: toolResults(await project.request(2))[0],
  }
}

const PUBLISHED = {
  file: expect.stringContaining("done"),
  environment: expect.stringContaining("GH_CONFIG_DIR="),
}
const naming = (...specs: string[]) => ({ [isOpenCode1 ? "plugin" : "plugins"]: specs })
const withoutSteward = () => new BotStage().start({ ...onRelease, config: naming() })

function gitUrlOfCheckout({ home }: Host): string {
  const origin = new Repository(home)
  const filter = (path: string) => ![".git", "node_modules"].includes(basename(path))
  cpSync(CHECKOUT, origin.directory, { recursive: true, filter })
  origin.commit("Steward")
  return `git+${pathToFileURL(origin.directory).href}`
}

// The other suites install on 2.2.
it.skipIf(release === "2.2")("works as packed, in the TUI too", async () => {
  await using bots = await withoutSteward()
  const { home } = bots.stage.host
  const name = "@packed/opencode-steward"
  using registry = await startRegistry(name, await pack(home))
  writeFileSync(join(home, ".npmrc"), `@packed:registry=${registry.url}\n`)
  expect(await installAndPublish(bots, name)).toEqual(PUBLISHED)
  if (!hasTmux) return

  await using terminal = new Terminal(bots.stage.host)
  const [{ directory }] = bots.stage.sql("SELECT directory FROM tasks")
  await terminal.open(String(directory))
  await terminal.shows("Ask anything")
  await terminal.openBotMenu()
  await terminal.shows("PR #2")
})

it.runIf(isOpenCode1)("works from a git URL", async () => {
  await using bots = await withoutSteward()
  expect(await installAndPublish(bots, gitUrlOfCheckout(bots.stage.host))).toEqual(PUBLISHED)
})

it("loads by the path of an installed package", async () => {
  await using stage = await new Stage().start({ ...onRelease, config: naming() })
  const { host } = stage
  execFileSync("tar", ["-xf", await pack(host.home)], { cwd: host.home })
  symlinkSync(join(CHECKOUT, "node_modules"), join(host.home, "package/node_modules"))
  await host.stop()
  host.configure({ config: naming(join(host.home, "package")) })
  await host.start()
  expect(await host.load(new Repository(host.home).directory)).toEqual({ status: "active" })
})
