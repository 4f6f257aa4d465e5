import { randomBytes } from "node:crypto"
import { rmSync, symlinkSync } from "node:fs"
import { describe, expect, it } from "@effect/vitest"
import { Effect } from "effect"
import { receipt } from "../../../src/programs/goal/reports.ts"
import type { Files } from "../../support/repository.ts"
import { APPROVED, asking, claim, reviewing } from "../../support/reviewing.ts"
import { goalCommand, SESSION, state } from "../../support/simulation.ts"
import { useScratch } from "../../support/workspace.ts"

const scratch = useScratch()

const PROJECT = {
  ".gitignore": ".env\n",
  ".env": "TOKEN=oldName\n",
  "src/a.js": "export const oldName = 1\n",
  "src/deep/b.ts": "// one\nimport { oldName } from '../a.js'\n",
  "app/[id]/page.tsx": "page\n",
  "docs/use me.md": "Call OLDNAME.\n",
}

/** What one round of look-ups is answered. */
const answerTo = Effect.fnUntraced(function* (files: Files, lines: string[], git = true) {
  const { simulation, requests } = reviewing(scratch, files, [asking(...lines)], { git })
  yield* simulation.provide(Effect.andThen(goalCommand("Rename it"), claim))
  return requests[1]!
})

const sections = (answer: string) =>
  [...answer.matchAll(/^<(\w+-\w+)>\n.*\n([^]*?)\n<\/\1>/gm)].map(([, , content]) => content!)

describe("search", () => {
  it.effect("finds lines in the claimed files, and none that are ignored or behind a link", () => {
    const { simulation, requests, repository, write } = reviewing(scratch, PROJECT, [
      asking(String.raw`search: \boldName\b`, "search: `/oldname\\./i`", "search: -f nowhere"),
    ])
    return simulation.provide(
      Effect.gen(function* () {
        yield* goalCommand("Rename it")
        yield* write({ "src/a.js": "export const newName = 1\n", "new.js": "oldName()\n" })
        symlinkSync(".env", repository.path("link"))
        repository.write({ "big.bin": randomBytes(9_000_000) })
        yield* claim
        expect(sections(requests[1]!)).toEqual([
          "new.js:1:oldName()\nsrc/deep/b.ts:2:import { oldName } from '../a.js'",
          '"docs/use me.md":1:Call OLDNAME.',
          "No line matches.",
        ])
        expect(yield* state).toBe("complete")
      }),
    )
  })

  it.effect("gives the project's own code before vendored code", () =>
    Effect.gen(function* () {
      const answer = yield* answerTo({ "vendor/a": "x\n", "web/a": "x\n" }, ["search: x"])
      expect(sections(answer)).toEqual(["web/a:1:x\nvendor/a:1:x"])
    }),
  )

  it.effect("answers a bad or a runaway pattern with a message", () =>
    Effect.gen(function* () {
      const files = { "a.txt": `${"a".repeat(5000)}!b\n` }
      const answer = yield* answerTo(files, ["search: (unclosed", "search: ^(a+)+b"])
      expect(sections(answer)).toEqual([
        expect.stringMatching(/^Not supplied: .*missing closing parenthesis/),
        expect.stringMatching(/^Not supplied: .*match limit/),
      ])
    }),
  )

  it.effect("cuts many matches without losing a file, and a long line around its match", () =>
    Effect.gen(function* () {
      const files = {
        "a.txt": "needle\n".repeat(20_000),
        "z.min.js": `${"é".repeat(50_000)}needle${"x".repeat(50_000)}\n`,
      }
      const answer = yield* answerTo(files, ["search: needle"])
      expect(answer).toMatch(/^z\.min\.js:1:…é+needlex+…$/m)
      expect(answer).toContain("matches of 20,001 in 2 files")
      expect(answer.length).toBeLessThan(13_000)
    }),
  )
})

describe("list", () => {
  it.effect("takes a folder or a glob", () =>
    Effect.gen(function* () {
      const globs = ["src/", "*.{js,md}", "**/deep/**", "app/[id]", ".", "absent", "../"]
      const answer = yield* answerTo(
        PROJECT,
        globs.map((glob) => `list: ${glob}`),
      )
      expect(sections(answer)).toEqual([
        "src/a.js\nsrc/deep/b.ts",
        '"docs/use me.md"\nsrc/a.js',
        "src/deep/b.ts",
        '"app/[id]/page.tsx"',
        '.gitignore\n"app/[id]/page.tsx"\n"docs/use me.md"\nsrc/a.js\nsrc/deep/b.ts',
        "No file matches.",
        "Not supplied: it is outside the workspace.",
      ])
    }),
  )

  it.effect("folds folders that do not fit", () =>
    Effect.gen(function* () {
      const names = Array.from({ length: 600 }, (_, n) => `src/part${n % 2}/a-long-name-${n}.js`)
      const answer = yield* answerTo(Object.fromEntries(names.map((name) => [name, ""])), [
        "list: .",
      ])
      expect(answer).toContain(
        "src/part0/ (300 files)\nsrc/part1/ (300 files)\n(Cut: there are 600",
      )
    }),
  )
})

describe("file", () => {
  const large = Array.from(
    { length: 400 },
    (_, n) => `function step${n}() {\n${"  work(with, all, the, arguments)\n".repeat(8)}}\n`,
  ).join("")

  it.effect("gives a large one as an outline and its first part, and then any range", () =>
    Effect.gen(function* () {
      const lines = ["file: big.js", "file: big.js:3991-3992", "file: big.js:9000-9001"]
      const answer = yield* answerTo({ "big.js": large }, lines)
      expect(answer).toContain("big.js is too large to give whole (4,000 lines")
      expect(answer).toContain("3981:function step398() {\n3991:function step399() {\nLines 1-")
      expect(answer).toContain("big.js:3991-3992 of 4000\n3991:function step399() {\n3992:  work(")
      expect(answer).toContain("there are no such lines")
      expect(answer.length).toBeLessThan(61_000)
    }),
  )

  it.effect("numbers the lines of a whole one, and reads several ranges as one", () =>
    Effect.gen(function* () {
      const answer = yield* answerTo({ a: "v\nw\nx\ny\nz\n" }, ["file: a", "file: a:2-2,3-4"])
      expect(sections(answer)).toEqual(["1:v\n2:w\n3:x\n4:y\n5:z", "2:w\n3:x\n4:y"])
    }),
  )

  it.effect("is all that there is outside git", () =>
    Effect.gen(function* () {
      const answer = yield* answerTo(PROJECT, ["file: src/a.js", "search: TOKEN", "list: ."], false)
      expect(answer).toContain("export const oldName")
      expect(answer.match(/outside git there is no search or list/g)).toHaveLength(2)
      expect(answer).not.toContain(".env")
    }),
  )
})

it.effect("asks for a decision after six rounds", () => {
  const more = Array.from({ length: 7 }, () => asking("search: oldName"))
  const { simulation, requests } = reviewing(scratch, PROJECT, more)
  return simulation.provide(
    Effect.gen(function* () {
      yield* Effect.andThen(goalCommand("Rename it"), claim)
      expect(requests.filter((request) => request.includes("src/a.js:1:"))).toHaveLength(6)
      expect(requests.at(-1)).toContain("Decide now")
      expect([requests.length, yield* state]).toEqual([8, "complete"])
    }),
  )
})

it.effect.each([
  ["search: oldName", { "late.js": "oldName\n" }, "active"],
  ["search: oldName", { "late.js": "other\n" }, "complete"],
  ["list: src", { "src/late.js": "" }, "active"],
  ["list: src", { "src/a.js": "edited\n" }, "complete"],
  ["file: ./src/a.js:1-1", { "src/a.js": "edited\n" }, "active"],
] as const)("after %s, a change of %j leaves the goal %s", ([line, change, expected]) => {
  const { simulation, repository } = reviewing(scratch, PROJECT, [
    asking(line),
    () => (repository.write(change), APPROVED),
  ])
  return simulation.provide(
    Effect.gen(function* () {
      yield* Effect.andThen(goalCommand("Rename it"), claim)
      expect(yield* state).toBe(expected)
    }),
  )
})

it.effect("shows each requirement in the receipt, and marks a citation that does not exist", () => {
  const { simulation, repository } = reviewing(scratch, PROJECT, [
    [
      APPROVED,
      "met: the import | export -- see `src/deep/b.ts:2` and app/[id]/page.tsx:1",
      "met: the guide — docs/use me.md:1",
      "met: it is removed -- src/a.js",
      "met: it serves -- curl http://localhost:3000 at 12:30, npm test -- --run",
      "met: too far -- src/deep/b.ts:1-3",
      "met: more lines -- src/deep/b.ts:1, :2 and :1",
      "met: one too many -- src/deep/b.ts:1,7",
      "met: short -- b.ts:2, b/src/deep/b.ts:1, p/b.ts:1",
      "met: made up -- src/none.js:1, .env:1",
    ].join("\n"),
  ])
  return simulation.provide(
    Effect.gen(function* () {
      yield* goalCommand("Rename it")
      rmSync(repository.path("src/a.js"))
      yield* claim
      expect((yield* receipt(SESSION)).match(/^\| met .*/gm)).toEqual([
        "| met | the import \\| export | see `src/deep/b.ts:2` and app/[id]/page.tsx:1 |",
        "| met | the guide | docs/use me.md:1 |",
        "| met | it is removed | src/a.js |",
        "| met | it serves | curl http://localhost:3000 at 12:30, npm test -- --run |",
        "| met | too far | (not found: src/deep/b.ts:3) src/deep/b.ts:1-3 |",
        "| met | more lines | src/deep/b.ts:1, :2 and :1 |",
        "| met | one too many | (not found: src/deep/b.ts:7) src/deep/b.ts:1,7 |",
        "| met | short | (not found: p/b.ts:1) b.ts:2, b/src/deep/b.ts:1, p/b.ts:1 |",
        "| met | made up | (not found: src/none.js:1, .env:1) src/none.js:1, .env:1 |",
      ])
      expect(yield* state).toBe("complete")
    }),
  )
})
