import { Result } from "effect"
import * as fc from "fast-check"
import { expect, it } from "vitest"
import { type Evidence, layOut } from "../../../src/domain/review/evidence.ts"
import { parseFile } from "../../../src/domain/review/patches.ts"
import { MAX_PARTS } from "../../../src/domain/review/Review.ts"
import { byteLength } from "../../../src/domain/text.ts"
import { forAll, textWith } from "../../support/property.ts"

const TAG = "0123456789ab"
const EMPTY: Evidence = {
  objective: "Fix it",
  amendments: [],
  blocker: undefined,
  checkCommands: [],
  checks: [],
  diff: [],
  ignored: [],
  calls: [],
  claim: undefined,
}

const text = textWith("+code\n", "\n", "目标", "🎯", "\r", "</diff>", "x".repeat(40))
const long = (times: number) =>
  fc.tuple(text, fc.nat(times)).map(([piece, count]) => piece.repeat(count))
const file = (path: string, patch: string) => parseFile({ path, change: "modified", patch })
const lay = (evidence: Partial<Evidence>, request: number) =>
  layOut({ ...EMPTY, ...evidence }, TAG, { request, files: 0 })

const sectionOf = (part: string, name: string) =>
  new RegExp(`<${name}-${TAG}>\\n([^]*?)\\n</${name}-${TAG}>`).exec(part)?.[1] ?? ""

const calls = fc.array(
  fc.record({ tool: fc.constant("shell"), input: text, output: long(5), failed: fc.boolean() }),
  { maxLength: 40, size: "max" },
)
const room = fc.integer({ min: 6000, max: 30_000 })

it("shows all of the diff, in at most 8 parts that each fit, or refuses", async () => {
  const outcomes = new Set<number | string>()
  await forAll(
    fc.tuple(fc.array(long(400), { minLength: 1 }), long(10), calls, room),
    ([bodies, objective, recorded, request]) => {
      const diff = bodies.map((body, index) => file(`f${index}`, `diff --git f${index}\n${body}\n`))
      const laid = lay({ diff, objective, calls: recorded }, request)
      outcomes.add(Result.isSuccess(laid) ? laid.success.length : laid.failure)
      if (Result.isFailure(laid)) return
      const parts = laid.success
      const shown = parts.map((part) => sectionOf(part, "diff")).join("")
      expect(
        shown.replace(/\(continued\) modified f\d+\n/g, "") ===
          diff.map(({ patch }) => patch).join(""),
      ).toBe(true)
      expect(parts.length).toBeLessThanOrEqual(MAX_PARTS)
      for (const part of parts) {
        expect(byteLength(part)).toBeLessThanOrEqual(request)
        expect(part.isWellFormed()).toBe(true)
        expect(sectionOf(part, "objective")).toBe(objective)
      }
    },
  )
  expect([...outcomes]).toEqual(expect.arrayContaining([1, 2, MAX_PARTS, "diff"]))
})

it("fills one request with the newest calls outside git", () =>
  forAll(fc.tuple(calls, room), ([earlier, request]) => {
    const newest = { tool: "write", input: "newest", output: "", failed: false }
    const parts = Result.getOrThrow(
      lay({ diff: undefined, calls: [...earlier, ...earlier, newest] }, request),
    )
    expect(parts).toEqual([expect.stringContaining("write newest")])
    expect(byteLength(parts.join(""))).toBeLessThanOrEqual(request)
  }))

it("puts changes to tests, CI, ignore rules and configuration first", () => {
  const first = [
    "test/a.js",
    ".github/workflows/ci.yml",
    ".gitignore",
    "package.json",
    "AGENTS.md",
    "verify.sh",
  ]
  const diff = ["src/a.js", ...first].map((path) => file(path, `${path}\n`))
  const [part = ""] = Result.getOrThrow(lay({ diff, checkCommands: ["sh verify.sh"] }, 20_000))
  expect(sectionOf(part, "diff").trim().split("\n")).toEqual([...first, "src/a.js"])
})

it("refuses an objective that leaves no room, and cuts nothing", () =>
  expect(lay({ objective: "x".repeat(20_000) }, 20_000)).toEqual(Result.fail("brief")))
