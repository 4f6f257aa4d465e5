import { existsSync } from "node:fs"
import { join } from "node:path"
import { expect, it } from "vitest"
import type { JobView } from "../../../src/rpc.ts"
import { byStep, objectiveIn, useJobs, writes } from "../../support/jobs.ts"
import {
  approve,
  call,
  claim,
  hang,
  held,
  reject,
  type Responder,
  say,
  shell,
  write,
} from "../../support/model.ts"
import { until } from "../../support/wait.ts"

const { stage, project } = useJobs()

const PLAN = `# Letters

Follow [the spec](spec.md).

## Task 1: Add a
- [ ] Write a.txt

## Task 2: Add b
- [ ] Write b.txt

## Task 3: Add c
- [ ] Write c.txt

## Success criteria
- Every letter has a file
`
const files = { "PLAN.md": PLAN, "spec.md": "Letters are lower case.\n" }
const LETTERS = { "a.txt": writes("a.txt"), "b.txt": writes("b.txt"), "c.txt": writes("c.txt") }
const SUBJECTS = ["Start", "Task 1: Add a", "Task 2: Add b", "Task 3: Add c"]
const blocked = call("update_goal", { status: "blocked", reason: "Which font?" })

const statuses = ({ steps }: JobView) => steps.map(({ status }) => status)
const isClosing = (request: Parameters<Responder>[0]) => request.text.includes("as a whole")
const ticksIn = (text: string) => text.match(/\[x\]/g)?.length ?? 0

it("does each step in a new session, with one commit that ticks it", async () => {
  const work = await project({
    files,
    worker: byStep({
      ...LETTERS,
      "a.txt": [
        shell("sed -i 's/\\[ \\]/[x]/' PLAN.md"),
        ...writes("a.txt", "a\n", "Done.\nNote: letters end in a newline"),
      ],
    }),
  })
  const job = await work.pursue("--plan PLAN.md --check true")

  expect(await work.line("started")).toContain("PLAN.md has 3 steps")
  expect(await work.line("started")).toMatch(/^Then: .*; .*$/m)
  expect(job).toMatchObject({ kind: "plan", usage: { turns: 3 } })
  expect(work.subjects(job.branch)).toEqual(SUBJECTS)
  const ticks = job.steps.map(({ commit }) => ticksIn(work.git("show", `${commit}:PLAN.md`)))
  expect(ticks).toEqual([1, 2, 3])
  expect(work.repository.read("PLAN.md")).toBe(PLAN)

  const [, second] = work.openings()
  expect(job.steps.map(({ sessionID }) => sessionID)).toEqual(
    work.openings().map(({ sessionID }) => sessionID),
  )
  expect(second.system).toMatch(
    /Letters are lower case[^]*Task 1: Add a[^]*letters end in a newline/,
  )
  expect(second.system).not.toContain("Write c.txt")
  const [, ofSecond, , closing] = work.reviews()
  expect(ofSecond.text).toContain("+b.txt")
  expect(ofSecond.text).not.toMatch(/added a\.txt|modified PLAN/)
  expect(closing.text).toMatch(/Every letter has a file[^]*added a\.txt[^]*added c\.txt/)
  expect(work.requests.filter(({ role }) => role === "worker")).toHaveLength(7)

  await work.steer(job, "land")
  expect(ticksIn(work.repository.read("PLAN.md"))).toBe(3)
  await expect(work.start("--plan PLAN.md")).rejects.toThrow("Nothing is left to do")
})

it("leaves an untracked plan alone, and next time skips what was landed", async () => {
  const work = await project({ worker: byStep({ ...LETTERS, "b.txt": [[hang], writes("b.txt")] }) })
  work.repository.write(files)
  const first = await work.start("--plan PLAN.md")
  await until("the second step", () => work.openings().length === 2)
  expect(work.openings()[0].system).toContain("Letters are lower case.")

  const landed = await work.steer(first, "land")
  expect(landed.message).toContain("has landed its finished steps on main")
  expect(statuses(landed)).toEqual(["done", "active", "pending"])
  await work.steer(first, "discard")

  const second = await work.pursue("--plan PLAN.md")
  expect(statuses(second)).toEqual(["skipped", "done", "done"])
  await work.steer(second, "land")
  expect(work.subjects()).toEqual(SUBJECTS)
  expect(work.repository.read("PLAN.md")).toBe(PLAN)
})

it("takes up edits of open steps, which never stand in the way of land", async () => {
  const gate = held(write("a.txt", ""))
  const work = await project({
    files,
    worker: byStep({
      ...LETTERS,
      "a.txt": [gate, claim()],
      "d.txt": writes("d.txt"),
      "B.txt": writes("B.txt"),
    }),
  })
  const job = await work.start("--plan PLAN.md")
  await until("the first step", () => work.requests.length === 1)
  const edited = PLAN.replace("b.txt", "B.txt").replace("Add c", "Add d").replace("c.txt", "d.txt")
  work.repository.write({ "PLAN.md": edited })
  gate.release()

  await work.reaches(job, "complete")
  expect(await work.line("took up")).toMatch(
    /Changed: Task 2: Add b\nAdded: Task 3: Add d\nDropped: Task 3: Add c/,
  )
  await work.steer(job, "land")
  expect(work.git("ls-files")).toBe("B.txt\nPLAN.md\na.txt\nd.txt\nspec.md")
  expect(work.repository.read("PLAN.md")).toBe(edited)
  expect(work.git("status", "--porcelain")).toBe(" M PLAN.md")
})

it("ticks a plan that the person has committed edits to, with no conflict", async () => {
  const work = await project({ files, worker: byStep(LETTERS) })
  const job = await work.pursue("--plan PLAN.md")
  const edited = PLAN.replace("- [ ] Write b.txt\n", "- [ ] Write b.txt\n- [ ] And more\n")
  work.repository.write({ "PLAN.md": edited })
  work.repository.commit("Edit the plan")

  expect(await work.steer(job, "land")).toMatchObject({ status: "landed" })
  expect(work.repository.read("PLAN.md")).toBe(edited.replace(/\[ \](?= Write [ac])/g, "[x]"))
})

it("lands finished steps on a branch that has moved, and goes on with the step under way", async () => {
  const work = await project({
    files,
    worker: byStep({ ...LETTERS, "b.txt": [[write("b.txt", "half\n"), hang], [claim()]] }),
  })
  const job = await work.start("--plan PLAN.md --check true")
  await until("half of the second step", () => existsSync(join(job.worktree, "b.txt")))
  work.repository.write({ "theirs.txt": "" })
  work.repository.commit("Theirs")

  await work.steer(job, "land")
  expect(work.subjects()).toEqual(["Start", "Theirs", "Task 1: Add a"])
  await work.reaches(job, "complete")
  await work.steer(job, "land")
  expect(work.subjects()).toEqual(["Start", "Theirs", ...SUBJECTS.slice(1)])
  expect(work.repository.read("b.txt")).toBe("half\n")
  expect(work.reviews().find(isClosing)!.text).toMatch(/commits that others[^]*added theirs\.txt/)
})

it("keeps each step's commit through a conflict in the middle", async () => {
  const work = await project({
    files,
    worker: byStep({ "conflict markers": writes("b.txt", "both\n"), ...LETTERS }),
  })
  const job = await work.pursue("--plan PLAN.md")
  work.repository.write({ "b.txt": "theirs\n" })
  work.repository.commit("Theirs")
  await work.steer(job, "land")
  await work.reaches(job, "landed")
  expect(work.subjects()).toEqual(["Start", "Theirs", ...SUBJECTS.slice(1)])
  expect(ticksIn(work.repository.read("PLAN.md"))).toBe(3)
  expect(work.reviews().filter(isClosing)).toHaveLength(1)
})

it("says so if a landing fails after the step that it needed, while the plan goes on", async () => {
  const work = await project({
    files,
    worker: byStep({ "conflict markers": writes("a.txt", "both\n"), ...LETTERS, "b.txt": [hang] }),
  })
  const job = await work.start("--plan PLAN.md")
  await until("the second step", () => work.openings().length === 2)
  work.repository.write({ "a.txt": "theirs\n" })
  work.repository.commit("Theirs")
  work.repository.write({ "a.txt": "mine\n" })

  expect((await work.steer(job, "land")).message).toContain("lands after it")
  expect(await work.line("has not landed")).toContain("in the way: a.txt")
  await work.steer(job, "discard")
})

it("makes steps of what the closing review finds unmet, twice at most", async () => {
  let written = 0
  const work = await project({
    files,
    worker: byStep({ "an index": [() => write("index.txt", `${++written}`), claim()], ...LETTERS }),
    reviewer: (request) =>
      isClosing(request) && written < 3 ? reject("Incomplete", "Add an index") : approve,
  })
  const job = await work.pursue("--plan PLAN.md", "paused", "rejected")
  expect(job.detail).toContain("Add an index")
  expect(statuses(job)).toEqual(["done", "done", "done", "done", "done", "pending"])

  await work.steer(job, "resume")
  await work.reaches(job, "complete")
  expect(work.subjects(job.branch).slice(4)).toEqual([
    "Add an index",
    "Add an index",
    "Add an index",
  ])
})

it("closes a plan whose whole diff no reviewer could read", async () => {
  const large = (name: string) => [
    shell(`seq 1 45000 | sed 's/^/${name} /' > ${name}.txt`),
    claim(),
  ]
  const work = await project({
    files,
    worker: byStep({ "a.txt": large("a"), "b.txt": large("b"), "c.txt": large("c") }),
  })
  await work.pursue("--plan PLAN.md")
  const closing = work.reviews().filter(({ text }) => text.includes("Every step of a plan is done"))
  expect(closing).toHaveLength(1)
  expect(closing[0].text).toContain("added c.txt")
  expect(closing[0].text.length).toBeLessThan(10_000)
})

it("gives a step that stalls one fresh session, with what went wrong, before it asks", async () => {
  const work = await project({
    files,
    worker: byStep({ "a.txt": [[say("Hm.")], writes("a.txt")], "b.txt": [say("Hm.")] }),
    reviewer: ({ text }) =>
      text.includes("No file changed") ? reject("Nothing", "the file") : approve,
  })
  const job = await work.pursue("--plan PLAN.md", "paused", "no-progress")
  expect(statuses(job)).toEqual(["done", "active", "pending"])
  expect(work.openings()).toHaveLength(4)
  expect(work.openings()[1].system).toMatch(/stopped making progress[^]*unmet: the file/)
})

it("stops with the question of a step that needs a person, who may tick it instead", async () => {
  const work = await project({
    files,
    worker: byStep({ ...LETTERS, "b.txt": [write("half.txt", ""), blocked] }),
    reviewer: () => say("verdict: approved\nreason: Which font?"),
  })
  const job = await work.pursue("--plan PLAN.md", "blocked")
  expect(await work.line("blocked")).toContain("Which font?")
  expect(statuses(job)).toEqual(["done", "active", "pending"])

  work.repository.write({ "PLAN.md": PLAN.replace("[ ] Write b", "[x] Write b") })
  await work.steer(job, "resume")
  expect(statuses(await work.reaches(job, "complete"))).toEqual(["done", "skipped", "done"])
  expect(work.git("ls-tree", "--name-only", job.branch)).not.toContain("half.txt")
})

it("with --keep-going sets that step aside, and takes it up when the answer comes", async () => {
  const work = await project({
    files,
    worker: byStep({
      Serif: writes("b.txt"),
      ...LETTERS,
      "b.txt": [write("half.txt", "half\n"), blocked],
    }),
    reviewer: () => say("verdict: approved\nreason: Which font?"),
  })
  const job = await work.pursue("--plan PLAN.md --keep-going", "blocked", "parked")
  expect(statuses(job)).toEqual(["done", "parked", "done"])
  expect(job.steps[1].question).toContain("Which font?")
  expect(work.git("ls-tree", "--name-only", job.branch)).not.toContain("half.txt")
  const { markdown } = await work.rpc("reportJob")
  expect(markdown.split("## Objective")[0]).toMatch(/parked\)\.\nOnly steps[^]*Needs you\n> .*font/)
  expect(await work.steer(job, "land")).toMatchObject({ status: "blocked" })

  await stage.open("", job.steps[1].sessionID!).prompt("Serif")
  const done = await work.reaches(job, "complete")
  expect(work.git("show", "--name-only", "--format=", done.steps[1].commit!)).toBe(
    "PLAN.md\nb.txt\nhalf.txt",
  )
  expect(work.reviews().at(-2)!.text).toContain("Serif")
})

it("covers the whole job with a budget flag", async () => {
  const work = await project({ files, worker: byStep(LETTERS) })
  const job = await work.pursue("--plan PLAN.md --max-turns 2", "paused", "budget-turns")
  expect(statuses(job)).toEqual(["done", "done", "pending"])
  await work.steer(job, "resume")
  await work.reaches(job, "complete")
})

it("goes back to after a step, and keeps what it undid", async () => {
  const work = await project({ files, worker: byStep(LETTERS) })
  const job = await work.pursue("--plan PLAN.md")
  await expect(work.steer(job, "back", 9)).rejects.toThrow("has 3 steps")

  const back = await work.steer(job, "back", 1)
  expect(statuses(back)).toEqual(["done", "pending", "pending"])
  expect(work.git("rev-parse", job.branch)).toBe(job.steps[0].commit)
  expect(existsSync(join(job.worktree, "b.txt"))).toBe(false)
  expect(back.message).toContain(job.steps[2].commit!.slice(0, 12))
  expect(work.git("for-each-ref", "--contains", job.steps[2].commit!)).toContain("refs/steward")

  await work.steer(job, "land")
  await expect(work.steer(job, "back", 0)).rejects.toThrow("is landed")
  await work.steer(job, "resume")
  await work.reaches(job, "complete")
  expect(work.subjects(job.branch)).toEqual(SUBJECTS)
})

it("has a plan that does not exist written first, and judged against the objective", async () => {
  const work = await project({
    worker: byStep({
      "Write a plan": [
        writes("docs/plan.md", "Just prose.\n"),
        writes("docs/plan.md", PLAN.replace("[ ] Write b", "[x] Write b")),
      ],
      ...LETTERS,
    }),
  })
  await expect(work.start("--plan docs/plan.md")).rejects.toThrow("give an objective too")
  const job = await work.pursue("--plan docs/plan.md Give every letter a file")

  expect(objectiveIn(work.reviews()[0])).toContain("Give every letter a file")
  expect(work.openings()[1].system).toContain("has no steps")
  expect(work.subjects(job.branch)).toEqual([
    "Start",
    "Write the plan docs/plan.md",
    ...SUBJECTS.slice(1),
  ])
  const ticks = job.steps.map(({ commit }) => ticksIn(work.git("show", `${commit}:docs/plan.md`)))
  expect(ticks).toEqual([0, 1, 2, 3])
})

it("starts nothing for a file with no steps", async () => {
  const work = await project({ files: { "PLAN.md": "Some thoughts.\n" } })
  await expect(work.start("--plan PLAN.md")).rejects.toThrow("## Task 1")
  expect(await work.jobs()).toEqual([])
})

it("stores a plan's work once, whatever the closing review reads", async () => {
  const many = (name: string) => [
    shell(`for n in $(seq 50); do echo ${name}$n > ${name}$n.txt; done`),
    claim(),
  ]
  const worker = byStep({ "a.txt": many("a"), "b.txt": many("b"), "c.txt": many("c") })
  const work = await project({ files, worker })
  await work.pursue("--plan PLAN.md --check true")

  expect(work.reviews().filter(isClosing)).toHaveLength(1)
  expect(work.git("count-objects", "--verbose")).toMatch(/^packs: 0$/m)
})
