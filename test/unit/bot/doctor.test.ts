import { Effect, Layer } from "effect"
import { expect, it } from "vitest"
import { looksLikeBot } from "../../../src/domain/bot/forge.ts"
import * as FileProject from "../../../src/layers/FileProject.ts"
import * as GitWorktrees from "../../../src/layers/GitWorktrees.ts"
import * as OctokitGitHub from "../../../src/layers/OctokitGitHub.ts"
import { examineBot } from "../../../src/programs/doctor/bot.ts"
import { Repository } from "../../support/repository.ts"
import { useScratch } from "../../support/workspace.ts"
import { useGitHub } from "../github/useGitHub.ts"

const scratch = useScratch()
const world = useGitHub()

async function examine(keys: object) {
  const config = { model: "a/b", check: ["npm", "test"], repository: world.repo.fullName, ...keys }
  const { directory } = new Repository(scratch, {
    ".opencode/automation.json": JSON.stringify(config),
    "package-lock.json": "{}",
  })
  const layers = Layer.mergeAll(FileProject.layer, GitWorktrees.layer(scratch), OctokitGitHub.layer)
  const findings = await Effect.runPromise(
    Effect.provide(
      examineBot(directory, () => false),
      layers,
    ),
  )
  return Object.fromEntries(findings.map((finding) => [finding.name, finding]))
}

it.each([{}, { authors: ["Steward-Bot"] }])(
  "doctor names a bot that nobody can call, and a lock file with no setup: %j",
  async (keys) => {
    expect(await examine(keys)).toMatchObject({
      token: { status: "failed", fix: expect.stringContaining("authors") },
      setup: { status: "warning", fix: expect.stringContaining('["npm","ci"]') },
    })
  },
)

it("doctor passes both once they are set", async () => {
  const { token, setup } = await examine({ authors: ["@writers"], setup: ["npm", "ci"] })
  expect([token?.status, setup]).toEqual(["ok", undefined])
})

it("tells a bot's login from a person's", () => {
  const bots = ["acme-bot", "bot-acme", "acme[bot]", "opencodebot", "acme-ci"]
  expect([...bots, "talbot", "botond", "marci"].filter(looksLikeBot)).toEqual(bots)
})
