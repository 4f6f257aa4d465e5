import { renameSync, rmSync, symlinkSync } from "node:fs"
import { describe, expect, it } from "vitest"
import { Effect } from "effect"
import { TestClock } from "effect/testing"
import { parseFile } from "../../../src/domain/review/patches.ts"
import { whySensitive } from "../../../src/domain/review/sensitive.ts"
import { noteToolCall } from "../../../src/programs/goal/turns.ts"
import type { Files, Repository } from "../../support/repository.ts"
import { claim, reviewing } from "../../support/reviewing.ts"
import { goalCommand, SESSION } from "../../support/simulation.ts"
import { useScratch } from "../../support/workspace.ts"

const scratch = useScratch()

type Call = [tool: string, input: unknown, output?: string, failed?: boolean]

interface Story {
  objective?: string
  before: Files
  after?: Files
  /** Work that is not a write. */
  also?: (repository: Repository) => unknown
  calls?: (repository: Repository) => Call[]
  git?: boolean
}

/** Gives the reviewer's first request, and a reader of its sections. */
async function firstRequest({ objective = "Do it", before, after = {}, ...story }: Story) {
  const { simulation, requests, repository } = reviewing(scratch, before, [], { git: story.git })
  const work = Effect.gen(function* () {
    yield* goalCommand(`-- ${objective}`)
    repository.write(after)
    story.also?.(repository)
    for (const [tool, input, output = "", failed = false] of story.calls?.(repository) ?? []) {
      yield* noteToolCall(SESSION, { tool, input, output, failed })
    }
    yield* claim
  })
  await Effect.runPromise(Effect.provide(simulation.provide(work), TestClock.layer()))
  const text = requests[0]!
  const all = (name: string) =>
    Array.from(
      text.matchAll(new RegExp(`^<(${name}-\\w+)>\\n([^]*?)\\n</\\1>`, "gm")),
      (found) => found[2]!,
    )
  return { text, all, section: (name: string) => all(name).join("\n") }
}

const lines = (amount: number, line: (n: number) => string) =>
  Array.from({ length: amount }, (_, n) => `${line(n)}\n`).join("")

const diffOf = async (before: Files, after: Files) =>
  (await firstRequest({ before, after })).section("diff")

describe("a file that the objective names", () => {
  const spec = lines(30, (n) => `- requirement ${n}`)

  it("is shown as it stood at the start, though the worker trimmed it", async () => {
    const { section } = await firstRequest({
      objective: "Implement docs/spec.md.",
      before: { "docs/spec.md": spec },
      after: { "docs/spec.md": spec.replace("- requirement 29\n", "") },
    })
    expect(section("named-file-at-start")).toBe(`docs/spec.md (modified since)\n${spec}`)
  })

  it.each([
    ["see `docs/a.md`, and @docs/b.md!", ["docs/a.md", "docs/b.md"]],
    ["(./docs/a.md:12) and [the other](docs/b.md#top)", ["docs/a.md", "docs/b.md"]],
    [`follow "my plan.txt", or a.md's list`, ["docs/my plan.txt", "docs/a.md"]],
    [String.raw`docs\b.md and 按照docs/a.md实现`, ["docs/b.md", "docs/a.md"]],
    [
      "update the readme, the Makefile and app/[id]/page.tsx",
      ["README.md", "Makefile", "app/[id]/page.tsx"],
    ],
    ["fix src/index.ts", ["packages/web/src/index.ts"]],
    ["build it like twin.md at https://example.test/docs/a.md", []],
    ["read .env, ../outside.md, /etc/passwd and link.md", []],
  ])("is found in: %s", async (objective, expected) => {
    const paths = [
      "docs/a.md",
      "docs/b.md",
      "docs/my plan.txt",
      "README.md",
      "docs/README.md",
      "Makefile",
      "app/[id]/page.tsx",
      "packages/web/src/index.ts",
      "packages/api/src/index.ts",
      "build",
      "x/twin.md",
      "y/twin.md",
      ".env",
      "../outside.md",
    ]
    const { all } = await firstRequest({
      objective,
      before: { ...Object.fromEntries(paths.map((path) => [path, path])), ".gitignore": ".env" },
      after: { "packages/web/new.ts": "new\n" },
      also: (repository) => symlinkSync(".env", repository.path("link.md")),
    })
    expect(all("named-file-at-start").map((text) => text.split("\n")[1])).toEqual(
      expected.map((path) => `1:${path}`),
    )
  })

  it.each([
    ["Fix the report under notes, the one about numbers", ["notes/mangled-numbers.md"]],
    ["Do what is in the plans folder", ["plans/a.md"]],
    ["See plans/", ["plans/a.md"]],
    ["Fix one of the reports in notes", []],
    ["Fix the crash in lib", []],
    ["It plans badly", []],
  ])("is found by its folder in: %s", async (objective, expected) => {
    const notes = ["mangled-numbers", "crash", "slow"].map((name) => `notes/${name}.md`)
    const paths = [...notes, "plans/a.md", "lib/README.md", "lib/a.js"]
    const { all } = await firstRequest({
      objective,
      before: Object.fromEntries(paths.map((path) => [path, "text\n"])),
    })
    expect(all("named-file-at-start")).toEqual(
      expected.map((path) => `${path} (unchanged)\n1:text`),
    )
  })

  it("gives only its start if it is a changelog", async () => {
    const { section } = await firstRequest({
      objective: "Mend it. The changelog is done at release.",
      before: { "CHANGELOG.md": lines(600, (n) => `- fix ${n}`) },
    })
    expect(section("named-file-at-start")).toMatch(
      /^CHANGELOG.md \(unchanged\):1-10 of 600\n1:- fix 0\n[^]*\n10:- fix 9$/,
    )
  })

  it("is only named if the diff holds all of it", async () => {
    const { section } = await firstRequest({
      objective: "Do what a.md and b.md say",
      before: { "a.md": spec, "b.md": "one\ntwo\n" },
      after: { "b.md": "one\n" },
      also: (repository) => rmSync(repository.path("a.md")),
    })
    expect(section("named-file-at-start").split("\n")).toEqual([
      "a.md (deleted since): the diff shows every line that it had.",
      "b.md (modified since): the diff shows every line that it had.",
    ])
  })

  it("is not given again as the function around a hunk", async () => {
    const code = `function run() {\n${lines(20, (n) => `  step${n}()`)}}\n`
    const { text } = await firstRequest({
      objective: "Mend a.js",
      before: { "a.js": code },
      after: { "a.js": code.replace("step1()", "mended()") },
    })
    expect(text.match(/step15/g)).toHaveLength(1)
  })

  it("is cut if it is large, so that a small change's request stays small", async () => {
    const names = Array.from({ length: 10 }, (_, n) => `spec${n}.md`)
    const large = lines(5000, (n) => `## Part ${n} of oldName`)
    const { text, all, section } = await firstRequest({
      objective: `Follow ${names.join(", ")}`,
      before: {
        ...Object.fromEntries(names.map((name) => [name, large])),
        "a.js": "function oldName() {}\n",
      },
      after: { "a.js": "function newName() {}\n" },
      calls: () => Array.from({ length: 50 }, (_, n) => ["shell", { command: `try ${n}` }, large]),
    })
    expect(all("named-file-at-start")).toEqual(Array(8).fill(expect.stringContaining("too large")))
    expect(section("named-files-not-shown")).toBe("spec8.md\nspec9.md")
    expect(section("tool-calls")).toContain("try 49")
    expect(Buffer.byteLength(text)).toBeLessThan(30_000)
  })
})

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

describe("the function around a hunk", () => {
  const body = (indent: string) => lines(20, (n) => `${indent}step${n}()`)
  it.each([
    [
      "a.ts",
      "class A {\n  other() {\n    far()\n  }\n",
      "  async run(a: B): Promise<C> {\n",
      "    ",
      "  }\n",
    ],
    ["a.js", "far()\n", "exports.run = function (a) {\n", "  ", "}\n"],
    [
      "a.py",
      "class A:\n    far = 1\n",
      "    def run(\n        self,\n    ) -> None:\n",
      "        ",
      "",
    ],
    ["a.go", "var far = 1\n", "func (a *A) Run() error {\n", "\t", "}\n"],
    [
      "a.rs",
      "impl A {\n    const far: u8 = 1;\n",
      "    pub(crate) fn run<T>(&self)\n    where\n        T: B,\n    {\n",
      "        ",
      "    }\n",
    ],
    ["a.c", "int far;\n", "static int run(char *a)\n{\n", "\t", "}\n"],
    ["a.rb", "class A\n  far\n", "  def run\n", "    ", "  end\n"],
  ])("is shown whole in %s, and no more", async (path, above, first, indent, last) => {
    const old = `${above}${first}${body(indent)}${last}far()\n`
    const diff = await diffOf({ [path]: old }, { [path]: old.replace("step10()", "changed()") })
    const whole = `${first}${body(indent)}${last}`.replace(/^(?=.)/gm, " ")
    expect(diff.slice(diff.indexOf("@@\n") + 3)).toBe(
      whole.replace(` ${indent}step10()`, `-${indent}step10()\n+${indent}changed()`),
    )
  })

  it("leaves a patch that git can apply", async () => {
    const functions = lines(4, (n) => `function f${n}() {\n${body("  ")}}`).trimEnd()
    const edited = functions
      .replace("  step1()\n", "")
      .replace("step18()", "a()\n  b()\n  c()")
      .replace(/step9(?![^]*step9)/, "last")
    let project!: Repository
    const { section } = await firstRequest({
      before: { "a.js": functions },
      after: { "a.js": edited },
      also: (repository) => (project = repository),
    })
    project.write({ "a.js": functions, "shown.patch": section("diff") })
    project.git("apply", "shown.patch")
    expect(project.read("a.js")).toBe(edited)
    expect(section("diff").match(/^@@.*/gm)).toEqual(["@@ -1,23 +1,24 @@", "@@ -67,22 +68,22 @@"])
  })
})

describe("a change of whitespace", () => {
  const calls = (indent: string) => lines(10, (n) => `${indent}step${n}()`)

  it("is folded where it means nothing, but for one example", async () => {
    const file = (indent: string, last: string) => `run(\`a\`)\n${calls(indent)}\nend()\n${last}\n`
    const diff = await diffOf({ "a.js": file("\t", "old()") }, { "a.js": file("  ", "fresh()") })
    expect(diff).toContain("-\tstep0()\n~ 20 lines removed and added here differ only in")
    expect(diff).toContain("\n+  step0()\n")
    expect(diff).toContain("-old()\n+fresh()")
    expect(diff).not.toContain("step5")
  })

  it.each([
    ["a.py", "if a:\n", ""],
    ["a.yml", "a:\n", ""],
    ["Makefile", "all:\n", ""],
    ["a.js", "const text = `\n\n\n\n\n", "\n\n\n\n`\n"],
    ["a.js", "const text = `a ${b ? `\n", "` : ''}`\n"],
    ["a.js", "const tick = /`/, text = `\n", "`\n"],
    ["a.go", "var text = `\n", "http://a`\n"],
    ["a.rs", `const A: &'static str = "it's\n`, '";\n'],
    ["a.java", 'String a = """\n', '""";\n'],
  ])("is shown whole in %s after %j", async (path, above, below) => {
    const diff = await diffOf(
      { [path]: above + calls("\t") + below },
      { [path]: above + calls("  ") + below },
    )
    expect(diff.match(/^[-+]\s+step/gm)).toHaveLength(20)
  })

  it("hides no edit or reordering among the lines", async () => {
    const after = {
      "a.js": calls("  ").replace("step5()", "step5(1)"),
      "b.js": calls("  ").replace("step5()\n  step6", "step6()\n  step5"),
    }
    const diff = await diffOf({ "a.js": calls("\t"), "b.js": calls("\t") }, after)
    expect(diff.match(/^[-+]\s+step/gm)).toHaveLength(40)
  })
})

describe("a minified line", () => {
  const code = Array.from({ length: 3000 }, (_, n) => `f(${n},"😀");`).join("")

  it("is shown only where it differs, in each such place", async () => {
    const edited = code.replace("f(7,", "g(7,").replace("f(1500,", "").replace("f(2990", "h(2990")
    const diff = await diffOf({ "a.js": `${code}\n` }, { "a.js": `${edited}\n` })
    expect(diff.match(/^\+….*…$/gm)).toEqual([
      expect.stringContaining("g(7,"),
      expect.stringContaining('f(1499,"😀");"😀");f(1501'),
      expect.stringContaining("h(2990"),
    ])
    expect(diff).not.toMatch(/\p{Cs}/u)
    expect(diff.length).toBeLessThan(1200)
  })

  it("is left out beside a change, and whole if it is all new", async () => {
    const beside = await diffOf({ "a.js": `// 1\n${code}\n` }, { "a.js": `// 2\n${code}\n` })
    expect(beside).toContain("+// 2\n~ an unchanged line of 37,890 characters\n")
    const other = "x".repeat(code.length)
    expect(await diffOf({ "a.js": code }, { "a.js": other })).toContain(`\n+${other}\n`)
  })
})

describe("a move", () => {
  const steps = lines(8, (n) => `    step${n}()`)
  const moved = `def run():\n${steps}`
  const rest = lines(40, (n) => `kept${n} = 1`)

  it("of a function is folded, within a file or across two, and both places show", async () => {
    const within = await diffOf({ "a.py": moved + rest }, { "a.py": rest + moved })
    expect(within).toContain("-def run():\n~ 8 lines moved unchanged to a.py:41\n")
    expect(within).toContain("+def run():\n~ 8 lines moved unchanged from a.py:1\n")
    const across = await diffOf(
      { "a.py": moved + rest },
      { "a.py": rest, "b.py": moved, "c.py": moved },
    )
    expect(across.match(/^~.*|.*step3.*/gm)).toEqual([
      "~ 8 lines moved unchanged to b.py:1",
      "~ 8 lines moved unchanged from a.py:1",
      "+    step3()",
    ])
  })

  it.each([
    ["an edit", moved, moved.replace("step4()", "step4(1)")],
    ["another order", moved, moved.replace("step4()\n    step5", "step5()\n    step4")],
    ["other indentation", moved, moved.replace("    step7", "step7")],
    ["another name", moved, moved.replace("run", "walk")],
    ["bare statements", `if a:\n${steps}`, `if a:\n${steps}`],
  ])("with %s is shown whole", async (_, old, fresh) => {
    const diff = await diffOf({ "a.py": old + rest }, { "a.py": rest + fresh })
    expect(diff.match(/^[-+]\s*step/gm)).toHaveLength(16)
  })
})

it("names the packages that a lock file drops, and none that only changed version", async () => {
  const toml = (name: string, version: string) =>
    `[[package]]\nname = "${name}"\nversion = "${version}"\n`
  const entries: Record<string, (name: string, version: string) => string> = {
    "package-lock.json": (name, version) =>
      `    "node_modules/x/node_modules/${name}": {\n      "version": "${version}"\n    },`,
    "yarn.lock": (name, version) => `"${name}@^${version}", "${name}@*":\n  version "${version}"\n`,
    "pnpm-lock.yaml": (name, version) => `  '${name}@${version}':\n    resolution: {}\n`,
    "bun.lock": (name, version) => `    "${name}": ["${name}@${version}", "", {}],`,
    "go.sum": (name, version) => `${name} v${version}/go.mod h1:abc=`,
    "Gemfile.lock": (name, version) => `    ${name} (${version})`,
    "Cargo.lock": toml,
    "poetry.lock": toml,
    "uv.lock": toml,
  }
  const locks = (names: string[], version: string) =>
    Object.fromEntries(
      Object.entries(entries).map(([path, entry]) => [
        path,
        names.map((name) => `${entry(name, version)}\n`).join(""),
      ]),
    )
  const diff = await diffOf(locks(["kept", "@a/gone"], "1.0.0"), locks(["kept"], "2.0.0"))
  expect(diff.match(/^drops.*/gm)).toEqual(
    Object.keys(entries).map(() => "drops 1 package: @a/gone"),
  )
})

describe("a tool call", () => {
  const long = "x".repeat(5000)
  const patch = (path: string) =>
    `*** Begin Patch\n*** Update File: a.js\n+${long}\n*** Add File: ${path}\n+${long}`
  const repeats = (repository: Repository): Call[] => [
    ["write", { path: "a.js", content: long }],
    ["write", { content: long, filePath: repository.path("a.js") }],
    ["edit", { path: "./lib/../a.js", oldString: "old", newString: "new" }],
    ["read", { path: "a.js" }, "new"],
    ["patch", { patchText: "*** Begin Patch\n*** Update File: a.js\n+new" }],
    [
      "apply_patch",
      { patchText: patch("b.js") },
      "Success. Updated the following files:\nM a.js\nA b.js",
    ],
    ["shell", { command: "git diff --stat HEAD -- a.js" }],
    ["bash", { command: "cat a.js b.js" }],
  ]
  const others: Call[] = [
    ["write", { path: ".env", content: '","path":"a.js"' }],
    ["write", { path: "../a.js", content: "" }],
    ["write", { path: "yarn.lock", content: "by hand" }],
    ["write", { path: "a.js", content: "" }, "denied", true],
    ["read", { path: "same.js" }],
    [
      "patch",
      { patchText: patch(".env") },
      "Success. Updated the following files:\nM a.js\nA .env",
    ],
    ["shell", { command: "git diff && npm test" }],
    ["shell", { command: "git diff v1.0" }],
    ["shell", { command: "cat a.js > .env" }],
  ]
  const story = {
    before: { "a.js": "old\n", "same.js": "", ".gitignore": ".env\n" },
    after: { "a.js": "new\n", "b.js": "new\n", ".env": "", "yarn.lock": "by hand\n" },
    calls: (repository: Repository) => [...repeats(repository), ...others],
  }

  it("is left out only if the diff repeats it", async () => {
    const calls = (await firstRequest(story)).section("tool-calls")
    expect(calls).toMatch(/^\(Left out: 8 calls that the diff repeats.\)\nwrite {"path":".env"/)
    expect(calls.match(/^(result|failed): /gm)).toHaveLength(others.length)
  })

  it("is always shown outside git", async () => {
    const calls = (await firstRequest({ ...story, git: false })).section("tool-calls")
    expect(calls.match(/^(result|failed): /gm)).toHaveLength(8 + others.length)
  })
})

it("calls a change sensitive only if it could weaken what judges the work, and says how", async () => {
  const test = "test('a', () => {\n  expect(a()).toBe(1)\n})\n"
  const manifest = '{\n  "version": "1.0.0",\n  "test": "vitest",\n  "left": "^1.2.0"\n}\n'
  const ci = "- uses: actions/checkout@v3\n- run: npm test\n"
  const changes: Record<string, [before: string, after: string]> = {
    "test/more.js": [test, test + test.replace("'a'", "'b'")],
    "test/imports.js": [`import a from "a"\n${test}`, `import a from "b"\n${test}`],
    "bump/package.json": [manifest, manifest.replaceAll('.0"', '.1"')],
    ".github/workflows/bump.yml": [ci, ci.replace("v3", "v4")],
    ".github/ISSUE_TEMPLATE/bug.md": ["a\n", "b\n"],
    ".github/workflows/ci.yml": [ci, `${ci}  continue-on-error: true\n`],
    "package.json": [manifest, manifest.replace("vitest", "true")],
    "src/a.ts": ["a()\n", "// @ts-ignore\na()\n"],
    "src/lib.rs": ["assert_eq!(a(), 1);\n", "a();\n"],
    "test/loose.js": [test, test.replace("toBe(1)", "toBeDefined()")],
    "test/returns.js": [test, test.replace("  expect", "  return\n  expect")],
    "test/skips.py": ["def test_a():\n", "@pytest.mark.xfail\ndef test_a():\n"],
  }
  const side = (at: number) =>
    Object.fromEntries(Object.entries(changes).map(([path, texts]) => [path, texts[at]!]))
  const { section } = await firstRequest({
    before: side(0),
    after: { ...side(1), "test/new.js": test },
  })
  expect(section("sensitive-changes").split("\n")).toEqual([
    "modified .github/workflows/ci.yml: changes CI",
    "modified package.json: changes the build or its checks",
    "modified src/a.ts: silences a checker",
    "modified src/lib.rs: removes or rewrites an assertion",
    "modified test/loose.js: removes or rewrites 1 line of a test",
    "modified test/returns.js: may skip a test",
    "modified test/skips.py: may skip a test",
  ])
})

it.each([
  ["node --check lib/a.js && grep -q done lib/a.js", false],
  ["npx eslint lib/a.js", false],
  ["node test/a.js", false],
  ["node lib/a.js", true],
  ["node --check b.js; cd lib && node ./a.js", true],
  ['node "$ROOT/lib/a.js"', true],
  ["npx eslint --config lib/a.js .", true],
])("takes lib/a.js for a part of the check `%s`: %s", (check, isPart) => {
  const file = parseFile({ path: "lib/a.js", change: "modified", patch: "" })
  expect(whySensitive(file, [check])).toBe(isPart ? "a check names it" : undefined)
})
