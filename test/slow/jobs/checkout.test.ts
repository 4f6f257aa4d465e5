// What a job takes from the person's checkout, and what it must leave alone there.
import { existsSync, mkdirSync, readFileSync, rmSync, symlinkSync } from "node:fs"
import { join } from "node:path"
import { expect, it } from "vitest"
import { byStep, useJobs, writes } from "../../support/jobs.ts"
import { hang, shell, steps, write } from "../../support/model.ts"
import { Repository } from "../../support/repository.ts"
import { until } from "../../support/wait.ts"

const { stage, project } = useJobs()

it("gives the worktree the checkout's config, tracked or not, and commits none of it", async () => {
  const work = await project({
    files: {
      ".gitignore": "opencode.jsonc\n",
      "opencode.json": '{ "model": "committed" }',
      ".opencode/agents/gone.md": "Deleted since",
      "a/b/index.js": "",
    },
    folder: "a/b",
    worker: byStep({ "Do it": [[hang], [shell("git add -Af ../.."), ...writes("new.js")]] }),
  })
  const { repository } = work
  const skills = new Repository(stage.home, { "mine/SKILL.md": "Linked" })
  repository.write({
    "opencode.json": '{ "model": "edited" }',
    "a/b/opencode.jsonc":
      '{ /* mine */ "plugin": [["./p", { "o": "./o" }]], "k": "{file:../key}" }',
    ".opencode/agents/new.md": "Untracked",
    ".opencode/node_modules/x/index.js": "",
    "elsewhere/opencode.json": "{}",
  })
  rmSync(repository.path(".opencode/agents/gone.md"))
  symlinkSync(skills.directory, repository.path(".opencode/skills"))

  // A discard and a resume put the commit's own files in place.
  const job = await work.start("--worktree Do it")
  await until("the first request", () => work.requests.length === 1)
  await work.steer(job, "discard")
  expect(existsSync(job.worktree)).toBe(false)
  await work.steer(job, "resume")
  await work.reaches(job, "complete")

  const read = (path: string) => readFileSync(join(job.worktree, path), "utf8")
  expect(read("opencode.json")).toContain("edited")
  expect(read("a/b/opencode.jsonc")).toBe(
    `{ /* mine */ "plugin": [["${repository.path("a/b/p")}", { "o": "./o" }]], "k": "{file:${repository.path("a/key")}}" }`,
  )
  expect(read(".opencode/agents/new.md")).toBe("Untracked")
  expect(read(".opencode/skills/mine/SKILL.md")).toBe("Linked")
  for (const path of [".opencode/agents/gone.md", ".opencode/node_modules", "elsewhere"]) {
    expect(existsSync(join(job.worktree, path)), path).toBe(false)
  }
  expect(await work.line("started")).not.toMatch(/stay behind.*(opencode\.json|agents)/)
  expect(work.reviews()[0].text).not.toMatch(/edited|Untracked|Deleted since/)
  expect(work.git("diff", "--name-only", "main", job.branch)).toBe("a/b/new.js")
  expect(await work.steer(job, "land")).toMatchObject({ status: "landed" })
  expect(repository.read("opencode.json")).toContain("edited")
})

it("has submodules and LFS content in the worktree before the first request", async () => {
  const work = await project({
    worker: steps(shell("cat lib/lib.txt big.bin"), ...writes("a.txt")),
  })
  const library = new Repository(stage.home, { "lib.txt": "from the library\n" })
  work.git("-c", "protocol.file.allow=always", "submodule", "-q", "add", library.directory, "lib")
  work.git("lfs", "install", "--local", "--skip-repo")
  work.git("lfs", "track", "*.bin")
  work.repository.write({ "big.bin": "large content\n" })
  work.repository.commit("Add both")
  expect(work.git("show", "main:big.bin")).toContain("git-lfs")

  const job = await work.pursue("--worktree Do it")
  expect(work.requests[1].last).toBe("from the library\nlarge content\n")
  expect(work.git("diff", "--name-only", "main", job.branch)).toBe("a.txt")
  expect(await work.steer(job, "land")).toMatchObject({ status: "landed" })
  expect(work.git("status", "--porcelain")).toBe("")
  expect(existsSync(job.worktree)).toBe(false)
})

it("does a step again after a discard and a resume, if git will never take its files", async () => {
  const filtered = "*.bin filter=lfs diff=lfs merge=lfs -text\n"
  const work = await project({
    worker: byStep({
      "Do it": [
        [write(".gitattributes", ""), ...writes("big.bin", "changed\n")],
        writes(".gitattributes", filtered),
      ],
    }),
  })
  work.git("lfs", "install", "--local", "--skip-repo")
  work.repository.write({ ".gitattributes": filtered, "big.bin": "large content\n" })
  work.repository.commit("Add it")
  const job = await work.pursue("--worktree Do it", "paused", "job-error")

  await work.steer(job, "discard")
  await work.steer(job, "resume")
  await work.reaches(job, "complete")
  expect(work.git("diff", "--name-only", "main", job.branch)).toBe("big.bin")
})

it("refuses what plainly writes to the checkout, and lets the worker read there", async () => {
  const link = join(stage.home, "link")
  const work = await project({
    worker: steps(
      () => write(work.repository.path("stray.txt"), ""),
      () => write(join(link, "stray.txt"), ""),
      () => shell(`echo a > ${work.repository.path("stray.txt")}`),
      () => shell(`cd ${work.directory.replace(stage.home, "~")} && touch stray.txt`),
      () => shell(`cat ${work.repository.path("README.md")}`),
      ...writes("a.txt"),
    ),
  })
  symlinkSync(work.directory, link)
  const job = await work.pursue("--worktree Do it")
  for (const { last } of work.requests.slice(1, 5))
    expect(last).toContain(`Work in ${job.worktree}`)
  expect(work.requests[5].last).toBe("# Sample\n")
  expect(work.git("status", "--porcelain")).toBe("")
  expect((await work.session.lines()).join()).not.toContain("Warning")
})

it("reports what a script wrote to the checkout, and none of the person's own edits", async () => {
  const meeting = join(stage.home, "meeting")
  const work = await project({
    files: { "README.md": "", "mine.txt": "", ".gitignore": ".env\n" },
    worker: steps(
      shell(`mkdir ${meeting}; until test -d ${meeting}/over; do sleep 0.05; done`),
      () => write("fix.sh", `cd ${work.directory}; echo a >> README.md; echo a > .env`),
      () => {
        work.repository.write({ "between-calls.txt": "" })
        return shell("sh fix.sh")
      },
      ...writes("a.txt"),
    ),
  })
  work.repository.write({ "README.md": "edited before\n" })
  const job = await work.start("--worktree Do it")
  await until("the first command", () => existsSync(meeting))
  work.repository.write({ "mine.txt": "during a command\n" })
  mkdirSync(join(meeting, "over"))
  await work.reaches(job, "complete")

  const warning = "your checkout changed while the worker ran `sh fix.sh`: README.md, .env."
  expect(await work.line("your checkout changed")).toContain(warning)
  expect(await work.line("complete")).toMatch(/written to your checkout: README.md, .env$/)
  expect((await work.rpc("reportJob")).markdown).toContain(warning)
  expect((await work.session.lines()).join()).not.toMatch(/mine\.txt|between-calls/)
})
