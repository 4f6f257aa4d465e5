import { Effect, Redacted, Result } from "effect"
import { expect, test, vi } from "vitest"
import { decodeConfig } from "../../../src/domain/bot/config.ts"
import { redact } from "../../../src/domain/bot/posts.ts"
import { forAgentShell, withoutSecrets, withoutTokens } from "../../../src/layers/environment.ts"
import * as OctokitGitHub from "../../../src/layers/OctokitGitHub.ts"
import { examineToken } from "../../../src/programs/doctor/token.ts"
import type { Grants } from "../../support/github/records.ts"
import { ALL_GRANTS } from "../../support/github/tokens.ts"
import { failure, run, useGitHub } from "./useGitHub.ts"

const world = useGitHub()

function useApp(grants?: Grants) {
  const { app, environment } = world.github.tokens.addApp("steward", grants)
  for (const [name, value] of Object.entries(environment)) vi.stubEnv(name, value)
  return { app, key: environment.GITHUB_APP_PRIVATE_KEY }
}

const minted = () => world.github.requests("POST /access_tokens").length

const doctor = (config: object = { authors: ["maintainer"] }) =>
  examineToken(
    world.repo.fullName,
    Result.getOrThrow(decodeConfig({ model: "a/b", ...config })),
  ).pipe(Effect.provide(OctokitGitHub.layer), run)

test("an App comes before a token, and posts under its own name", async () => {
  useApp()
  const forge = await world.connect()
  await run(forge.comment(world.repo.openIssue("Text"), "Mine"))
  expect(forge.login).toBe("steward[bot]")
  expect(await run(forge.comments(1))).toMatchObject([{ author: { login: forge.login } }])
  expect(minted()).toBe(1)
})

test("an App's token is renewed at half of its life, and at once when it is turned down", async () => {
  useApp()
  const forge = await world.connect()
  using clock = vi.spyOn(Date, "now").mockReturnValue(Date.now() + 29 * 60_000)
  expect(Redacted.value(await run(forge.currentToken!))).toBe(Redacted.value(forge.token))
  clock.mockReturnValue(Date.now() + 2 * 60_000)
  expect(Redacted.value(await run(forge.currentToken!))).not.toBe(Redacted.value(forge.token))

  world.github.tokens.issued.clear()
  await run(forge.comment(world.repo.openIssue("Text"), "Mine"))
  expect([minted(), world.repo.comments().length]).toEqual([3, 1])
})

test("an App follows a rename, and says when it is no longer installed", async () => {
  const { app } = useApp()
  const forge = await world.connect()
  world.repo.rename("example/renamed")
  world.github.advance(3600)
  expect(await run(forge.repository)).toMatchObject({ fullName: "example/renamed" })
  app.isInstalled = false
  world.github.advance(3600)
  expect(await failure(forge.repository)).toMatchObject({
    reason: "no-token",
    message: expect.stringContaining("is not installed on"),
  })
})

test.each([
  ["CRLF and a byte-order mark", (key: string) => `\uFEFF${key.replaceAll("\n", "\r\n")}`],
  ["escaped line ends in quotes", (key: string) => JSON.stringify(key)],
  ["spaces for line ends", (key: string) => key.replaceAll("\n", " ")],
])("a key with %s is read, and redacted", async (_, saved) => {
  const key = saved(useApp().key)
  vi.stubEnv("GITHUB_APP_PRIVATE_KEY", key)
  expect((await world.connect()).login).toBe("steward[bot]")
  expect(redact(key, [])).toMatch(/^\W*\[redacted\](\\n)?\W*$/)
})

test.each([
  ["GITHUB_APP_PRIVATE_KEY", "/keys/app.pem", "not its path"],
  ["GITHUB_APP_PRIVATE_KEY", "", "GITHUB_APP_PRIVATE_KEY must be"],
  ["GITHUB_APP_ID", "", "GITHUB_APP_ID must be"],
  ["GITHUB_APP_ID", "7", "are of the same App"],
])("%s=%s is named, and no token is used in its place", async (name, value, cause) => {
  useApp()
  vi.stubEnv(name, value)
  await expect(world.connect()).rejects.toThrow(cause)
  expect(world.github.log.filter(({ login }) => login !== undefined)).toEqual([])
})

test("no shell, check or notice command gets the App's key", () => {
  const env = { GITHUB_APP_ID: "1", GITHUB_APP_PRIVATE_KEY: "key", SHLVL: "1" }
  for (const directory of ["/data/worktrees/a/b", "/project"]) {
    for (const changes of [forAgentShell, withoutSecrets]) {
      expect({ ...env, ...changes("/data", directory, env) }).toMatchObject({
        GITHUB_APP_ID: undefined,
        GITHUB_APP_PRIVATE_KEY: undefined,
        SHLVL: "1",
      })
    }
  }
  expect(withoutTokens({ ...env, COPY: "key" })).toHaveProperty("COPY", undefined)
})

test.each(["steward", "github-actions"])("a ready-made token of %s needs authors", async (slug) => {
  vi.stubEnv("GITHUB_TOKEN", world.github.tokens.installation(slug))
  expect((await world.connect()).login).toBe(`${slug}[bot]`)
  expect(await doctor({})).toMatchObject({
    status: "failed",
    detail: expect.stringContaining('Set "authors"'),
  })
  expect(await doctor()).toMatchObject({ status: "ok" })
})

test.each([
  ["contents", "read", "failed", "Contents (write), Workflows"],
  ["issues", "read", "failed", "Issues (write)."],
  ["pull_requests", "read", "failed", "Pull requests (write)."],
  ["workflows", undefined, "warning", "Workflows (write)."],
  ["checks", undefined, "warning", "Checks (read)."],
  ["statuses", undefined, "warning", "Commit statuses (read)."],
  ["actions", undefined, "warning", "Actions (read)."],
] as const)("doctor names a missing permission for %s", async (grant, level, status, named) => {
  const grants = { ...ALL_GRANTS, [grant]: level }
  vi.stubEnv("GITHUB_TOKEN", world.github.tokens.fineGrained("steward-bot", grants))
  expect(await doctor()).toMatchObject({ status, fix: expect.stringContaining(`App ${named}`) })
  expect([world.repo.issues(), world.repo.branches()]).toEqual([[], ["main"]])
})

test("doctor takes GitHub's word that an App may not push workflows", async () => {
  useApp({ ...ALL_GRANTS, workflows: undefined })
  expect((await doctor()).detail).toContain("Without Workflows")
  expect(world.repo.requests("/git/trees")).toEqual([])
})
