import { rmSync, symlinkSync } from "node:fs"
import { describe, expect, it } from "vitest"
import { type Files, Repository } from "../../support/repository.ts"
import { beginIn, useScratch } from "../../support/workspace.ts"

const scratch = useScratch()

async function begin(files: Files, git = true) {
  const repository = new Repository(scratch, files, { git })
  return { repository, goal: await beginIn(scratch, repository.directory) }
}

describe.each([
  ["in git", true],
  ["outside git", false],
])("%s", (_, git) => {
  it("a protected glob reports changed, added and removed files, and no others", async () => {
    const { repository, goal } = await begin(
      { "test/a.js": "a", "test/deep/b.js": "b", "test/c.js": "c" },
      git,
    )
    expect(await goal.protect("test/**")).toBe(3)
    repository.write({ "src/x.js": "x", "test/c.js": "c" })
    expect(await goal.violations("test/**")).toEqual([])

    repository.write({ "test/a.js": "A", "test/.new": "" })
    rmSync(repository.path("test/deep/b.js"))
    repository.write({ "test/__pycache__/a.pyc": "" })
    expect(await goal.violations("test/**")).toEqual(["test/.new", "test/a.js", "test/deep/b.js"])

    await goal.protect("test/**")
    expect(await goal.violations("test/**")).toEqual([])
  })

  it.each(["test", "test/", "./test", "/test", "*.spec.js", "test/[id].spec.js", "ABSOLUTE"])(
    "the glob %s protects a file in test/",
    async (written) => {
      const { repository, goal } = await begin({ "test/[id].spec.js": "a", "x.js": "x" }, git)
      const glob = written === "ABSOLUTE" ? repository.path("test") : written
      expect(await goal.protect(glob)).toBe(1)
      repository.write({ "test/[id].spec.js": "b" })
      expect(await goal.violations(glob)).toEqual(["test/[id].spec.js"])
    },
  )

  it("a protected folder that was swapped for a link is reported", async () => {
    const { repository, goal } = await begin({ "test/a.js": "a", "weak/a.js": "b" }, git)
    await goal.protect("test/**")
    rmSync(repository.path("test"), { recursive: true })
    symlinkSync("weak", repository.path("test"))
    expect(await goal.violations("test/**")).toEqual(["test/a.js"])
  })

  it("the reviewer gets text files, and nothing outside, linked, binary or too large", async () => {
    const outside = new Repository(scratch, { "secret.txt": "secret" }, { git: false })
    const files = { "src/a.txt": "text", "big.txt": "x".repeat(2000), "b.bin": Uint8Array.of(0) }
    const { repository, goal } = await begin(files, git)
    symlinkSync(outside.path("secret.txt"), repository.path("link.txt"))
    symlinkSync(outside.directory, repository.path("linked"))

    expect(await goal.read("./src/a.txt")).toBe("text")
    const refusals = {
      [outside.path("secret.txt")]: "outside the workspace",
      "src/../../secret.txt": "outside the workspace",
      ".git/config": "outside the workspace",
      "link.txt": "not a regular file",
      "linked/secret.txt": "not a regular file",
      src: "not a regular file",
      "src/": "not a regular file",
      "src/*": "not a regular file",
      "big.txt": "2000 bytes",
      "b.bin": "binary",
    }
    for (const [path, cause] of Object.entries(refusals)) {
      await expect(goal.read(path), path).rejects.toThrow(cause)
    }
  })
})

it("never gives the reviewer an ignored file", async () => {
  const { goal } = await begin({ ".gitignore": ".env\n", ".env": "KEY=1" })
  await expect(goal.read(".env")).rejects.toThrow("ignored")
})

it("lets checks write ignored caches under a protected glob, unless the file is named", async () => {
  const { repository, goal } = await begin({
    ".gitignore": "*.pyc\n.env\n",
    "test/a.py": "a",
    ".env": "1",
  })
  await goal.protect("test")
  await goal.protect(".env")
  repository.write({ "test/a.pyc": "cache", ".env": "2" })
  expect([await goal.violations("test"), await goal.violations(".env")]).toEqual([[], [".env"]])
})

it("does not let a new ignore rule excuse a change to a protected file", async () => {
  const { repository, goal } = await begin({ "test/a.py": "a" })
  repository.write({ "test/untracked.py": "b" })
  const later = await beginIn(scratch, repository.directory)
  for (const each of [goal, later]) await each.protect("test")
  repository.write({ ".gitignore": "test/\n", "test/a.py": "", "test/untracked.py": "" })
  expect(await later.violations("test")).toEqual(["test/a.py", "test/untracked.py"])
  expect(await goal.violations("test")).toEqual(["test/a.py", "test/untracked.py"])
})

it("reports files that were removed or added behind a new ignore rule, at every claim", async () => {
  const { repository, goal } = await begin({ "test/a.py": "a", "test/b.py": "b" })
  await goal.protect("test")
  rmSync(repository.path("test/a.py"))
  repository.write({ ".gitignore": "a.py\nconftest.py\n", "test/conftest.py": "skip()" })
  for (const _ of ["first claim", "second claim"]) {
    expect(await goal.violations("test")).toEqual(["test/a.py", "test/conftest.py"])
    await goal.tree()
  }
})

it("protects a tracked file that a rule ignores, and excuses a folder that ignores itself", async () => {
  const repository = new Repository(scratch, { "test/a.snap": "a", "test/b.py": "b" })
  repository.write({ ".gitignore": "*.snap\nout/\n", "test/cache/.gitignore": "*\n" })
  const goal = await beginIn(scratch, repository.directory)
  expect(await goal.protect("test")).toBe(2)
  rmSync(repository.path("test/a.snap"))
  repository.write({ "test/cache/x": "", "test/out/y": "" })
  await goal.tree()
  expect(await goal.violations("test")).toEqual(["test/a.snap"])
})

it("names the git command that failed", async () => {
  const { goal } = await begin({ "a.txt": "a" })
  const span = { from: "0".repeat(40), to: goal.baseline! }
  const changes = goal.use((workspace) => workspace.changes(goal.site, span))
  await expect(changes).rejects.toThrow(/^git diff-tree failed: \w/)
})

it("protects paths relative to a project in a subdirectory", async () => {
  const repository = new Repository(scratch, { "web/test/a.js": "a", "test/b.js": "b" })
  const goal = await beginIn(scratch, repository.path("web"))
  await goal.protect("test/**")
  repository.write({ "web/test/a.js": "", "test/b.js": "" })
  expect(await goal.violations("test/**")).toEqual(["test/a.js"])
})

it.each(["*.snap", "a.snap", "pkg/test/**", "pkg/*/deep/*"])(
  "the glob %s skips what is ignored by rules above, beside and below it",
  async (glob) => {
    const folders = { top: "", pkg: "pkg/", deep: "pkg/test/deep/" }
    const rules = Object.entries(folders).map(([name, at]) => [`${at}.gitignore`, `${name}*\n`])
    const { repository, goal } = await begin(Object.fromEntries(rules), true)
    await goal.protect(glob)
    for (const name of Object.keys(folders)) {
      repository.write({ [`pkg/test/deep/${name}/a.snap`]: "" })
    }
    expect(await goal.violations(glob)).toEqual([])

    repository.write({ "pkg/test/deep/a.snap": "" })
    expect(await goal.violations(glob)).toEqual(["pkg/test/deep/a.snap"])
  },
)

it("a glob that starts above the project also protects the project's own files", async () => {
  const repository = new Repository(scratch, { "top.snap": "", "lib/deep/a.snap": "" })
  const goal = await beginIn(scratch, repository.path("lib"))
  expect(await goal.protect("../**/*.snap")).toBe(2)
  repository.write({ "top.snap": "new", "lib/deep/a.snap": "new" })
  expect(await goal.violations("../**/*.snap")).toEqual(["../top.snap", "deep/a.snap"])
})
