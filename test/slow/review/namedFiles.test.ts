import { rmSync, symlinkSync } from "node:fs"
import { describe, expect, it } from "vitest"
import { lines, useFirstRequest } from "../../support/firstRequest.ts"

const firstRequest = useFirstRequest()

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
