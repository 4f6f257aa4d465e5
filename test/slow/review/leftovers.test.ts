import { renameSync, rmSync } from "node:fs"
import { describe, expect, it } from "vitest"
import { lines, useFirstRequest } from "../../support/firstRequest.ts"
import type { Files } from "../../support/repository.ts"

const firstRequest = useFirstRequest()

describe("leftovers", () => {
  it.each([
    [
      "a.js",
      "export function loadAll(path) {",
      "export function readAll(path) {",
      "loadAll",
      "removed",
    ],
    [
      "a.ts",
      "  async loadAll(path: string) {",
      "  async loadAll(path: string, mode: Mode) {",
      "loadAll",
      "new signature",
    ],
    ["a.py", "    def load_all(self):", "    def read_all(self):", "load_all", "removed"],
    [
      "a.py",
      "def load_all(\n    path,\n):",
      "def load_all(\n    path,\n    mode,\n):",
      "load_all",
      "new signature",
    ],
    [
      "a.go",
      "func (s *Store) LoadAll() error {",
      "func (s *Store) LoadAll(n int) error {",
      "LoadAll",
      "new signature",
    ],
    ["a.rs", "pub const MAX_SIZE: usize = 4;", "", "MAX_SIZE", "removed"],
    [
      "a.java",
      "  public int loadAll(int n) {",
      "  public int readAll(int n) {",
      "loadAll",
      "removed",
    ],
    ["a.js", "if (options.maxAge) stop()", "if (options.maxLife) stop()", "maxAge", "replaced"],
  ])("in %s follow from: %s", async (path, old, fresh, name, fate) => {
    const { section } = await firstRequest({
      before: {
        [path]: `${old}\n`,
        "docs/use.md": `Intro\nCall ${name} first.\nNot ${name}Twice.\n`,
        "CHANGELOG.md": `Added ${name}.\n`,
        ".gitignore": ".env\n",
        ".env": name,
      },
      after: { [path]: `${fresh}\n` },
    })
    expect(section("leftovers")).toBe(`"${name}" (${fate}):\ndocs/use.md:2:Call ${name} first.`)
  })

  it("include imports of a file that was moved", async () => {
    const { section } = await firstRequest({
      before: { "lib/tools.js": "x\n", "b.js": "require('./lib/tools')\n// good tools\n" },
      also: ({ directory }) => renameSync(`${directory}/lib/tools.js`, `${directory}/lib/kit.js`),
    })
    expect(section("leftovers")).toBe(`"lib/tools.js" (old path):\nb.js:1:require('./lib/tools')`)
  })

  it("include a flag or a value that the objective names, and say when none is left", async () => {
    const { section } = await firstRequest({
      objective: "Drop --dry-run and `a+b[`, and raise 5000 to 9000",
      before: { run: "go --dry-run 5000\na+b[\n", "help.txt": "--dry-run\nwaits 5000 ms\n50000\n" },
      after: { run: "go 9000\n" },
    })
    expect(section("leftovers")).toMatch(
      /help.txt:1:--dry-run\n[^]*help.txt:2:waits 5000 ms\nNo use outside the diff: "a\+b\["$/,
    )
  })

  it("include a copy of a changed line, and put the likest of many uses first", async () => {
    const other = lines(200, (n) => `log(maxSize, ${n})`)
    const { section } = await firstRequest({
      objective: "Lower maxSize",
      before: {
        "a.js": "set({ maxSize: 4 * KILO })\n  escapes['/'] = SLASH\n",
        "b.js": `${other}init({ maxSize: 4 * KILO })\nescapes['/'] = SLASH\n`,
      },
      after: { "a.js": "set({ maxSize: 2 * KILO })\n" },
    })
    expect(section("leftovers")).toContain('"maxSize" (on a changed line):\nb.js:201:init(')
    expect(section("leftovers")).toContain("(same line):\nb.js:202:escapes['/'] = SLASH")
  })

  it("include the other lists that hold a new entry's neighbour", async () => {
    const { section } = await firstRequest({
      before: { "a.js": "rules.add('trim')\n", "preset.js": "[\n  'trim',\n]\ntext.trim()\n" },
      after: { "a.js": "rules.add('trim')\nrules.add('pad')\n" },
    })
    expect(section("leftovers")).toBe(
      `"trim" (listed beside a new name, but "pad" is not here):\npreset.js:2:  'trim',`,
    )
  })

  it("leave out a list that has the new entry, but not another in the same file", async () => {
    const file = (rule: string, entry: string) =>
      `rules.add('trim')\n${rule}strict = [\n  'trim',\n  'sort',\n${entry}]\nloose = [\n  'trim',\n]\n`
    const { section } = await firstRequest({
      before: { "a.js": file("", ""), "dist/a.js": file("", "") },
      after: { "a.js": file("rules.add('pad')\n", "  'pad',\n") },
    })
    expect(section("leftovers").match(/^\S+:\d+:/gm)).toEqual(["a.js:9:"])
  })

  it("include the files that have an option's model, and lack the option", async () => {
    const types = "interface Options {\n  debug?: boolean\n"
    const { section } = await firstRequest({
      objective: "Add quiet, to be set in all the ways that debug is",
      before: { "a.ts": `${types}}\n`, "cli.js": "flags = /path|debug/\n" },
      after: { "a.ts": `${types}  quiet?: boolean\n}\n` },
    })
    expect(section("leftovers")).toBe(
      '"debug" (model for a new name, but "quiet" is not here):\ncli.js:1:flags = /path|debug/',
    )
  })

  it("say which names have no use left, a module's among them", async () => {
    const story = (more: Files) =>
      firstRequest({
        before: { "date-parser.js": "function parseDate() {}\n", ...more },
        also: (repository) => rmSync(repository.path("date-parser.js")),
      })
    expect((await story({ "a.md": "my-date-parser\n" })).section("leftovers")).toBe(
      'No use outside the diff: "parseDate", "date-parser.js"',
    )
    const files = { "a.md": "See date-parser.\n", "CHANGELOG.md": "parseDate\n" }
    expect((await story(files)).section("leftovers")).toBe(
      '"date-parser.js" (old path):\na.md:1:See date-parser.\nUses not shown of "parseDate": 1 in CHANGELOG.md',
    )
  })

  it("put code first, and give one line of a built file", async () => {
    const { section } = await firstRequest({
      before: {
        "lib/a.js": "function loadAll() {}\n",
        "dist/all.js": "loadAll()\n".repeat(60),
        "docs/use.md": "loadAll\n",
        "lib/b.js": "loadAll()\n",
      },
      after: { "lib/a.js": "function readAll() {}\n" },
    })
    expect(section("leftovers").split("\n").slice(1)).toEqual([
      "lib/b.js:1:loadAll()",
      "docs/use.md:1:loadAll",
      "dist/all.js:1:loadAll()",
      'Uses not shown of "loadAll": 59 in dist/all.js',
    ])
  })

  it("give a few uses of a number from each file, and count the rest", async () => {
    const { section } = await firstRequest({
      objective: "Raise the limit from 20 to 50",
      before: { "a.js": "max = 20\n", "b.js": "pad(20)\n".repeat(30), "c.md": "At most 20.\n" },
      after: { "a.js": "max = 50\n" },
    })
    expect(section("leftovers")).toMatch(
      /\nb.js:4:pad\(20\)\nc.md:1:At most 20.\nUses not shown of "20": 26 in b.js$/,
    )
  })

  it("follow a name with a star, and not the object that it is on", async () => {
    const rest = "req.getB = old\nreq.other = 1\n"
    const { section } = await firstRequest({
      objective: "Remove the req.get* aliases",
      before: { "a.js": `req.getA = old\n${rest}` },
      after: { "a.js": rest },
    })
    expect(section("leftovers")).toBe('"req.get*" (replaced):\na.js:1:req.getB = old')
  })

  it("do not follow vendored code, an import, or a plain word that the objective happens to have", async () => {
    const header = "from pathlib import Path\n"
    const { section } = await firstRequest({
      objective: "Tidy the plan",
      before: {
        "vendor/a.py": "def load_all():\n",
        "a.py": `${header}run(job.plan)\n`,
        "b.py": `${header}load_all()\n${"show(job.plan)\n".repeat(20)}`,
      },
      after: { "vendor/a.py": "", "a.py": "" },
    })
    expect(section("leftovers")).toBe("")
  })

  it("include a member whose owner changed", async () => {
    const { section } = await firstRequest({
      objective: "Move app.maxAge to the cache",
      before: { "a.js": "use(app.maxAge)\n", "b.js": "log(app.maxAge)\n" },
      after: { "a.js": "use(cache.maxAge)\n" },
    })
    expect(section("leftovers")).toBe('"app.maxAge" (replaced):\nb.js:1:log(app.maxAge)')
  })

  it("include a call that a new helper replaces elsewhere", async () => {
    const { section } = await firstRequest({
      before: { "a.js": lines(4, (n) => `throw new RangeError(${n})`) },
      after: {
        "a.js": `${lines(3, (n) => `throw coded(${n})`)}throw new RangeError(3)\n`,
        "b.js": "coded = (n) => new RangeError(n)\n",
      },
    })
    expect(section("leftovers")).toBe('"RangeError" (replaced):\na.js:4:throw new RangeError(3)')
  })

  it("give a common name's uses only in the changed files", async () => {
    const { section } = await firstRequest({
      before: { "a.js": "console.log(1)\nconsole.log(2)\n", "b.js": "console.log(3)\n".repeat(50) },
      after: { "a.js": "console.error(1)\nconsole.log(2)\n" },
    })
    expect(section("leftovers")).toBe(
      '"console.log" (replaced):\na.js:2:console.log(2)\nUses not shown of "console.log": 50 in b.js',
    )
  })

  it("include the callers of a changed constructor", async () => {
    const { section } = await firstRequest({
      before: { "a.py": "class Pool:\n    def __init__(self):\n", "b.py": "Pool()\nPool.size\n" },
      after: { "a.py": "class Pool:\n    def __init__(self, size):\n" },
    })
    expect(section("leftovers")).toBe('"Pool" (new signature):\nb.py:1:Pool()')
  })

  it("only name a common word, and are absent if only a body changed", async () => {
    const { section } = await firstRequest({
      before: {
        "a.js": "function get() {}\nfunction keepIt(a) { return 1 }\n",
        "b.js": lines(500, (n) => `map.get(${n}); keepIt()`),
      },
      after: { "a.js": "function keepIt(a) { return 2 }\n" },
    })
    expect(section("leftovers")).toBe('Uses not shown of "get": 500 in b.js')
  })
})
