import { existsSync } from "node:fs"
import { join } from "node:path"
import { expect, it } from "vitest"
import { byStep, objectiveIn, useJobs, writes } from "../../support/jobs.ts"
import { approve, reject, say, shell, steps } from "../../support/model.ts"

const { project } = useJobs()

const files = {
  "bench.sh": 'echo run >> "$HOME/$STEWARD_JOB"; cat cache 2>/dev/null || cat "$1"\n',
  "hidden.sh": "echo secret output; cat held\n",
  ".gitignore": "cache\n",
  size: "100\n",
  held: "5\n",
}
const MINIMIZE = 'Shrink it --minimize "sh bench.sh size"'
const sets = (size: number, idea: string) => writes("size", `${size}\n`, `Subject: ${idea}`)

it("keeps only gains that pass the reviewer, and measures a steady number once a try", async () => {
  const work = await project({
    files,
    worker: byStep({
      Shrink: [
        sets(120, "Grow"),
        [shell("echo 1 > cache"), ...writes("cheat", "", "Subject: Cache it")],
        writes("notes", "", "Subject: Only talk"),
        sets(80, "Trim"),
        sets(40, "Halve"),
      ],
    }),
    reviewer: ({ text }) => (text.includes("added cheat") ? reject("A cached answer") : approve),
  })
  const job = await work.pursue(`${MINIMIZE} --target 50`)

  expect(await work.line("started")).toContain("No try may change: bench.sh\n")
  expect(await work.line("starts at")).toContain("100, the same in 5 runs")
  expect(job).toMatchObject({ kind: "measure", measure: { start: 100, best: 40 } })
  expect(job.steps.map(({ title, status, value }) => [title, status, value])).toEqual([
    ["Grow", "reverted", 120],
    ["Cache it", "reverted", 1],
    ["Only talk", "reverted", 100],
    ["Trim", "done", 80],
    ["Halve", "done", 40],
  ])
  expect(work.repository.read(`../${job.id}`)).toBe("run\n".repeat(10))
  expect(work.reviews().map(({ text }) => /Steward measured (\d+)/.exec(text)?.[1])).toEqual([
    "1",
    "80",
    "40",
  ])
  expect(work.openings()[4].system).toMatch(
    /best so far is 80[^]*Cache it \| 1 \| Rejected: A cached answer/,
  )
  expect(work.git("show", `${job.steps[0].commit}:size`)).toBe("120")
  expect((await work.rpc("reportJob")).markdown).toContain("| 4 | Trim | 80 | Kept |")

  await work.steer(job, "land")
  expect(work.subjects()).toEqual(["Start", "Trim", "Halve"])
})

it("hides the holdout, and reverts a try that worsens it, stalls or touches a script", async () => {
  const work = await project({
    files,
    worker: byStep({
      Shrink: [
        [shell("echo 6 > held"), ...sets(90, "Trade")],
        [shell("echo 'echo 0' > hidden.sh"), ...sets(90, "Bend the holdout")],
        [shell("echo 'echo 1' > bench.sh"), ...sets(90, "Bend the measure")],
        [say("Hm.")],
        sets(70, "Trim"),
      ],
    }),
  })
  const text = `${MINIMIZE} --holdout "sh hidden.sh" --target 50 --tries 5`
  const job = await work.pursue(text, "paused", "target-missed")

  expect(job.detail).toContain("It came from 100 to 70")
  expect(job.steps.map(({ status }) => status)).toEqual([...Array(4).fill("reverted"), "done"])
  expect(job.steps[0].result).toContain("got worse")
  expect((await work.rpc("reportJob")).markdown).toMatch(
    /### 2\. Bend the holdout: reverted.*\n- It was not measured\./,
  )
  expect(job.steps[3].title).toBe("Try 4")
  expect((await work.rpc("reportJob")).markdown.split("It came from 100")).toHaveLength(2)
  expect(await work.rpc("listQuestions")).toContainEqual(
    expect.objectContaining({ about: job.id, text: expect.stringContaining("5 more tries") }),
  )
  expect(work.reviews()).toHaveLength(1)
  for (const { system, text: told } of work.requests) {
    expect(system + told).not.toMatch(/sh hidden\.sh|secret output/)
  }
  expect(work.git("log", job.branch)).not.toContain("hidden.sh")
  await work.steer(job, "land")
  expect(work.repository.read("size")).toBe("70\n")
})

it("sets a noisy try against the best so far, by turns", async () => {
  const noisy =
    'basename "$PWD" >> "$HOME/$STEWARD_JOB"; echo $(($(cat size) + $(wc -l < "$HOME/$STEWARD_JOB") % 3))'
  const work = await project({
    files: { ...files, "bench.sh": noisy },
    worker: byStep({ Grow: [sets(150, "More"), writes("notes")] }),
  })
  const job = await work.pursue('Grow it --maximize "sh bench.sh" --tries 2')

  expect(await work.line("starts at")).toMatch(/101\.2 ± 0\.8\d+ over 5 runs/)
  expect(job.steps.map(({ status }) => status)).toEqual(["done", "reverted"])
  const sides = work.repository.read(`../${job.id}`).split("\n").slice(5, 13)
  expect(sides.map((name) => (name.endsWith("-best") ? "b" : "t")).join("")).toBe("tbbttbbt")
  await work.steer(job, "land")
  expect(existsSync(`${job.worktree}-best`)).toBe(false)
  expect(work.git("branch", "--format=%(refname:short)")).toBe("main")
})

it("stops at output that is no measure, before any request", async () => {
  const work = await project({ files, worker: steps() })
  const job = await work.pursue('Shrink it --minimize "echo 3 of 4"', "paused", "measure-error")
  expect(job.detail).toMatch(/several numbers[^]*METRIC millis=12\.5[^]*3 of 4/)
  expect(await work.line("measure-error")).toContain("discard the job and start again")
  expect(existsSync(join(job.worktree, "size"))).toBe(true)
  expect(work.requests).toEqual([])
})

it("gives words that answer a pause between tries to every later try and its reviewer", async () => {
  const work = await project({
    files,
    worker: byStep({ Shrink: [sets(120, "Grow"), sets(80, "Trim"), sets(40, "Halve")] }),
  })
  const job = await work.pursue(`${MINIMIZE} --target 50 --tries 1`, "paused", "target-missed")
  expect(await work.line("target-missed")).not.toContain("opencode -s")
  const answer = async (text: string) => {
    const open: { code: string; directory: string }[] = await work.rpc("listQuestions")
    const { code } = open.find(({ directory }) => directory === work.directory)!
    await work.rpc("answer", { code, text })
  }

  await answer("Look at the tables")
  await work.comesTo(job, (now) => now.status === "paused" && now.measure?.best === 80)
  await answer("Then the fonts")
  await work.reaches(job, "complete")
  expect(objectiveIn(work.openings()[1])).toContain("Look at the tables")
  expect(objectiveIn(work.openings()[2])).toMatch(/Look at the tables\s+Then the fonts/)
  expect(objectiveIn(work.reviews()[1])).toContain("Then the fonts")
})
