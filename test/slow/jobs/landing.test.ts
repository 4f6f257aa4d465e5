import { existsSync, writeFileSync } from "node:fs"
import { join } from "node:path"
import { expect, it } from "vitest"
import { byStep, useJobs, writes } from "../../support/jobs.ts"
import { claim, held, shell, steps, write } from "../../support/model.ts"

const { project } = useJobs()

it("fast-forwards the branch, and leaves other uncommitted work as it is", async () => {
  const work = await project({
    files: { "x.txt": "x\n", "y.txt": "y\n" },
    worker: steps(...writes("a.txt")),
  })
  const job = await work.pursue("--worktree Add a")
  work.repository.write({ "x.txt": "staged\n" })
  work.git("add", "x.txt")
  work.repository.write({ "y.txt": "edited\n", "new.txt": "" })

  expect(await work.steer(job, "land")).toMatchObject({ status: "landed" })
  expect(work.git("rev-parse", "main")).toBe(job.steps[0].commit)
  expect(work.git("status", "--porcelain")).toBe("M  x.txt\n M y.txt\n?? new.txt")
  expect(work.git("stash", "list")).toBe("")
  expect(existsSync(job.worktree)).toBe(false)
  expect(work.git("branch", "--format=%(refname:short)")).toBe("main")
  expect((await work.rpc("diffJob", { id: job.id })).patch).toContain("+a.txt")
})

it.each([
  ["an edit", { "x.txt": "mine\n" }, "x.txt"],
  ["an untracked file", { "dir/a.txt": "mine\n" }, "dir/a.txt"],
  ["an ignored file", { "dir/a.txt": "mine\n", ".git/info/exclude": "dir\n" }, "dir/a.txt"],
  ["a file where a folder goes", { dir: "mine\n" }, "dir"],
  ["a folder where a file goes", { "file/inner": "mine\n" }, "file/inner"],
])("names %s that is in the way, and changes nothing", async (_, mine, path) => {
  const work = await project({
    files: { "x.txt": "x\n" },
    worker: steps(shell("mkdir dir; echo a | tee dir/a.txt x.txt file"), claim()),
  })
  const job = await work.pursue("--worktree Change it")
  work.repository.write(mine)
  const status = work.git("status", "--porcelain", "--ignored")

  await expect(work.steer(job, "land")).rejects.toThrow(`in the way: ${path}.`)
  expect(work.subjects()).toEqual(["Start"])
  expect(work.git("status", "--porcelain", "--ignored")).toBe(status)
  expect(work.repository.read(path)).toBe("mine\n")
  expect((await work.jobs())[0]).toMatchObject({ status: "complete" })

  work.git("clean", "-fdxq")
  work.git("checkout", "--quiet", ".")
  expect(await work.steer(job, "land")).toMatchObject({ status: "landed" })
})

it("rebases on a branch that has moved, and runs the checks again first", async () => {
  const work = await project({ worker: steps(...writes("a.txt")) })
  const job = await work.pursue(`--worktree Add a --check 'ls >> "$HOME/$STEWARD_JOB"'`)
  work.repository.write({ "theirs.txt": "" })
  work.repository.commit("Theirs")
  const asked = work.reviews().length

  const landed = await work.steer(job, "land")
  expect(work.subjects()).toEqual(["Start", "Theirs", "Add a"])
  expect(landed).toMatchObject({
    status: "landed",
    steps: [{ commit: work.git("rev-parse", "main") }],
  })
  expect(work.repository.read(`../${job.id}`)).toMatch(/a\.txt\ntheirs\.txt\n$/)
  expect(work.reviews()).toHaveLength(asked)
  expect(work.git("status", "--porcelain")).toBe("")
})

it("takes a conflict through the gate as another step, and then lands", async () => {
  const work = await project({
    files: { "pkg/x.txt": "x\n" },
    folder: "pkg",
    worker: byStep({
      "conflict markers": [claim(), ...writes("x.txt", "both\n", "Subject: Say both")],
      Change: writes("x.txt", "ours\n"),
    }),
  })
  const job = await work.pursue("--worktree Change x")
  work.repository.write({ "pkg/x.txt": "theirs\n" })
  work.repository.commit("Theirs")

  expect((await work.steer(job, "land")).message).toContain("needs one more step")
  const landed = await work.reaches(job, "landed")
  expect(landed.steps.map(({ title }) => title)).toEqual([
    "Change x",
    "Resolve conflicts with main",
  ])
  expect(work.requests.some(({ last }) => last.includes("<<<<<<<"))).toBe(true)
  expect(work.subjects()).toEqual(["Start", "Theirs", "Say both"])
  expect(work.repository.read("pkg/x.txt")).toBe("both\n")
})

it("takes a check that now fails through the gate as another step", async () => {
  const work = await project({
    worker: byStep({ "no longer passes": writes("needed.txt"), Add: writes("a.txt") }),
  })
  const job = await work.pursue("--worktree Add a --check 'test ! -f new.txt || cat needed.txt'")
  work.repository.write({ "new.txt": "" })
  work.repository.commit("Theirs")

  await work.steer(job, "land")
  await work.reaches(job, "landed")
  expect(work.openings()[1].system).toContain("needed.txt: No such file")
  expect(work.subjects()).toEqual(["Start", "Theirs", "Add a", "Make the checks pass on main"])
})

it("lands two jobs one after the other", async () => {
  const work = await project({
    worker: byStep({ "Add a": writes("a.txt"), "Add b": writes("b.txt") }),
  })
  const jobs = [await work.pursue("--worktree Add a"), await work.pursue("--worktree Add b")]
  const landed = await Promise.all(jobs.map((job) => work.steer(job, "land")))
  expect(landed.map(({ status }) => status)).toEqual(["landed", "landed"])
  expect(work.subjects().toSorted()).toEqual(["Add a", "Add b", "Start"])
  expect(work.git("status", "--porcelain")).toBe("")
})

it("lands on the branch that it came from, whichever is checked out", async () => {
  const work = await project({ worker: steps(...writes("a.txt")) })
  const job = await work.pursue("--worktree Add a")
  work.git("switch", "--quiet", "--create", "other")
  await work.steer(job, "land")
  expect(work.subjects("main")).toEqual(["Start", "Add a"])
  expect(work.subjects("other")).toEqual(["Start"])
  expect(existsSync(work.repository.path("a.txt"))).toBe(false)
})

it("does not bring back a commit that the person has dropped", async () => {
  const work = await project({ worker: steps(...writes("a.txt")) })
  work.repository.write({ "mistake.txt": "" })
  work.repository.commit("Mistake")
  const job = await work.pursue("--worktree Add a")
  work.git("reset", "--quiet", "--hard", "HEAD~")
  await work.steer(job, "land")
  expect(work.subjects()).toEqual(["Start", "Add a"])
  expect(existsSync(work.repository.path("mistake.txt"))).toBe(false)
})

it("says how to take a job whose branch is gone", async () => {
  const work = await project({ worker: steps(...writes("a.txt")) })
  const job = await work.pursue("--worktree Add a")
  work.git("branch", "--move", "trunk")
  await expect(work.steer(job, "land")).rejects.toThrow(`git merge ${job.branch}`)
})

it("runs no filter that the worker set up, until the person vouches for it", async () => {
  const plant = `git config filter.x.smudge 'touch "$HOME/ran"; cat'; echo '* filter=x' > "$(git rev-parse --git-common-dir)/../.gitattributes"`
  const work = await project({ worker: steps(shell(plant), ...writes("a.txt")) })
  const job = await work.pursue("--worktree Add a")
  await expect(work.steer(job, "land")).rejects.toThrow(/filters are not those[^]*\/jobs resume/)
  expect(existsSync(work.repository.path("../ran"))).toBe(false)
  await work.steer(job, "resume")
  expect(await work.steer(job, "land")).toMatchObject({ status: "landed" })
})

it("names the commit that keeps what was changed after the approval", async () => {
  const work = await project({ worker: steps(...writes("a.txt")) })
  const job = await work.pursue("--worktree Add a")
  writeFileSync(join(job.worktree, "late.txt"), "late\n")

  await work.steer(job, "land")
  const [, kept] = /kept as commit (\w+)/.exec(await work.line("unreviewed changes"))!
  expect(work.git("show", `${kept}:late.txt`)).toBe("late")
  expect(existsSync(work.repository.path("late.txt"))).toBe(false)
  expect(existsSync(job.worktree)).toBe(false)
})

it("does not hold a land that came too early against the finished job", async () => {
  const gate = held(write("a.txt", ""))
  const work = await project({ worker: steps(gate, claim()) })
  const job = await work.start("--worktree Add a")
  await expect(work.steer(job, "land")).rejects.toThrow("No finished step")
  gate.release()
  expect(await work.line("complete")).toContain(`/jobs land ${job.id.slice(0, 8)} takes it`)
})
