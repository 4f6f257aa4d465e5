import { execFileSync } from "node:child_process"
import { expect, it } from "vitest"
import { useScratch } from "../support/workspace.ts"

const cwd = useScratch()

it("runs the tests with none of the machine's git settings", () => {
  expect(execFileSync("git", ["config", "--list"], { cwd, encoding: "utf8" })).toBe("")
})
