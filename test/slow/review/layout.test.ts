import { describe, expect, it } from "vitest"
import { parseFile } from "../../../src/domain/review/patches.ts"
import { whySensitive } from "../../../src/domain/review/sensitive.ts"
import { lines, useFirstRequest } from "../../support/firstRequest.ts"
import type { Files, Repository } from "../../support/repository.ts"

const firstRequest = useFirstRequest()

const diffOf = async (before: Files, after: Files) =>
  (await firstRequest({ before, after })).section("diff")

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
