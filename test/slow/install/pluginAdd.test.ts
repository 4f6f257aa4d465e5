import { cpSync, writeFileSync } from "node:fs"
import { basename, join } from "node:path"
import { pathToFileURL } from "node:url"
import { expect, test } from "vitest"
import { CHECKOUT } from "../../support/host.ts"
import { claim, say, steps, write } from "../../support/model.ts"
import { pack, startRegistry } from "../../support/package.ts"
import { Repository } from "../../support/repository.ts"
import { Stage } from "../../support/stage.ts"

const WITHOUT_STEWARD = { config: { plugins: [] } }
const INSTALL_TIMEOUT = 5 * 60_000

async function installAndReachGoal(stage: Stage, spec: string) {
  await stage.host.stop()
  await stage.host.cli("plugin", "add", spec)
  await stage.host.start()
  const session = await stage.session({
    worker: steps(claim(), write("a.txt", "installed\n"), claim(), say("Done.")),
  })
  await session.goal('Write a.txt --check "test -f a.txt"')
  await session.settles("complete")
  return session.requests("reviewer")
}

test("installed from a git URL, it completes a goal", { timeout: INSTALL_TIMEOUT }, async () => {
  await using stage = await new Stage().start(WITHOUT_STEWARD)
  const origin = new Repository(stage.host.home)
  cpSync(CHECKOUT, origin.directory, {
    recursive: true,
    filter: (path) => ![".git", "node_modules"].includes(basename(path)),
  })
  origin.commit("Steward")

  const reviews = await installAndReachGoal(stage, `git+${pathToFileURL(origin.directory).href}`)

  expect(reviews.map(({ last }) => last)).toEqual([expect.stringContaining("+installed")])
})

// Through a registry, since the host loads a `file:` tarball by laxer rules than a real install.
test("installed as packed, it completes a goal", { timeout: INSTALL_TIMEOUT }, async () => {
  await using stage = await new Stage().start(WITHOUT_STEWARD)
  const name = "@packed/opencode-steward"
  using registry = await startRegistry(name, await pack(stage.host.home))
  writeFileSync(join(stage.host.home, ".npmrc"), `@packed:registry=${registry.url}\n`)

  const reviews = await installAndReachGoal(stage, name)

  expect(reviews.map(({ last }) => last)).toEqual([expect.stringContaining("+installed")])
})
