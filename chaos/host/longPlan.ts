// A long plan on a real package with its own tests, in the real host, which is killed again and
// again while a person goes on working in the checkout.
import assert from "node:assert/strict"
import { execFileSync } from "node:child_process"
import { setTimeout } from "node:timers/promises"
import * as fc from "fast-check"
import { fetchPackages, unpack } from "../../eval/packages.ts"
import { JobProject, objectiveIn } from "../../test/support/jobs.ts"
import { claim, type Responder, shell } from "../../test/support/model.ts"
import type { Repository } from "../../test/support/repository.ts"
import { Stage } from "../../test/support/stage.ts"
import { until } from "../../test/support/wait.ts"
import { compare, type Footprint, footprintOf } from "./footprint.ts"

const MINIMIST = {
  spec: "minimist@1.2.8",
  integrity:
    "sha512-2yyAR8qBkN3YuheJanUpWC5U3bb5osDywNB8RzDVlDwDHbocAJveqqj1u8+SVD7jkWT4yvsHCpWqqWqAxb0zCA==",
}
const TEST_RUNNER = "tape@5.9.0"
const PATIENCE = 600_000

const testOf = (part: string): string =>
  `require('tape')('part ${part}', function (t) { t.equal(require('../')(['--part', '${part}']).part, ${part}); t.end(); });`

/** Does its step's work and then claims, whichever of its replies are lost. */
const worker: Responder = (request) => {
  const part = /part (\d+)/.exec(objectiveIn(request))?.[1] ?? ""
  return request.last.includes("written")
    ? claim()
    : shell(`echo "${testOf(part)}" > test/part-${part}.js && echo written`)
}

const titlesUpTo = (steps: number): string[] =>
  Array.from({ length: steps }, (_, at) => `Test part ${at + 1}`)

function prepare(repository: Repository, steps: number): void {
  fetchPackages([MINIMIST])
  unpack(MINIMIST, repository.directory)
  // Its own test runner, without the linters and the coverage tool that it also asks for.
  const runner = repository.path("tools")
  const flags = ["--prefer-offline", "--ignore-scripts", "--no-audit", "--loglevel=error"]
  execFileSync("npm", ["install", ...flags, "--prefix", runner, TEST_RUNNER])
  execFileSync("mv", [`${runner}/node_modules`, repository.directory])
  repository.write({
    ".gitignore": "node_modules\ntools\n",
    ".worktreeinclude": "node_modules\n",
    "PLAN.md": titlesUpTo(steps)
      .map((title) => `- [ ] ${title}\n`)
      .join(""),
  })
  repository.commit("Add minimist")
}

/** Edits a file that stays uncommitted and commits another, as long as nothing else has the index. */
class Person {
  commits = 0
  private readme: string
  private readonly repository: Repository

  constructor(repository: Repository) {
    this.repository = repository
    this.readme = repository.read("README.md")
  }

  work(): void {
    const { repository } = this
    this.check()
    const path = `notes/${this.commits}.txt`
    this.readme += `Draft ${this.commits}\n`
    repository.write({ "README.md": this.readme, [path]: "A note\n" })
    repository.git("add", path)
    repository.git("commit", "--quiet", "--message", `Note ${++this.commits}`, "--", path)
  }

  check(): void {
    assert.equal(this.repository.read("README.md"), this.readme, "An uncommitted edit changed")
  }
}

export async function longPlan(
  seed: number,
  { steps, kills }: { steps: number; kills: number },
): Promise<string[]> {
  await using stage = await new Stage().start({ service: true })
  const { host } = stage
  const work = new JobProject(stage)
  const { repository, directory } = work
  prepare(repository, steps)
  await work.open({ worker })
  const person = new Person(repository)
  const job = await work.start(`--plan PLAN.md --check "node node_modules/tape/bin/tape test/*.js"`)

  const reaches = (done: number) =>
    until(
      `step ${done}`,
      async () => {
        await setTimeout(300)
        const [now] = await work.jobs()
        assert.doesNotMatch(now.status, /paused|blocked/, JSON.stringify({ ...now, steps: [] }))
        return now.steps.filter(({ status }) => status === "done").length >= done
      },
      PATIENCE,
    )

  // No kill is aimed at the first tenth or the last, so both samples are of a host of a like age.
  const tenth = Math.ceil(steps / 10)
  const moments = fc.record({
    step: fc.integer({ min: tenth + 1, max: steps - tenth - 1 }),
    millis: fc.integer({ min: 0, max: 2500 }),
  })
  const drawn = await fc.sample(fc.noBias(moments), { seed, numRuns: kills })
  const samples: Footprint[] = []
  try {
    for (let step = 1; step <= steps; step++) {
      await reaches(step)
      person.work()
      if (step === tenth || step === steps) {
        samples.push(await footprintOf(work, step, titlesUpTo(step).slice(-tenth)))
      }
      const millis = drawn.filter((moment) => moment.step === step).map((it) => it.millis)
      // The kill may cut the landing off, which then has to go on by itself.
      const lands = step % (2 * tenth) === 0 && step < steps
      const landing = lands && work.steer(job, "land").catch(() => {})
      for (const wait of millis) {
        await setTimeout(wait)
        await host.stop("SIGKILL")
        await host.start()
        await host.load(directory)
      }
      await landing
      await until("the landing", () => stage.sql(LANDINGS).length === 0, PATIENCE)
    }
    await work.reaches(job, "complete")
    await work.steer(job, "land")
    await work.reaches(job, "landed")
    checkLanded(work, person, steps)
  } catch (error) {
    console.error(stage.log().slice(-6000))
    throw error
  }
  return [
    `${steps} steps, ${kills} kills, ${person.commits} commits of the person's`,
    ...compare(samples[0], samples[1]),
  ]
}

const LANDINGS = "SELECT 1 FROM localJobs WHERE landing IS NOT NULL OR wish IS NOT NULL"

function checkLanded(work: JobProject, person: Person, steps: number): void {
  person.check()
  assert.equal(work.git("status", "--porcelain"), " M README.md")
  const added = work.git("log", "--reverse", "--format=", "--name-only", "--", "test/part-*")
  const parts = Array.from({ length: steps }, (_, at) => `test/part-${at + 1}.js`)
  assert.deepEqual(added.split("\n"), parts, "Each step has to land once, and in order")
  assert.equal(work.subjects().length, 2 + steps + person.commits)
  assert.doesNotMatch(work.repository.read("PLAN.md"), /\[ \]/)
}
