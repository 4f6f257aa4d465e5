import {
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  writeFileSync,
} from "node:fs"
import { dirname, join } from "node:path"
import { Effect } from "effect"
import { describe, expect, it } from "vitest"
import { cloned, gitAt, run, writeScript } from "../../support/clone.ts"

const started = async () => {
  const clone = await cloned()
  expect(await run(clone.worktrees.ensure(clone.worktree, clone.base))).toBe(true)
  return { ...clone, entry: join(clone.directory, ".git/worktrees/issue-1") }
}

describe("ensure", () => {
  it("makes a clean worktree in a private home, and then leaves it alone", async () => {
    const { worktrees, worktree, base, worker, path, write, read } = await started()
    expect(worker("status", "--short", "--branch")).toBe("## automation/issue-1")
    expect(dirname(path)).toMatch(/data\/worktrees\/my project-[0-9a-f]{12}$/)
    expect(statSync(dirname(path)).mode & 0o777).toBe(0o700)
    worker("switch", "--create", "other")
    write("a.txt", "work")
    expect(await run(worktrees.ensure(worktree, base))).toBe(false)
    expect(read("a.txt")).toBe("work")
  })

  it("makes a deleted worktree again, and keeps its commits on a branch", async () => {
    const { worktrees, worktree, base, worker, path, write, read, project } = await started()
    write("a.txt", "work")
    worker("commit", "--all", "--message=Work")
    const work = worker("rev-parse", "HEAD")
    rmSync(path, { recursive: true })
    expect(await run(worktrees.ensure(worktree, base))).toBe(true)
    expect(read("a.txt")).toBe("a\n")
    expect(project("branch", "--contains", work)).toContain("automation/issue-1-rescued-")
  })

  it.each(["commondir", "HEAD", "index"])(
    "recovers from a kill before git wrote %s",
    async (file) => {
      const { worktrees, worktree, base, worker, path, entry, directory, project } = await started()
      writeFileSync(join(entry, "locked"), "initializing\n")
      writeFileSync(join(entry, file), "")
      writeFileSync(join(directory, ".git/refs/heads/automation/issue-1.lock"), "")
      rmSync(join(path, "b.txt"))
      expect(await run(worktrees.ensure(worktree, base))).toBe(true)
      expect(worker("status", "--short")).toBe("")
      expect(project("worktree", "list").split("\n")).toHaveLength(2)
    },
  )

  it("sets aside files that are no longer a worktree", async () => {
    const { worktrees, worktree, base, path, entry, write } = await started()
    write("a.txt", "work")
    rmSync(entry, { recursive: true })
    expect(await run(worktrees.ensure(worktree, base))).toBe(true)
    const aside = readdirSync(dirname(path)).find((name) => name.includes("rescued"))!
    expect(readFileSync(join(dirname(path), aside, "a.txt"), "utf8")).toBe("work")
  })

  it("tells the user's LFS filter to download nothing", async () => {
    const { worktrees, worktree, fetched, root, read, project } = await cloned()
    const tip = await fetched({ ".gitattributes": "a.txt filter=lfs\n" })
    writeScript(join(root, "smudge"), "cat >/dev/null; echo skip=$GIT_LFS_SKIP_SMUDGE")
    project("config", "--global", "filter.lfs.smudge", join(root, "smudge"))
    await run(worktrees.ensure(worktree, tip))
    expect(read("a.txt")).toBe("skip=1\n")
  })

  it("serves several tasks at once", async () => {
    const { worktrees, worktree, remote, publish } = await cloned()
    const tip = publish({ "c.txt": "c" })
    const task = (n: number) =>
      Effect.flatMap(worktrees.fetch(remote, "main"), (commit) =>
        worktrees.ensure(
          { ...worktree, path: `${worktree.path}${n}`, branch: `task-${n}` },
          commit!,
        ),
      )
    await run(Effect.forEach([1, 2, 3, 4], task, { concurrency: 4 }))
    for (const n of [1, 2, 3, 4])
      expect(gitAt(`${worktree.path}${n}`)("rev-parse", "HEAD")).toBe(tip)
  })
})

describe("carry", () => {
  it("moves work onto a person's commit, whatever the worker did to git", async () => {
    const { worktrees, worktree, base, worker, write, read, fetched, person, path } =
      await started()
    worker("switch", "--create", "other")
    write("a.txt", "mine\n")
    write("forced.log", "forced")
    worker("add", "--force", "forced.log")
    worker("commit", "--all", "--message=Work")
    write("new.txt", "new")
    write("build.log", "ignored")
    mkdirSync(join(path, "nested"))
    gitAt(join(path, "nested"))("init")
    rmSync(person.path("b.txt"))
    const tip = await fetched({ "b.txt/c.txt": "c" })
    expect(await run(worktrees.carry(worktree, base, tip))).toEqual([])
    expect(["a.txt", "b.txt/c.txt", "build.log"].map(read)).toEqual(["mine\n", "c", "ignored"])
    expect(worker("rev-parse", "HEAD")).toBe(tip)
    expect(worker("status", "--short", "--branch").split("\n")).toEqual([
      "## automation/issue-1",
      "M  a.txt",
      "A  forced.log",
      "A  new.txt",
      "?? nested/",
    ])
  })

  it("marks a conflict once, however often it is repeated", async () => {
    const { worktrees, worktree, base, write, read, fetched } = await started()
    write("a.txt", "mine\n")
    const carry = worktrees.carry(worktree, base, await fetched({ "a.txt": "theirs\n" }))
    expect([await run(carry), await run(carry)]).toEqual([["a.txt"], ["a.txt"]])
    expect(read("a.txt")).toBe("<<<<<<< ours\nmine\n=======\ntheirs\n>>>>>>> theirs\n")
    write("a.txt", "settled\n")
    await run(carry)
    expect(read("a.txt")).toBe("settled\n")
  })

  it("finishes after a kill in the middle of a file", async () => {
    const { worktrees, worktree, base, write, read, fetched, entry } = await started()
    const carry = worktrees.carry(worktree, base, await fetched({ "b.txt": "theirs\n" }))
    await run(carry)
    const plan = join(
      entry,
      readdirSync(entry).find((name) => name.endsWith(".json"))!,
    )
    writeFileSync(plan, readFileSync(plan, "utf8").replace('"applied":true', '"applied":false'))
    write("b.txt", "the")
    write("a.txt", "later")
    expect(await run(carry)).toEqual([])
    expect([read("a.txt"), read("b.txt")]).toEqual(["later", "theirs\n"])
  })
})

describe("mergeIn and settle", () => {
  const diverged = async () => {
    const clone = await started()
    clone.write("a.txt", "mine\n")
    clone.worker("commit", "--all", "--message=Work")
    const other = await clone.fetched({ "a.txt": "theirs\n", "c.txt": "c" })
    return { ...clone, other, head: clone.worker("rev-parse", "HEAD") }
  }

  it("merges into the files, keeps unpublished work out of the tree, and commits nothing", async () => {
    const { worktrees, worktree, head, other, write, read, worker } = await diverged()
    write("b.txt", "unpublished")
    const merge = worktrees.mergeIn(worktree, head, other)
    const merged = await run(merge)
    expect(await run(merge)).toEqual(merged)
    expect(merged.conflicts).toEqual(["a.txt"])
    expect(read("a.txt")).toBe(`${worker("show", `${merged.tree}:a.txt`)}\n`)
    expect([read("b.txt"), read("c.txt"), worker("show", `${merged.tree}:b.txt`)]).toEqual([
      "unpublished",
      "c",
      "b",
    ])
    expect(worker("rev-parse", "HEAD")).toBe(head)
  })

  it("merges again after the worker undid it", async () => {
    const { worktrees, worktree, head, other, read, worker } = await diverged()
    await run(worktrees.mergeIn(worktree, head, other))
    worker("reset", "--hard")
    await run(worktrees.mergeIn(worktree, head, other))
    expect(read("c.txt")).toBe("c")
  })

  it("ends a half-done merge and leaves the files", async () => {
    const { worktrees, worktree, base, other, write, read, worker, entry } = await diverged()
    worker("switch", "--detach")
    expect(() => worker("merge", other)).toThrow()
    write("a.txt", "settled\n")
    writeFileSync(join(entry, "index.lock"), "")
    await run(worktrees.settle(worktree, base))
    expect(worker("status", "--short", "--branch")).toBe(
      "## automation/issue-1\n M a.txt\n?? c.txt",
    )
    expect([read("a.txt"), existsSync(join(entry, "MERGE_HEAD"))]).toEqual(["settled\n", false])
  })
})

describe("removeIfClean", () => {
  it("removes a worktree that is behind what was pushed, with its branch", async () => {
    const { worktrees, worktree, write, path, project, fetched } = await started()
    write("build.log", "ignored")
    const remove = worktrees.removeIfClean(worktree, await fetched({ "a.txt": "later" }))
    expect([await run(remove), await run(remove)]).toEqual([true, true])
    expect(readdirSync(dirname(path))).toEqual([])
    expect(project("branch", "--all")).not.toContain("automation")
    expect(project("worktree", "list")).not.toContain("issue-1")
  })

  it("keeps a new file, a hidden edit, a commit and a nested repository", async () => {
    const { worktrees, worktree, base, write, path, worker } = await started()
    const remove = () => run(worktrees.removeIfClean(worktree, base))
    write("new.txt", "new")
    expect(await remove()).toBe(false)
    worker("add", "new.txt")
    worker("commit", "--message=Work")
    expect(await remove()).toBe(false)
    worker("reset", "--hard", base)
    worker("update-index", "--assume-unchanged", "a.txt")
    write("a.txt", "hidden")
    expect(await remove()).toBe(false)
    write("a.txt", "a\n")
    worker("init", "nested")
    expect(await remove()).toBe(false)
    expect(existsSync(join(path, "nested"))).toBe(true)
  })
})
