import { join } from "node:path"
import { Effect, Layer } from "effect"
import { expect, it, vi } from "vitest"
import * as FileProject from "../../../src/layers/FileProject.ts"
import * as GitWorktrees from "../../../src/layers/GitWorktrees.ts"
import { examineBot } from "../../../src/programs/doctor/bot.ts"
import { GitHub } from "../../../src/services/GitHub.ts"
import { Repository } from "../../support/repository.ts"
import { run, scratch, writeScript } from "../../support/clone.ts"

it.each([
  ["2.38.0", true, "ok"],
  ["2.39.5 (Apple Git-154)", true, "ok"],
  ["2.100.1.windows.1", true, "ok"],
  ["2.9.5", true, "failed"],
  ["2.37.7", false, "warning"],
  [undefined, false, "failed"],
])("doctor takes git %s, where a bot is %s, as %s", async (version, hasBot, status) => {
  const root = scratch()
  const files = hasBot ? { ".opencode/automation.json": "{}" } : {}
  const { directory } = new Repository(root, files, { git: false })
  if (version) writeScript(join(root, "bin/git"), `echo "git version ${version}"`)
  vi.stubEnv("PATH", join(root, "bin"))
  const layers = Layer.mergeAll(FileProject.layer, GitWorktrees.layer(root), Layer.mock(GitHub, {}))
  const [finding] = await run(
    Effect.provide(
      examineBot(directory, () => false),
      layers,
    ),
  )
  expect(finding).toMatchObject({ name: "git", status })
})
