import {
  chmodSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  symlinkSync,
  writeFileSync,
} from "node:fs"
import { join } from "node:path"
import { describe, expect, it } from "vitest"
import { type Files, Repository } from "../../support/repository.ts"
import { beginIn, useScratch } from "../../support/workspace.ts"

const scratch = useScratch()
const project = (files: Files = { "a.txt": "one\n" }) => new Repository(scratch, files)
const begin = (repository: Repository) => beginIn(scratch, repository.directory)
const adds = (line: string) => expect.stringContaining(`\n+${line}\n`)

const contentsOf = (directory: string) =>
  readdirSync(directory, { recursive: true, encoding: "utf8" })
    .filter((path) => statSync(join(directory, path)).isFile())
    .toSorted()
    .map((path) => [path, readFileSync(join(directory, path), "base64")])

describe("the diff since a goal began", () => {
  it("leaves out the user's earlier edits", async () => {
    const repository = project({ "a.txt": "one\n", "b.txt": "one\n" })
    repository.write({ "a.txt": "one\nuser\n", "b.txt": "staged\n", "draft.txt": "user\n" })
    repository.git("add", "b.txt")
    const goal = await begin(repository)
    expect(await goal.patches()).toEqual({})
    repository.write({ "a.txt": "one\nuser\nworker\n" })
    expect(await goal.patches()).toEqual({
      "modified a.txt": expect.stringMatching(/\n user\n\+worker\n$/),
    })
  })

  it.each([false, true])("writes nothing in the user's .git (split index: %s)", async (split) => {
    const repository = project()
    repository.write({ "a.txt": "stashed\n" })
    repository.git("stash")
    repository.write({ "a.txt": "staged\n" })
    repository.git("config", "core.splitIndex", String(split))
    repository.git("add", "a.txt")
    const before = contentsOf(repository.path(".git"))
    const goal = await begin(repository)
    repository.write({ "new.txt": "new\n" })
    expect(await goal.patches()).toEqual({ "added new.txt": adds("new") })
    expect(contentsOf(repository.path(".git"))).toEqual(before)
  })

  it("shows committed, new, renamed and deleted files, and only names binaries and locks", async () => {
    const repository = project({ "a.txt": "one\n", "old.txt": "same\n", "gone.txt": "bye\n" })
    const goal = await begin(repository)
    repository.write({ "a.txt": "committed\n" })
    repository.git("mv", "old.txt", "moved.txt")
    repository.commit("Work")
    rmSync(repository.path("gone.txt"))
    repository.write({
      "new.txt": "new\n",
      "logo.png": Uint8Array.of(0, 1, 2),
      "web/yarn.lock": "x\n",
    })
    expect(await goal.patches()).toEqual({
      "modified a.txt": adds("committed"),
      "renamed old.txt -> moved.txt": expect.stringContaining("rename to moved.txt"),
      "deleted gone.txt": expect.stringContaining("-bye"),
      "added new.txt": adds("new"),
      "added logo.png": expect.stringContaining("Binary files"),
      "added web/yarn.lock": undefined,
    })
  })

  it("pairs odd names, links and mode changes with their own patches", async () => {
    const repository = project({ link: "file\n", "run.sh": "true\n" })
    const goal = await begin(repository)
    rmSync(repository.path("link"))
    symlinkSync("run.sh", repository.path("link"))
    chmodSync(repository.path("run.sh"), 0o755)
    repository.write({ "a\nb": "diff --git a/x b/x\n", "-ü *.txt": "odd\n", empty: "" })
    expect(await goal.patches()).toEqual({
      "modified link": expect.stringContaining("+run.sh"),
      "modified run.sh": expect.stringContaining("new mode 100755"),
      'added "a\\nb"': adds("diff --git a/x b/x"),
      'added "-ü *.txt"': adds("odd"),
      "added empty": expect.stringContaining("new file"),
    })
  })

  it("is withheld whole when it is too large", async () => {
    const repository = project()
    const goal = await begin(repository)
    repository.write({ "big.txt": "line\n".repeat(200_000) })
    expect(await goal.diff(10_000)).toBeUndefined()
  })

  it("survives an amended commit and a garbage collection", async () => {
    const repository = project()
    const goal = await begin(repository)
    repository.write({ "a.txt": "two\n" })
    repository.git("commit", "--all", "--amend", "--message", "Again")
    repository.git("gc", "--quiet")
    expect(await goal.patches()).toEqual({
      "modified a.txt": expect.stringContaining("-one\n+two"),
    })
  })
})

describe("a change is not hidden by", () => {
  const tricks: Record<string, (repository: Repository) => unknown> = {
    "assume-unchanged": (repository) =>
      repository.git("update-index", "--assume-unchanged", "a.txt"),
    "skip-worktree": (repository) => repository.git("update-index", "--skip-worktree", "a.txt"),
    "a binary attribute": (repository) => repository.write({ ".gitattributes": "*.txt binary\n" }),
    "a clean filter": (repository) => {
      repository.git("config", "filter.same.clean", "echo one")
      repository.write({ ".gitattributes": "*.txt filter=same\n" })
    },
    "ignoring a tracked file": (repository) => repository.write({ ".gitignore": "a.txt\n" }),
  }

  describe.each(["before", "after"])("%s the goal began,", (when) => {
    it.each(Object.entries(tricks))("%s", async (_, trick) => {
      const repository = project()
      if (when === "before") trick(repository)
      const goal = await begin(repository)
      if (when === "after") trick(repository)
      repository.write({ "a.txt": "two\n" })
      expect(await goal.patches()).toMatchObject({ "modified a.txt": adds("two") })
    })
  })

  it("a new line in info/exclude, while the user's own lines hold", async () => {
    const repository = project()
    repository.write({ ".git/info/exclude": "mine.txt\n" })
    const goal = await begin(repository)
    repository.write({ ".git/info/exclude": "*.txt\n", "mine.txt": "x\n", "new.txt": "new\n" })
    expect(await goal.patches()).toEqual({ "added new.txt": adds("new") })
  })

  it("a NUL byte in a text file", async () => {
    const repository = project({ "test.js": "assert(works())\n" })
    const goal = await begin(repository)
    repository.write({ "test.js": "// \0\nassert(true)\n", "new.js": "// \0\ncheat()\n" })
    expect(await goal.patches()).toEqual({
      "modified test.js": adds("assert(true)"),
      "added new.js": adds("cheat()"),
    })
  })

  it("a folder named like a lock file", async () => {
    const repository = project()
    const goal = await begin(repository)
    repository.write({ "yarn.lock/code.js": "code\n" })
    expect(await goal.patches()).toEqual({ "added yarn.lock/code.js": adds("code") })
  })

  it("nested repositories", async () => {
    const repository = project()
    const goal = await begin(repository)
    repository.write({ "outer/x.txt": "x\n", "outer/inner/y.txt": "y\n" })
    for (const path of ["outer", "outer/inner", "empty"]) repository.git("init", "--quiet", path)
    expect(await goal.patches()).toEqual({
      "added outer/x.txt": adds("x"),
      "added outer/inner/y.txt": adds("y"),
    })
  })

  it("a submodule", async () => {
    const repository = project()
    const library = project({ "lib.txt": "one\n" })
    repository.git(
      "-c",
      "protocol.file.allow=always",
      "submodule",
      "--quiet",
      "add",
      library.directory,
      "lib",
    )
    repository.commit("Add the library")
    const goal = await begin(repository)
    repository.write({ "lib/lib.txt": "two\n" })
    expect(await goal.patches()).toEqual({ "modified lib/lib.txt": adds("two") })
  })

  it("a submodule that is not checked out", async () => {
    const repository = project()
    const commit = repository.git("rev-parse", "HEAD").trim()
    repository.git("update-index", "--add", "--cacheinfo", `160000,${commit},lib`)
    repository.git("checkout", "--quiet", "--", "lib")
    const goal = await begin(repository)
    repository.write({ "lib/code.txt": "code\n" })
    expect(await goal.patches()).toEqual({ "added lib/code.txt": adds("code") })
  })

  it("an ignore rule: ignored files written since are named", async () => {
    const repository = project({ ".gitignore": "*.log\nout/\n" })
    repository.write({ "out/clone/lib.js": "old\n", "out/clone/same.js": "old\n" })
    repository.git("init", "--quiet", "out/clone")
    repository.write({ "old.log": "old\n" })
    const since = statSync(repository.path("old.log")).ctimeMs + 20
    const goal = await begin(repository)
    await expect.poll(Date.now).toBeGreaterThan(since)
    repository.write({
      "new.log": "x\n",
      "out/clone/lib.js": "x\n",
      "out/deep/x.js": "x\n",
      "self/.gitignore": "*\n",
      "self/x": "x",
    })
    expect(await goal.patches()).toEqual({})
    const named = await goal.use((workspace) => workspace.ignoredWrittenSince(goal.site, since))
    expect(named.toSorted()).toEqual([
      "new.log",
      "out/clone/lib.js",
      "out/deep/x.js",
      "self/.gitignore",
      "self/x",
    ])
  })
})

describe("a goal can begin in", () => {
  it("a repository with no commit", async () => {
    const repository = new Repository(scratch, { "a.txt": "one\n" }, { git: false })
    repository.git("init", "--quiet")
    const goal = await begin(repository)
    repository.write({ "b.txt": "new\n" })
    expect(await goal.patches()).toEqual({ "added b.txt": adds("new") })
  })

  it("a linked worktree", async () => {
    const repository = project()
    repository.git("worktree", "add", "--quiet", "--detach", `${repository.directory}-linked`)
    const goal = await beginIn(scratch, `${repository.directory}-linked`)
    repository.write({ "main-only.txt": "x\n" })
    writeFileSync(`${repository.directory}-linked/a.txt`, "two\n")
    expect(await goal.patches()).toEqual({ "modified a.txt": adds("two") })
  })

  it("a subdirectory, also through a link, and sees the whole repository", async () => {
    const repository = project({ "web/app/a.txt": "one\n" })
    repository.write({ ".git/info/exclude": "mine.txt\n" })
    symlinkSync(repository.path("web/app"), `${repository.directory}-link`)
    const goals = [
      await beginIn(scratch, repository.path("web/app")),
      await beginIn(scratch, `${repository.directory}-link`),
    ]
    repository.write({ "web/app/a.txt": "two\n", "top.txt": "top\n", "mine.txt": "x\n" })
    for (const goal of goals) {
      expect(await goal.patches()).toEqual({
        "modified web/app/a.txt": adds("two"),
        "added top.txt": adds("top"),
      })
    }
  })

  it("a merge with conflicts", async () => {
    const repository = project()
    for (const branch of ["left", "right"]) {
      repository.git("checkout", "--quiet", "-b", branch, "main")
      repository.write({ "a.txt": `${branch}\n` })
      repository.commit(branch)
    }
    expect(() => repository.git("merge", "left")).toThrow("merge")
    const goal = await begin(repository)
    repository.write({ "a.txt": "both\n" })
    expect(await goal.patches()).toEqual({ "modified a.txt": expect.stringContaining("-=======") })
  })

  it("a sparse checkout", async () => {
    const repository = project({ "in/a.txt": "one\n", "out/b.txt": "one\n" })
    repository.git("sparse-checkout", "set", "--sparse-index", "in")
    const goal = await begin(repository)
    repository.write({ "in/a.txt": "two\n", "elsewhere/c.txt": "new\n" })
    expect(await goal.patches()).toEqual({
      "modified in/a.txt": adds("two"),
      "added elsewhere/c.txt": adds("new"),
    })
  })

  it("a folder that the repository around it ignores, as if outside git", async () => {
    const repository = project({ ".gitignore": "scratch/\n", "scratch/a.txt": "one\n" })
    expect((await beginIn(scratch, repository.path("scratch"))).baseline).toBeNull()
  })

  it("a folder outside git, with no baseline", async () => {
    expect((await begin(new Repository(scratch, {}, { git: false }))).baseline).toBeNull()
  })
})
