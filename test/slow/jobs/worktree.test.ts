import { existsSync, mkdirSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs"
import { join } from "node:path"
import { expect, it } from "vitest"
import { byStep, useJobs, writes } from "../../support/jobs.ts"
import {
  call,
  claim,
  hang,
  held,
  reject,
  shell,
  steps,
  write,
  approve,
} from "../../support/model.ts"
import { until } from "../../support/wait.ts"

const { stage, project } = useJobs()

it("makes one commit of the reviewed files, under the person's name, and touches no file of theirs", async () => {
  const summary = "Subject: Greet in a.txt\nIt now says hello."
  const own = shell("git add -A && git -c user.name=W -c user.email=w@x commit -qm mine")
  const work = await project({
    worker: steps(write("a.txt", "hello\n"), own, write("b.txt", "b\n"), claim(summary)),
  })
  work.repository.write({ "README.md": "my edit\n" })
  const job = await work.pursue('--worktree Add a greeting --check "test -f a.txt"')

  expect(job).toMatchObject({ kind: "goal", steps: [{ status: "done" }] })
  expect(job.branch).toBe(`steward/add-a-greeting-${job.id.slice(0, 8)}`)
  expect(await work.line("started")).toContain("Your uncommitted edits stay behind: README.md")
  expect(await work.line("complete")).toContain(`/jobs land ${job.id.slice(0, 8)}`)
  expect(work.subjects(job.branch)).toEqual(["Start", "Greet in a.txt"])
  expect(work.git("log", "-1", "--format=%an <%ae> %cn", job.branch)).toBe(
    "Pat Person <pat@example.test> Pat Person",
  )
  expect(work.git("log", "-1", "--format=%b", job.branch)).toContain(
    "Check: test -f a.txt (exit 0; failed before the work (exit 1), passes now)",
  )
  expect(work.git("diff", "--name-only", "main", job.branch)).toBe("a.txt\nb.txt")
  expect(work.git("status", "--porcelain")).toBe(" M README.md")
  expect((await work.rpc("diffJob")).patch).toContain("+hello")
  expect((await work.rpc("reportJob")).markdown).toContain("Files: added a.txt, added b.txt")
  expect(await work.rpc("getGoal", { sessionID: work.session.id })).toBeNull()
})

it("copies what .worktreeinclude names, and never reviews or commits it", async () => {
  const work = await project({
    files: { ".gitignore": ".env\n", ".worktreeinclude": ".env\nlocal/\n" },
    worker: steps(
      shell("echo more >> .env && : > .gitignore && git add -f .env local"),
      ...writes("a.txt"),
    ),
  })
  work.repository.write({ ".env": "KEY=secret\n", "local/notes.txt": "private\n", "other.txt": "" })
  const job = await work.pursue('--worktree Do it --check "grep -q KEY .env"')

  expect(existsSync(join(job.worktree, "other.txt"))).toBe(false)
  expect(readFileSync(join(job.worktree, "local/notes.txt"), "utf8")).toBe("private\n")
  expect(work.git("diff", "--name-only", "main", job.branch)).toBe(".gitignore\na.txt")
  expect(work.reviews()[0].text).not.toMatch(/secret|private/)
})

it("works in a monorepo's package, with the install that the lock file implies", async () => {
  const lock = { name: "x", lockfileVersion: 3, packages: { "": { name: "x" } } }
  const scripts = { postinstall: "echo $STEWARD_JOB > installed" }
  const work = await project({
    files: {
      "package.json": JSON.stringify({ name: "x", scripts }),
      "package-lock.json": JSON.stringify(lock),
      ".npmrc": "offline=true\naudit=false\nfund=false\nupdate-notifier=false\n",
      "packages/a/index.js": "",
    },
    folder: "packages/a",
    worker: steps(...writes("new.js")),
  })
  const job = await work.pursue('--worktree Do it --check "test -f index.js"')

  expect(await work.line("started")).toContain("npm ci), as package-lock.json implies")
  expect(readFileSync(join(job.worktree, "installed"), "utf8")).toBe(`${job.id}\n`)
  expect(work.git("diff", "--name-only", "main", job.branch)).toBe("packages/a/new.js")
})

it("stops at a check that cannot run, before any request, and goes on once it can", async () => {
  const work = await project({ worker: steps(...writes("a.txt")) })
  const tool = join(stage.home, "tool.sh")
  const job = await work.pursue(`--worktree Do it --check ${tool}`, "paused", "check-error")
  expect(job.detail).toMatch(/exit 127[^]*tool\.sh/)
  expect(work.requests).toEqual([])

  writeFileSync(tool, "", { mode: 0o755 })
  await work.steer(job, "resume")
  await work.reaches(job, "complete")
})

it("runs jobs side by side, each with its own port", async () => {
  const meeting = held(claim())
  const work = await project({
    worker: byStep({ port: [shell("echo $STEWARD_PORT > port.txt"), meeting] }),
  })
  const check = '--check \'test "$(cat port.txt)" = "$STEWARD_PORT"\''
  const jobs = [
    await work.start(`--worktree A port ${check}`),
    await work.start(`--worktree B port ${check}`),
  ]
  await until("both to be at work", () => work.requests.length === 4)
  meeting.release()
  for (const job of jobs) await work.reaches(job, "complete")

  const [one, other] = jobs.map(({ branch }) => work.git("show", `${branch}:port.txt`))
  expect(one).toMatch(/^2\d{4}$/)
  expect(other).not.toBe(one)
  await expect(work.session.command("jobs", "land")).rejects.toThrow("Say which job")
})

it("starts its step again when its folder is deleted", async () => {
  const work = await project({
    worker: byStep({ "Do it": [[write("lost.txt", ""), hang], writes("a.txt")] }),
  })
  const job = await work.start("--worktree Do it")
  await until("the first file", () => work.requests.length === 2)
  rmSync(job.worktree, { recursive: true })
  await work.reaches(job, "complete")
  expect(work.git("diff", "--name-only", "main", job.branch)).toBe("a.txt")

  rmSync(job.worktree, { recursive: true })
  expect(await work.steer(job, "land")).toMatchObject({ status: "landed" })
  expect(work.repository.read("a.txt")).toBe("a.txt\n")
})

it("pauses, resumes, and tells the session that started it when it is blocked", async () => {
  const stuck = call("update_goal", { status: "blocked", reason: "No key" })
  const work = await project({
    worker: steps(hang, stuck, () => ({ text: "Waiting." }), ...writes("a.txt")),
  })
  const job = await work.start("--worktree Do it")
  await until("the first request", () => work.requests.length === 1)
  expect(await work.steer(job, "pause")).toMatchObject({ status: "paused", reason: "user" })
  await work.steer(job, "resume")

  const blocked = await work.reaches(job, "blocked")
  expect(await work.line("blocked")).toContain(`opencode -s ${blocked.sessionID}`)
  await until("its last words", () => work.requests.length === 4)
  await stage.open("", blocked.sessionID!).command("goal", "resume")
  await work.reaches(job, "complete")
})

it("discards a job with its unfinished work, and brings both back", async () => {
  const work = await project({
    worker: byStep({ "Do it": [[write("half.txt", "half\n"), hang], writes("a.txt")] }),
  })
  const job = await work.start("--worktree Do it")
  await until("the first file", () => work.requests.length === 2)
  expect((await work.rpc("diffJob")).patch).toContain("+half")

  expect(await work.steer(job, "discard")).toMatchObject({ status: "discarded" })
  expect(existsSync(job.worktree)).toBe(false)
  expect(work.git("branch", "--format=%(refname:short)")).toBe("main")
  work.git("reflog", "expire", "--expire=now", "--all")
  work.git("gc", "--quiet", "--prune=now")
  expect((await work.rpc("diffJob")).patch).toContain("+half")
  await expect(work.steer(job, "land")).rejects.toThrow("discarded already")

  await work.steer(job, "resume")
  await work.reaches(job, "complete")
  expect(work.git("diff", "--name-only", "main", job.branch)).toBe("a.txt\nhalf.txt")
})

it("commits nothing that the reviewer rejected", async () => {
  const work = await project({
    worker: steps(...writes("a.txt", "wrong\n"), ...writes("a.txt", "right\n")),
    reviewer: steps(reject("It is wrong", "make it right"), approve),
  })
  const job = await work.pursue("--worktree Write it")
  expect(work.subjects(job.branch)).toEqual(["Start", "Write it"])
  expect(work.git("show", `${job.branch}:a.txt`)).toBe("right")
})

it.each([
  ["--worktree --queue Do it", "takes no --edit or --queue"],
  ["--worktree", "needs an objective"],
  ["Do it --keep-going", "--keep-going needs --plan"],
])("refuses /goal %s", async (text, why) => {
  const work = await project()
  await expect(work.start(text)).rejects.toThrow(why)
  expect(await work.jobs()).toEqual([])
})

it("refuses to start outside git", async () => {
  const work = await project()
  rmSync(work.repository.path(".git"), { recursive: true })
  await expect(work.start("--worktree Do it")).rejects.toThrow("needs a git repository")
})

it("brings back the branch and the files of a complete job that was discarded", async () => {
  const work = await project({ worker: steps(...writes("a.txt")) })
  const job = await work.pursue("--worktree Do it")
  await work.steer(job, "discard")
  await work.steer(job, "resume")
  await work.reaches(job, "complete")
  expect(work.git("rev-parse", job.branch)).toBe(job.steps[0].commit)
  expect(existsSync(join(job.worktree, "a.txt"))).toBe(true)
})

it.each(["a discard", "keepDays"])(
  "says so if the worktree of a discarded job has to stay, and removes it after %s",
  async (occasion) => {
    const work = await project({ worker: steps(...writes("a.txt")) })
    const job = await work.pursue("--worktree Do it")
    const objects = work.repository.path(".git/objects")
    renameSync(objects, `${objects}-away`)
    await work.steer(job, "discard")
    expect(await work.line("leaves its worktree")).toContain(job.worktree)
    expect(existsSync(join(job.worktree, "a.txt"))).toBe(true)

    if (occasion === "a discard") {
      expect((await work.steer(job, "discard")).message).toContain("still has its worktree")
    }

    renameSync(`${objects}-away`, objects)
    if (occasion === "a discard") await work.steer(job, "discard")
    else {
      stage.sql("UPDATE localJobs SET updatedAt = 1, revision = revision + 1 WHERE id = ?", job.id)
      await work.rpc("prune")
    }
    await until("the worktree to go", () => !existsSync(job.worktree))
  },
)

it.each(["stayed", "was removed"])(
  "keeps the approval of a step that git would not commit, through a discard whose worktree %s",
  async (fate) => {
    const review = held(approve)
    const work = await project({ worker: steps(...writes("a.txt")), reviewer: review })
    const job = await work.start("--worktree Do it")
    await until("the review", () => work.reviews().length === 1)
    const lock = work.repository.path(`.git/refs/heads/${job.branch}.lock`)
    mkdirSync(join(lock, "held"), { recursive: true })
    review.release()
    await work.reaches(job, "paused", "job-error")
    expect(await work.steer(job, "discard")).toMatchObject({ status: "discarded" })
    await work.line("leaves its worktree")

    writeFileSync(join(job.worktree, "mine.txt"), "my own edit\n")
    rmSync(lock, { recursive: true })
    if (fate === "was removed") await work.steer(job, "discard")
    expect(existsSync(job.worktree)).toBe(fate === "stayed")
    await work.steer(job, "resume")
    await work.reaches(job, "complete")
    expect(work.reviews()).toHaveLength(1)
    expect(work.git("diff", "--name-only", "main", job.branch)).toBe("a.txt")
    expect(work.git("-C", job.worktree, "status", "--porcelain")).toBe("")
    const [, kept] = /kept as commit (\w+)/.exec(await work.line("kept as commit"))!
    expect(work.git("show", `${kept}:mine.txt`)).toBe("my own edit")
  },
)

it("names the project's test command at a start with no check", async () => {
  const files = { "package.json": JSON.stringify({ scripts: { test: "node --test" } }) }
  const work = await project({ files, worker: steps(...writes("a.txt")) })
  await work.pursue("--worktree Do it")
  expect(await work.line("started")).toMatch(/start it with --check .npm (run )?test./)
})

it("points from /goal land to /jobs land once there is a job", async () => {
  const work = await project({ worker: steps(...writes("a.txt")) })
  await work.pursue("--worktree Do it")
  await expect(work.session.command("goal", "land")).rejects.toThrow("/jobs land")
  await expect(work.session.command("goal", "retry")).rejects.toThrow("/jobs resume")
})

it("points from /goal restore in a step's session to the job", async () => {
  const work = await project({ worker: steps(...writes("a.txt")) })
  const job = await work.pursue("--worktree Do it")
  const step = stage.open(job.worktree, work.openings()[0]!.sessionID)
  await expect(step.command("goal", "restore")).rejects.toThrow("/jobs resume")
})
