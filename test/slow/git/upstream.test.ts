import { rmSync } from "node:fs"
import { describe, expect, it } from "vitest"
import { describeChange } from "../../../src/domain/review/Review.ts"
import { type Files, Repository } from "../../support/repository.ts"
import { beginIn, useScratch } from "../../support/workspace.ts"

const scratch = useScratch()
const LINES = "1\n2\n3\n4\n5\n6\n7\n8\n9\n"
const LOCAL_FILES = ["-c", "protocol.file.allow=always"]

function cloneOf(origin: Repository) {
  const clone = new Repository(scratch, {}, { git: false })
  clone.git("clone", "--quiet", origin.directory, ".")
  return clone
}

function commit(repository: Repository, message: string, files: Files) {
  repository.write(files)
  repository.commit(message)
}

function pair(files: Files = { "a.txt": LINES }) {
  const origin = new Repository(scratch, files)
  origin.git("config", "receive.denyCurrentBranch", "updateInstead")
  return { origin, clone: cloneOf(origin) }
}

async function begin({ directory }: Repository) {
  const goal = await beginIn(scratch, directory)
  const work = async () => {
    const to = await goal.tree()
    const { tree, commits } = await goal.use(({ upstream }) => upstream(goal.site, goal.baseline!))
    const files = await goal.use(({ diff }) => diff(goal.site, { from: tree, to }, 100_000))
    return {
      changes: files?.map(describeChange),
      lines: files?.flatMap(({ patch }) => patch?.match(/^[-+](?![-+]).*/gm) ?? []),
      upstream: commits.map((line) => line.replace(/^[0-9a-f]{7,} /, "")),
    }
  }
  return { ...goal, work }
}

const forgetHistory = (repository: Repository) => {
  repository.git("reflog", "expire", "--expire=now", "--all")
  repository.git("gc", "--quiet", "--prune=now")
}

describe("what came from upstream is listed, and is not the goal's work", () => {
  it.each(["pull --no-rebase", "pull --rebase", "pull --no-rebase URL main", "fetch, rebase"])(
    "after %s",
    async (commands) => {
      const { origin, clone } = pair()
      commit(clone, "The person's", { "a.txt": LINES.replace("5", "person") })
      const goal = await begin(clone)
      commit(clone, "Work", { "a.txt": clone.read("a.txt").replace("1", "worker") })
      commit(origin, "First", { "big.txt": "line\n".repeat(800_000) })
      commit(origin, "Second", { "a.txt": LINES.replace("9", "upstream") })
      for (const command of commands.split(", ")) {
        const [name = "", ...rest] = command.split(" ")
        clone.git(name, "--quiet", ...rest.map((word) => word.replace("URL", origin.directory)))
      }
      const expected = {
        changes: ["modified a.txt"],
        lines: ["-1", "+worker"],
        upstream: ["Second", "First"],
      }
      expect(await goal.work()).toEqual(expected)
      forgetHistory(clone)
      expect(await goal.work()).toEqual(expected)
    },
  )

  it("when it was fetched before the goal began, but not what the worker undoes of it", async () => {
    const { origin, clone } = pair()
    commit(origin, "Theirs", { "b.txt": "b\n", "c.txt": "c\n" })
    clone.git("fetch", "--quiet")
    const goal = await begin(clone)
    expect((await goal.work()).upstream).toEqual([])
    clone.git("merge", "--quiet", "origin/main")
    rmSync(clone.path("b.txt"))
    expect(await goal.work()).toMatchObject({ changes: ["deleted b.txt"], upstream: ["Theirs"] })
  })

  it("when a submodule is initialised, and later moved by a pull", async () => {
    const library = new Repository(scratch, { "lib.txt": LINES, "kept.log": "x\n" })
    const origin = new Repository(scratch, { ".gitignore": "*.log\n" })
    origin.git(...LOCAL_FILES, "submodule", "--quiet", "add", library.directory, "lib")
    origin.commit("Add the library")
    const clone = cloneOf(origin)
    const before = await begin(clone)
    clone.git(...LOCAL_FILES, "submodule", "--quiet", "update", "--init")
    expect(await before.work()).toMatchObject({ changes: [], upstream: ['Submodule "lib"'] })

    const after = await begin(clone)
    commit(library, "More", { "more.txt": "more\n" })
    origin.git("-C", "lib", "pull", "--quiet")
    origin.commit("Move the library")
    clone.git(...LOCAL_FILES, "pull", "--quiet", "--recurse-submodules")
    clone.write({ "lib/lib.txt": LINES.replace("1", "worker") })
    clone.git("-C", "lib", "commit", "--quiet", "--all", "--message", "Work")
    for (const goal of [before, after]) {
      expect(await goal.work()).toEqual({
        changes: ["modified lib/lib.txt"],
        lines: ["-1", "+worker"],
        upstream: ['Submodule "lib"', "Move the library"],
      })
    }
  })
})

describe("a commit stays the goal's work", () => {
  it.each([false, true])(
    "when it was pushed and built on (reflogs expired: %s)",
    async (expired) => {
      const { origin, clone } = pair()
      const goal = await begin(clone)
      commit(clone, "Work", { "a.txt": LINES.replace("1", "worker") })
      clone.git("push", "--quiet")
      if (expired) forgetHistory(clone)
      clone.git("fetch", "--quiet")
      expect(await goal.work()).toMatchObject({ lines: ["-1", "+worker"], upstream: [] })
      commit(origin, "Theirs", { "a.txt": origin.read("a.txt").replace("9", "upstream") })
      clone.git("pull", "--quiet")
      expect(await goal.work()).toMatchObject({ lines: ["-1", "+worker"], upstream: ["Theirs"] })
    },
  )

  it("when it is pulled from another branch or worktree of this clone", async () => {
    const { clone } = pair()
    const goal = await begin(clone)
    const side = new Repository(scratch, {}, { git: false })
    clone.git("worktree", "add", "--quiet", "-b", "side", side.directory)
    commit(side, "fetch: Fast-forward", { "b.txt": "b\n" })
    clone.git("pull", "--quiet", ".", "side")
    expect(await goal.work()).toMatchObject({ changes: ["added b.txt"], upstream: [] })
  })

  it("when the goal began from a commit", async () => {
    const { origin, clone } = pair()
    const { use } = await begin(clone)
    const site = { id: "from-a-commit", directory: clone.directory }
    const head = clone.git("rev-parse", "HEAD").trim()
    const tree = await use((workspace) => workspace.begin(site, head))
    commit(origin, "Theirs", { "b.txt": "b\n" })
    clone.git("pull", "--quiet")
    expect(await use(({ upstream }) => upstream(site, tree!))).toEqual({ tree, commits: [] })
  })
})

it("holds only the worker's changes to protected files against it", async () => {
  const { origin, clone } = pair({ "test/a": "a", "test/b": "b", "test/c": "c", "test/d": "d" })
  const goal = await begin(clone)
  await goal.protect("test/**")
  origin.git("rm", "--quiet", "test/c")
  commit(origin, "Theirs", { "test/a": "A", "test/b": "B", "test/new": "new" })
  clone.git("pull", "--quiet")
  expect(await goal.violations("test/**")).toEqual([])
  clone.write({ ".gitignore": "c\n", "test/b": "", "test/c": "", "test/d": "" })
  expect(await goal.violations("test/**")).toEqual(["test/b", "test/c", "test/d"])
})
