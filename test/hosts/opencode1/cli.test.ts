import { mkdirSync, symlinkSync } from "node:fs"
import { delimiter, join } from "node:path"
import { DatabaseSync } from "node:sqlite"
import { expect, it } from "vitest"
import { CHECKOUT } from "../../support/host.ts"
import { startCommand } from "../../support/installedCli.ts"
import { Repository } from "../../support/repository.ts"
import { useStage } from "../../support/useStage.ts"
import { onRelease } from "../release.ts"
import { STEWARD, steward } from "../steward.ts"

const stage = useStage({ ...onRelease, config: { plugin: [] } })

const projectWith = (...plugin: unknown[]) =>
  new Repository(stage.host.home, { "opencode.json": JSON.stringify({ plugin }) }).directory

const fails = (text: string) => ({ code: 1, err: expect.stringContaining(text) })

it("says that it needs --server, where the only OpenCode is 1", async () => {
  const { home, binary, env } = stage.host
  mkdirSync(join(home, "bin"))
  symlinkSync(binary, join(home, "bin/opencode"))
  const PATH = join(home, "bin") + delimiter + env.PATH
  const { ended } = startCommand(STEWARD, ["status"], home, { ...env, PATH })
  expect(await ended).toMatchObject(fails("has no background service"))
})

it("names the variable that holds the password", async () => {
  const { home, url, env } = stage.host
  const wrong = { ...env, OPENCODE_PASSWORD: "other", OPENCODE_SERVER_PASSWORD: "wrong" }
  const { ended } = startCommand(STEWARD, ["status", "--server", url], home, wrong)
  expect(await ended).toMatchObject(fails("OPENCODE_SERVER_PASSWORD"))
})

it("says why Steward does not answer, starts nothing and leaves no session", async () => {
  const run = (directory: string) => steward(stage.host, directory, "run", "The aim").ended
  const mistaken = projectWith([CHECKOUT, { reviwer: {} }])
  expect(await run(projectWith())).toMatchObject(fails("Steward is not loaded"))
  expect(await run(mistaken)).toMatchObject(fails("reviwer"))

  expect(stage.model.requests).toEqual([])
  using hosts = new DatabaseSync(join(stage.host.home, "data/opencode/opencode.db"))
  expect(hosts.prepare("SELECT title FROM session").all()).toEqual([])
})
