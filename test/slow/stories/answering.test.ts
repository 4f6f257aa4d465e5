import { expect, it } from "vitest"
import type { QuestionView } from "../../../src/rpc.ts"
import { askFirst, type BotProject, delivers, proceed } from "../../support/botStage.ts"
import { byStep, JobProject, writes } from "../../support/jobs.ts"
import { call, say, steps } from "../../support/model.ts"
import { blocked } from "../../support/scripts.ts"
import { useSimulatedBot } from "../../support/useSimulatedBot.ts"
import { until } from "../../support/wait.ts"

const bots = useSimulatedBot()

type Place = BotProject | JobProject

const listed = (place: Place, words: string): Promise<QuestionView> =>
  until(words, async () =>
    (await place.rpc("listQuestions")).find(({ text }: QuestionView) => text.includes(words)),
  )

const answer = async (place: Place, { code }: QuestionView, text: string): Promise<boolean> =>
  (await place.rpc("answer", { code, text })).accepted

it("takes a task's answers on the issue or by code, whichever is first", async () => {
  const project = await bots.project({
    triage: steps(askFirst("CSV or JSON?"), proceed()),
    worker: steps(
      call("ask_issue", { question: "Which separator?" }),
      ...delivers(".github/workflows/export.yml"),
    ),
  })
  const issue = await project.mention()
  const first = await listed(project, "CSV or JSON?")
  await until("the question to be posted", () => project.kinds(issue).includes("question"))
  await project.reply(issue, "CSV")
  expect(await answer(project, first, "JSON")).toBe(false)

  expect(await answer(project, await listed(project, "Which separator?"), "Semicolon")).toBe(true)
  const permission = await listed(project, "export.yml")
  expect(permission).toMatchObject({ kind: "permission", text: expect.stringMatching(/^publish/) })
  await answer(project, permission, "yes")
  expect((await project.reaches(issue, "idle")).pullRequestState).toBe("open")
  expect((await project.request(2)).last).toContain("Semicolon")
  expect(project.posts(issue).join()).toContain("from outside this thread")
  expect(project.posts(issue).join()).not.toContain("Semicolon")
})

it("takes a job's answers for a parked step, a blocked one and a spent budget", async () => {
  const plan = "- [ ] Pick a font\n- [ ] Pick a size\n"
  const work = await new JobProject(bots.stage, { "PLAN.md": plan }).open({
    worker: byStep({
      Serif: writes("font.txt"),
      font: [blocked("Which font?"), say("Waiting.")],
      size: [blocked("Which size?"), say("Waiting."), ...writes("size.txt")],
    }),
  })
  const job = await work.pursue("--plan PLAN.md --keep-going --max-turns 3", "blocked")
  const [font, size] = [await listed(work, "Which font?"), await listed(work, "Which size?")]
  expect([font.text, size.text, size.about]).toEqual(["Which font?", "Which size?", job.id])
  await answer(work, size, "Twelve")
  await work.comesTo(job, ({ steps: [, second] }) => second?.status === "done")
  await answer(work, font, "Serif")
  await answer(work, await listed(work, "turn budget"), "And make it bold")
  await work.reaches(job, "complete")
  expect(work.openings().at(-1)?.system).toMatch(/Serif[^]*And make it bold/)
  expect(await work.rpc("listQuestions")).toEqual([])
})
