import { existsSync, rmSync } from "node:fs"
import { join } from "node:path"
import { expect, it } from "vitest"
import { JobProject, objectiveIn } from "../../support/jobs.ts"
import { approve, claim, hang, type Responder, shell } from "../../support/model.ts"
import { useStage } from "../../support/useStage.ts"
import { until } from "../../support/wait.ts"

const stage = useStage()

it("lands each step of a plan once, through kill -9 in a turn, a review and a landing", async () => {
  const plan = "- [ ] Write one.txt\n- [ ] Write two.txt\n"
  let isStuck = false
  const stickOnce = (): ((otherwise: Responder) => Responder) => {
    let hasStuck = false
    return (otherwise) => (request) => {
      if (hasStuck || !objectiveIn(request).includes("two.txt")) return otherwise(request)
      hasStuck = isStuck = true
      return hang(request)
    }
  }
  const worker: Responder = (request) => {
    const [name] = /\w+\.txt/.exec(objectiveIn(request))!
    return request.text.includes(`wrote ${name}`)
      ? claim()
      : shell(`touch ${name}; echo wrote ${name}`)
  }
  const work = await new JobProject(stage, { "PLAN.md": plan }).open({
    worker: stickOnce()(worker),
    reviewer: stickOnce()(() => approve),
  })
  const restart = async (meanwhile = () => {}) => {
    await stage.host.stop("SIGKILL")
    isStuck = false
    meanwhile()
    await stage.host.start()
    await stage.host.load(work.directory)
  }

  // Once the branch has moved, the first run of the check waits until the host is gone.
  const mark = join(stage.host.home, "checking")
  const check = `test ! -f moved.txt || ! mkdir ${mark} || while test -d ${mark}/../running; do sleep 0.1; done`
  const job = await work.start(`--plan PLAN.md --check "${check}"`)
  await until("the second step's request", () => isStuck)
  await restart(() => rmSync(job.worktree, { recursive: true }))
  await until("the second step's review", () => isStuck)
  await restart()
  await work.reaches(job, "complete")

  work.repository.write({ "moved.txt": "", "../running/it": "" })
  work.repository.commit("Move on")
  work.repository.write({ "moved.txt": "uncommitted\n" })
  const landing = work.steer(job, "land").catch(() => "cut off")
  await until("the landing's check", () => existsSync(mark))
  await restart(() => rmSync(join(stage.host.home, "running"), { recursive: true }))
  expect(await landing).toBe("cut off")

  await work.reaches(job, "landed")
  expect(work.subjects()).toEqual(["Start", "Move on", "Write one.txt", "Write two.txt"])
  expect(work.repository.read("PLAN.md")).toBe(plan.replaceAll("[ ]", "[x]"))
  expect(work.git("status", "--porcelain")).toBe(" M moved.txt")
}, 240_000)
