import { expect, it } from "vitest"
import { byStep, JobProject, writes } from "../../support/jobs.ts"
import { call, claim, shell } from "../../support/model.ts"
import { useStage } from "../../support/useStage.ts"

const stage = useStage()

it("takes a plan from its command to the branch, past a step that asks", async () => {
  const plan = "- [ ] Write the port\n- [ ] Pick a font\n- [ ] Write c.txt\n"
  const options = [{ label: "Serif", description: "With feet" }]
  const ask = call("question", {
    questions: [{ header: "Font", question: "Which font?", options }],
  })
  const work = await new JobProject(stage, { "PLAN.md": plan }).open({
    worker: byStep({
      "the port": [shell("echo $STEWARD_JOB $STEWARD_PORT > port.txt"), claim()],
      Serif: writes("font.txt"),
      font: [ask],
      "c.txt": writes("c.txt"),
    }),
  })
  const job = await work.pursue("--plan PLAN.md --keep-going --check true", "blocked", "parked")
  expect(await work.line("goes on without")).toContain("Which font?")
  expect(work.git("show", `${job.branch}:port.txt`)).toMatch(new RegExp(`^${job.id} \\d+$`))

  await stage.host.api("POST", `/api/session/${job.steps[1].sessionID}/prompt`, { text: "Serif" })
  await work.reaches(job, "complete")
  await work.session.command("jobs", "land")
  await work.line("landed on main")
  expect(work.subjects()).toEqual(["Start", "Write the port", "Write c.txt", "Pick a font"])
  expect(work.repository.read("PLAN.md")).toBe(plan.replaceAll("[ ]", "[x]"))
  expect(work.requests.filter(({ role }) => role === "worker")).toHaveLength(7)
  expect(stage.log()).not.toMatch(/error/i)
})
