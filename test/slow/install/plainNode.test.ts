import { spawnSync } from "node:child_process"
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs"
import { tmpdir } from "node:os"
import { delimiter, join } from "node:path"
import { afterAll, beforeAll, expect, test } from "vitest"
import { generate } from "../../../scripts/generate.ts"
import { CHECKOUT } from "../../support/host.ts"
import { npm, pack } from "../../support/package.ts"

const project = mkdtempSync(join(tmpdir(), "steward-user-"))

const PROGRAM = `
import { Effect } from "effect"
import { Reviewer, Store, Workspace } from "opencode-steward"
import { type GoalView, StewardRpc } from "opencode-steward/rpc"
import { fakeWorkspace, memoryStore, scriptedReviewer, withMethods } from "opencode-steward/testing"

// @ts-expect-error Turns are counted.
export const turns: GoalView["usage"]["turns"] = "many"
// @ts-expect-error A reviewer answers with text.
scriptedReviewer(() => 1)
// @ts-expect-error It gives another service.
export const wrong = withMethods(Reviewer, () => ({}))(fakeWorkspace) satisfies typeof fakeWorkspace

const workspace = withMethods(Workspace, () => ({ protect: () => Effect.succeed(7) }))(fakeWorkspace)
const methods = Effect.provide(Workspace.useSync((service) => Object.keys(service)), workspace)
console.log(StewardRpc.id, (await Effect.runPromise(methods)).includes("protect"))

export const queue = () =>
  Effect.runPromise(Effect.provide(Store.use(({ goals }) => goals.queue("ses_1")), memoryStore))
`

function run(command: string, args: string[], PATH = process.env.PATH) {
  const env = { ...process.env, PATH }
  const { status, stdout, stderr } = spawnSync(command, args, {
    cwd: project,
    env,
    encoding: "utf8",
  })
  expect(status, stdout + stderr).toBe(0)
  return stdout
}

beforeAll(async () => {
  writeFileSync(join(project, "package.json"), '{ "type": "module" }')
  await npm(project, "install", "--prefer-offline", "--no-audit", await pack(project))
})

afterAll(() => rmSync(project, { recursive: true }))

test("a plain Node project type-checks and runs against the installed package", () => {
  writeFileSync(join(project, "main.ts"), PROGRAM)
  const tsc = join(CHECKOUT, "node_modules/typescript/bin/tsc")
  const options = ["--strict", "--exactOptionalPropertyTypes", "--module", "nodenext"]
  run(process.execPath, [tsc, ...options, "--target", "esnext", "main.ts"])

  // The system's Node may be one that has no SQLite, which only `memoryStore` needs.
  const system = process.env.PATH?.split(delimiter).filter((it) => !it.includes("node_modules"))
  expect(run("node", ["main.js"], system?.join(delimiter))).toBe("steward true\n")
  const query =
    'import { queue } from "./main.js"; console.log(...(await Promise.all([queue(), queue()])))'
  expect(run(process.execPath, ["--input-type=module", "-e", query])).toBe("steward true\n[] []\n")
})

test("no script would make a git install build the package", () => {
  const { scripts } = JSON.parse(readFileSync(join(CHECKOUT, "package.json"), "utf8"))
  const building = /^(?:build|prepare|prepack|(?:pre|post)?install)$/
  expect(Object.keys(scripts).filter((name) => building.test(name))).toEqual([])
})

test("generated/ is what `npm run generate` would write now", async () => {
  await generate(join(project, "fresh"))
  run("git", ["diff", "--no-index", "--exit-code", join(CHECKOUT, "generated"), "fresh"])
})
