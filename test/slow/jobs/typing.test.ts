import { writeFileSync } from "node:fs"
import { join } from "node:path"
import { expect, it } from "vitest"
import { byStep, useJobs, writes } from "../../support/jobs.ts"
import { hang } from "../../support/model.ts"
import { until } from "../../support/wait.ts"

const { stage, project } = useJobs()

it("answers each /jobs command once, and names what it cannot read", async () => {
  const work = await project({ worker: hang })
  await work.start("--worktree Do it")
  await until("the worker", () => work.requests.length > 0)
  for (const action of ["pause", "resume", "discard"]) await work.session.command("jobs", action)

  const states = (await work.session.lines()).map((line) => line.split(/[ :]/)[2])
  expect(states).toEqual(["started", "paused", "active", "discarded"])
  await expect(work.session.command("jobs", "lnad")).rejects.toThrow("There is no /jobs lnad.")
  await expect(work.session.command("jobs", "back 1")).rejects.toThrow("needs the job's id")
})

it.each([
  ["@docs/plan.md", "Picked"],
  ["@scope/plan.md", "Scoped"],
  ["~/plan.md", "At home"],
])("finds the plan %s", async (typed, title) => {
  writeFileSync(join(stage.home, "plan.md"), "- [ ] At home\n")
  const work = await project({
    files: {
      "docs/plan.md": "- [ ] Picked\n",
      "@scope/plan.md": "- [ ] Scoped\n",
      "scope/plan.md": "- [ ] Wrong\n",
    },
    worker: byStep({ [title]: writes("a.txt") }),
  })
  expect((await work.pursue(`--plan ${typed}`)).steps).toMatchObject([{ title, status: "done" }])
})

it("says whether going back took a commit away", async () => {
  const work = await project({ worker: byStep({ Do: writes("a.txt") }) })
  const job = await work.pursue("--worktree Do it")
  expect((await work.steer(job, "back", 1)).message).toContain("No commit came after it.")
  expect((await work.steer(job, "back", 0)).message).toContain(job.steps[0].commit!.slice(0, 12))
})
