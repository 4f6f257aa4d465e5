import { execFileSync } from "node:child_process"
import { createHash, randomBytes } from "node:crypto"
import { existsSync, readdirSync, rmSync, statSync, symlinkSync, writeFileSync } from "node:fs"
import { join } from "node:path"
import { describe, expect, it } from "vitest"
import { type Files, Repository } from "../../support/repository.ts"
import { beginIn, useScratch } from "../../support/workspace.ts"

const scratch = useScratch()
const recordsOf = (id: string, ...path: string[]) => join(scratch, "data", "snapshots", id, ...path)

async function begin(files?: Files, prepare?: (repository: Repository) => unknown) {
  const repository = new Repository(scratch, files)
  prepare?.(repository)
  return { repository, goal: await beginIn(scratch, repository.directory) }
}

/** Node cannot pass a name that is not UTF-8 to a program, so a shell makes $E9 and $E8. */
const shell = ({ directory }: Repository, command: string) =>
  execFileSync("sh", ["-ec", `E9=$(printf 'caf\\351'); E8=$(printf 'caf\\350'); ${command}`], {
    cwd: directory,
  })

// The file systems of macOS and Windows hold no such names.
describe.runIf(process.platform === "linux")("a Latin-1 name", () => {
  it("is protected, shown and read", async () => {
    const { repository, goal } = await begin(undefined, (made) =>
      shell(made, "mkdir -p test/$E9; echo t > test/$E9/t.js; echo $E8 > test/$E9/.gitignore"),
    )
    expect(await goal.protect("test/**")).toBe(2)
    shell(repository, "touch test/$E9/$E8; echo one > $E9; echo two > $E8")
    expect(await goal.violations("test/**")).toEqual([])
    expect(await goal.read("test/caf\uFFFD/t.js")).toBe("t\n")
    shell(repository, ": > test/$E9/t.js")
    expect(await goal.violations("test/**")).toEqual(["test/caf\uFFFD/t.js"])
    expect((await goal.diff())!.map(({ patch }) => patch?.split("\n").at(-2))).toEqual([
      "+two",
      "+one",
      "-t",
    ])
    const ignored = await goal.use((workspace) => workspace.ignoredWrittenSince(goal.site, 0))
    expect(ignored).toEqual(["test/caf\uFFFD/caf\uFFFD"])
  })

  it("can be a repository's, or an ignored or unwatched file's", async () => {
    const { repository, goal } = await begin({ ".gitignore": "*.log\n" }, (made) =>
      shell(made, "echo 1 > $E8.log; git add -f $E8.log; git update-index --skip-worktree $E8.log"),
    )
    shell(repository, "git init --quiet $E9; echo x > $E9/x; echo 2 > $E8.log")
    expect(Object.keys(await goal.patches())).toEqual([
      'modified "caf\uFFFD.log"',
      'added "caf\uFFFD/x"',
    ])
  })
})

describe("a protected glob", () => {
  const others = ["app/auth/a.ts", "app/i/a.ts", "app/s/a.ts"]
  const routes = ["app/(auth)/a.ts", "app/[id]/a.ts", "app/[[...slug]]/(.)b/a.js"]
  const files = Object.fromEntries([...others, ...routes].map((path) => [path, "a"]))

  it.each([
    ["app/(auth)/**", ["app/(auth)/a.ts"]],
    ["(auth)", ["app/(auth)/a.ts"]],
    ["app/\\(auth\\)/**", ["app/(auth)/a.ts"]],
    ["app/[id]/**", ["app/[id]/a.ts"]],
    ["app/[[...slug]]/(.)b/*.[jt]s", ["app/[[...slug]]/(.)b/a.js"]],
    ["app/[is]/**", ["app/i/a.ts", "app/s/a.ts"]],
    ["app/@(auth|i)/**", ["app/auth/a.ts", "app/i/a.ts"]],
  ])("%s matches %j", async (glob, matched) => {
    const repository = new Repository(scratch, files, { git: false })
    const goal = await beginIn(scratch, repository.directory)
    await goal.protect(glob)
    for (const path of Object.keys(files)) repository.write({ [path]: "b" })
    expect(await goal.violations(glob)).toEqual(matched)
  })

  it("holds links as links, in seven folders that link to each other", async () => {
    const names = ["a", "b", "c", "d", "e", "f", "g"]
    const { repository, goal } = await begin(
      Object.fromEntries(names.map((name) => [`test/${name}/t.js`, name])),
    )
    for (const from of names) {
      for (const to of names) symlinkSync(`../${to}`, repository.path(`test/${from}/${to}`))
    }
    expect(await goal.protect("test/**")).toBe(7 + 49)
    rmSync(repository.path("test/a/b"))
    symlinkSync("../c", repository.path("test/a/b"))
    repository.write({ "test/g/t.js": "" })
    expect(await goal.violations("test/**")).toEqual(["test/a/b", "test/g/t.js"])
  })

  it.each(["test/**", "test", "test/t.js", "link.js"])(
    "%s follows the link that it names",
    async (glob) => {
      const { repository, goal } = await begin({ "shared/t.js": "t" })
      symlinkSync("shared", repository.path("test"))
      symlinkSync("shared/t.js", repository.path("link.js"))
      await goal.protect(glob)
      repository.write({ "shared/t.js": "" })
      expect(await goal.violations(glob)).toHaveLength(1)
    },
  )
})

describe.each(["le", "be"])("UTF-16%s with a byte-order mark", (order) => {
  const wide = (text: string) => {
    const bytes = Buffer.from(`\uFEFF${text}`, "utf16le")
    return order === "le" ? bytes : bytes.swap16()
  }

  it("reaches the reviewer as text", async () => {
    const before = wide("one\r\ncafé\r\n")
    const { repository, goal } = await begin({
      "a.ps1": before,
      "b.reg": before,
      "c.txt": wide("bye\n"),
      "d.sh": "same\n",
    })
    const after = wide("one\r\n目标\r\n")
    repository.write({ "a.ps1": after, "b.reg": after, "d.sh": wide("same\n"), "e.rc": wide("新") })
    rmSync(repository.path("c.txt"))
    const edit = expect.stringContaining("\n one\r\n-café\r\n+目标\r\n")
    expect(await goal.patches()).toEqual({
      "modified a.ps1": edit,
      "modified b.reg": edit,
      "deleted c.txt": expect.stringContaining("\n-bye\n"),
      "modified d.sh": expect.stringContaining("\n+[UTF-16]\n same\n"),
      "added e.rc": expect.stringContaining("\n+新\n"),
    })
    expect(await goal.read("a.ps1")).toBe("one\r\n目标\r\n")
    expect(await goal.use(({ readFile }) => readFile(goal.site, null, "e.rc", 100))).toBe("新")
  })
})

describe("the baseline survives", () => {
  const collect = (repository: Repository) => {
    repository.git("reflog", "expire", "--expire=now", "--all")
    repository.git("gc", "--quiet", "--prune=now")
  }
  const stage = (repository: Repository) => {
    repository.write({ "b.txt": "staged\n" })
    repository.git("add", "b.txt")
  }
  const layouts: Record<string, (repository: Repository) => unknown> = {
    "loose objects": () => {},
    packs: (repository) => repository.git("gc", "--quiet"),
    // No links can be made then, as when the data directory is on another disk.
    "borrowed objects": (repository) =>
      repository.write({
        ".git/objects/info/alternates": `${new Repository(scratch).path(".git/objects")}\n`,
      }),
  }

  it.each(Object.entries(layouts))(
    "an amend, a collection and the loss of .git (%s)",
    async (_, layout) => {
      const { repository, goal } = await begin({ "a.txt": "one\n" }, (made) => [
        stage(made),
        layout(made),
      ])
      repository.write({ "a.txt": "two\n", "b.txt": "two\n", "c.txt": "passing\n" })
      repository.git("commit", "--quiet", "--all", "--amend", "--message", "Again")
      repository.git("add", "c.txt")
      await goal.tree()
      repository.git("reset", "--quiet")
      collect(repository)
      const expected = {
        "modified a.txt": expect.stringContaining("-one\n+two"),
        "modified b.txt": expect.stringContaining("-staged\n+two"),
        "added c.txt": expect.stringContaining("+passing"),
      }
      for (const harm of [() => {}, () => rmSync(repository.path(".git"), { recursive: true })]) {
        harm()
        expect(await goal.patches()).toEqual(expected)
        const moved = await goal.use(({ upstream }) => upstream(goal.site, goal.baseline!))
        expect(moved).toEqual({ tree: goal.baseline, commits: [] })
      }
    },
  )
})

it("takes snapshots in several instances at once, and leaves another's lock alone", async () => {
  const { repository, goal } = await begin()
  repository.write(Object.fromEntries(Array.from({ length: 200 }, (_, n) => [`${n}`, `${n}`])))
  const lock = recordsOf(goal.site.id, "git", "index.lock")
  writeFileSync(lock, "")
  const trees = await Promise.all([goal.tree(), goal.tree(), goal.tree(), goal.tree()])
  expect(new Set(trees).size).toBe(1)
  expect(await goal.diff()).toHaveLength(200)
  expect(existsSync(lock)).toBe(true)
})

it("refuses a name that git would pass over, and keeps nothing of the failed start", async () => {
  const { repository, goal } = await begin()
  repository.write({ "git~1/cheat.js": "" })
  const site = { ...goal.site, id: "failed" }
  await expect(goal.use((workspace) => workspace.begin(site))).rejects.toThrow("git~1/cheat.js")
  expect(existsSync(recordsOf("failed"))).toBe(false)
})

it("sees files, folders, links and repositories take each other's place", async () => {
  const { repository, goal } = await begin({ "a/x": "1", b: "2", "c/x": "3", d: "4" })
  for (const path of ["a", "b", "c", "d"]) rmSync(repository.path(path), { recursive: true })
  repository.write({ a: "five", "b/x": "six" })
  symlinkSync("b", repository.path("c"))
  repository.git("clone", "--quiet", new Repository(scratch).directory, "d")
  const changes = Object.keys(await goal.patches()).join(", ")
  expect(changes).toBe(
    "added a, deleted a/x, deleted b, added b/x, added c, deleted c/x, deleted d, added d/README.md",
  )
})

it("sees each change to a large binary, and stores its content only for a commit", async () => {
  const { repository, goal } = await begin()
  const trees = new Set<string>()
  const binary = () => Buffer.concat([Buffer.of(0), randomBytes(9_000_000)])
  for (const _ of [1, 2, 3]) {
    repository.write({ "model.bin": binary() })
    trees.add(await goal.tree())
  }
  expect(trees.size).toBe(3)
  expect(await goal.patches()).toEqual({
    "added model.bin": expect.stringContaining("Binary files"),
  })
  await expect(goal.read("model.bin")).rejects.toThrow("binary")
  const stored = readdirSync(recordsOf(goal.site.id), { recursive: true, encoding: "utf8" })
    .map((path) => statSync(recordsOf(goal.site.id, path)).size)
    .reduce((sum, size) => sum + size)
  expect(stored).toBeLessThan(1_000_000)

  const to = await goal.tree()
  await goal.use(({ keep }) => keep(goal.site, { from: goal.baseline!, to }))
  expect(repository.git("cat-file", "-s", `${to}:model.bin`)).toBe("9000001\n")
})

it("goes on with a goal that release 09283ce recorded", async () => {
  const { repository, goal } = await begin({ "test/a.js": "a", "shared/b.js": "b" }, (made) => {
    symlinkSync("../shared", made.path("test/linked"))
    made.commit("Link")
  })
  const linked = Date.now()
  await expect.poll(Date.now).toBeGreaterThan(linked + 20)
  const sha = (text: string) => createHash("sha256").update(text).digest("hex")
  const git = recordsOf(goal.site.id, "git")
  rmSync(git, { recursive: true })
  const inShadow = [`--git-dir=${git}`, `--work-tree=${repository.directory}`]
  repository.git(...inShadow, "init", "--quiet", "--template=")
  writeFileSync(join(git, "objects/info/alternates"), `${repository.path(".git/objects")}\n`)
  writeFileSync(join(git, "steward-top"), repository.directory)
  repository.git(...inShadow, "add", "--all")
  const digests = { "test/a.js": sha("a"), "test/linked/b.js": sha("b") }
  const manifest = recordsOf(goal.site.id, `protected-${sha("test/**")}.json`)
  writeFileSync(manifest, JSON.stringify({ digests, rules: {} }))

  expect([await goal.patches(), await goal.violations("test/**")]).toEqual([{}, []])
  repository.write({ "shared/b.js": "B", "test/new.js": "" })
  expect(Object.keys(await goal.patches())).toEqual(["modified shared/b.js", "added test/new.js"])
  expect(await goal.violations("test/**")).toEqual(["test/linked/b.js", "test/new.js"])
  expect((await goal.use(({ upstream }) => upstream(goal.site, goal.baseline!))).commits).toEqual(
    [],
  )
})
