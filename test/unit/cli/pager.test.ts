import { spawnSync } from "node:child_process"
import { join } from "node:path"
import { expect, it } from "vitest"
import { Repository } from "../../support/repository.ts"
import { useScratch } from "../../support/workspace.ts"

const scratch = useScratch()
const source = (path: string) => JSON.stringify(new URL(`../../../src/${path}`, import.meta.url))

/** What a process prints that pages a text with an escape in it. */
const paged = (pager: string, isTerminal: boolean): string => {
  const project = new Repository(scratch)
  project.git("config", "core.pager", pager)
  const program = `
    import { Effect } from ${JSON.stringify(import.meta.resolve("effect"))}
    import { page } from ${source("cli/pager.ts")}
    import { layer } from ${source("layers/node.ts")}
    process.stdout.isTTY = ${isTerminal}
    await Effect.runPromise(Effect.provide(page("a\\u001B[2J\\n" + "b\\n".repeat(100_000)), layer))`
  project.write({ "page.mjs": program })
  const { stdout, status } = spawnSync(process.execPath, [join(project.directory, "page.mjs")], {
    cwd: project.directory,
    env: { ...process.env, GIT_PAGER: undefined },
    encoding: "utf8",
  })
  expect(status).toBe(0)
  return stdout
}

it("gives git's pager text without escapes, and lets it quit early", () =>
  expect(paged("sed 's/^/paged /; q'", true)).toBe("paged a\uFFFD[2J\n"))

it.for([
  ["sed 's/^/paged /'", false],
  ["no-such-pager", true],
] as const)("prints plainly with %j when on a terminal is %j", ([pager, isTerminal]) =>
  expect(paged(pager, isTerminal)).toMatch(/^a\uFFFD\[2J\nb\n/),
)
