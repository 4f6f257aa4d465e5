import { execFileSync } from "node:child_process"
import { expect, it } from "vitest"

/** Every module that importing `entry` brings along. */
function modulesOf(entry: string): string[] {
  const script = `
    import { registerHooks } from "node:module"
    registerHooks({ load: (url, context, next) => (console.log(url), next(url, context)) })
    await import(${JSON.stringify(new URL(entry, import.meta.url))})`
  const args = ["--input-type=module", "--eval", script]
  return execFileSync(process.execPath, args, { encoding: "utf8" }).split("\n")
}

const ONLY_FOR_WORK = [
  "/effect/dist/process/",
  "/NodeChildProcessSpawner",
  "/src/layers/git/git.ts",
  "/src/programs/goal/gate.ts",
  "/src/programs/localJob/engine.ts",
  "/src/programs/bot/engine.ts",
  "/@octokit/",
  "/@effect/sql-pg/",
  "/mdast-util-from-markdown/",
]

// One import in the wrong place would add to the start and the memory of every project.
it("loads nothing for programs, reviews, jobs or the bot until there is work", () => {
  const loaded = modulesOf("../../src/hosts/opencode2/plugin.ts")
  expect(loaded).toContainEqual(expect.stringContaining("/src/layers/SqliteStore.ts"))
  expect(loaded.filter((url) => ONLY_FOR_WORK.some((part) => url.includes(part)))).toEqual([])
})
