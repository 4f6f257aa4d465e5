import { existsSync, rmSync, writeFileSync } from "node:fs"
import { join } from "node:path"
import { expect, it } from "vitest"
import { useJobs, writes } from "../../support/jobs.ts"
import { steps } from "../../support/model.ts"
import { until } from "../../support/wait.ts"

const { stage, project } = useJobs({ job: { setup: "sh setup.sh" }, keepDays: 0 })

it("stops at a failed setup with its output, before any request", async () => {
  const work = await project({
    files: { "setup.sh": 'touch built; test -f "$HOME/online" || { echo no network; exit 3; }' },
    worker: steps(...writes("a.txt")),
  })
  const job = await work.pursue("--worktree Do it", "paused", "setup-error")
  expect(await work.line("setup-error")).toMatch(/exit 3[^]*no network/)
  expect(work.requests).toEqual([])

  writeFileSync(join(stage.home, "online"), "")
  await work.steer(job, "resume")
  await work.reaches(job, "complete")
  expect(work.git("diff", "--name-only", "main", job.branch)).toBe("a.txt")
})

it("runs the setup again before it checks a rebase", async () => {
  const work = await project({
    files: { "setup.sh": "cp wanted installed", wanted: "1", ".gitignore": "installed" },
    worker: steps(...writes("a.txt")),
  })
  const job = await work.pursue('--worktree Do it --check "cmp wanted installed"')
  work.repository.write({ wanted: "2" })
  work.repository.commit("Upgrade")
  expect(await work.steer(job, "land")).toMatchObject({ status: "landed" })
})

it("does not keep a discard waiting for a long setup", async () => {
  const work = await project({ files: { "setup.sh": "touch begun; sleep 600" } })
  const job = await work.start("--worktree Do it")
  await until("the setup", () => existsSync(join(job.worktree, "begun")))
  expect(job.status).toBe("preparing")
  expect(await work.steer(job, "discard")).toMatchObject({ status: "discarded" })
  expect(existsSync(job.worktree)).toBe(false)
})

it("forgets a discarded job after keepDays, and never one that waits to be landed", async () => {
  const work = await project({
    files: { "setup.sh": "" },
    worker: steps(...writes("a.txt"), ...writes("b.txt")),
  })
  const dropped = await work.pursue("--worktree One")
  await until("its last words", () => work.requests.length >= 4)
  await work.steer(dropped, "discard")
  await work.open({ worker: steps(...writes("b.txt")) })
  const waiting = await work.pursue("--worktree Two")

  // Its jobs are not another project's to remove, unless a person asks.
  const other = await project()
  await stage.host.load(other.directory)
  expect(await work.jobs()).toHaveLength(2)
  await other.rpc("prune")
  expect(existsSync(join(dropped.worktree, ".."))).toBe(false)
  expect(await work.jobs()).toMatchObject([{ id: waiting.id }])
  const parents = stage.sql("SELECT DISTINCT parent ->> 'id' AS id FROM goals").map(({ id }) => id)
  expect(parents).toContain(waiting.id)
  expect(parents).not.toContain(dropped.id)
  expect(work.git("for-each-ref", "--format=%(objectname)", "refs/steward")).toBe(
    waiting.steps[0].commit,
  )
  rmSync(waiting.worktree, { recursive: true })
  expect(await work.steer(waiting, "land")).toMatchObject({ status: "landed" })
})

it("takes up the option at a resume, in the place of the setup that failed", async () => {
  const work = await project({ files: { "setup.sh": "exit 3" }, worker: steps(...writes("a.txt")) })
  const job = await work.pursue("--worktree Do it", "paused", "setup-error")
  // As if the job had been started before the option was set.
  stage.sql("UPDATE localJobs SET setup = 'exit 4', revision = revision + 1 WHERE id = ?", job.id)
  writeFileSync(join(job.worktree, "setup.sh"), "")
  expect(await work.line("setup-error")).toContain("job.setup")
  await work.steer(job, "resume")
  await work.reaches(job, "complete")
})
