import { STEP_TRAILER } from "../../src/domain/localJob/commitMessage.ts"
import type { LocalJob } from "../../src/domain/localJob/LocalJob.ts"
import { isTick, tickOf, treeOf, wishesIn } from "./Files.ts"
import type { GoalRow } from "./Judge.ts"
import type { World } from "./World.ts"

const STRUCTURED = ["job", "steps", "goalState", "hold", "wish", "landing"]
const STEP_MARK = new RegExp(`^${STEP_TRAILER}: (\\S+)`, "gm")

/** The judge's part for a person's job: its steps, its landings and the checkout. */
export class JobJudge {
  /** The job as last committed. */
  job: LocalJob | undefined
  /** The files that the person has edited, and not yet committed or put away. */
  readonly drafts = new Set<string>()
  private readonly world: World
  /** The wishes whose own goal a reviewer approved. */
  private readonly approved = new Set<string>()

  constructor(world: World) {
    this.world = world
  }

  jobChanged(): void {
    const [row] = this.world.equipment.disk.read<Record<string, string>>(
      "SELECT * FROM localJobs WHERE measure IS NULL",
    )
    if (row === undefined) return
    const parsed = STRUCTURED.map((name) => [name, JSON.parse(row[name] ?? "null")])
    this.job = { ...row, ...Object.fromEntries(parsed) }
  }

  goalCompleted({ objective }: GoalRow): void {
    const { job, world } = this
    const step = job?.steps.find(({ key }) => key === job.current)
    // A closing review and a landing's steps name wishes too.
    if (step?.source !== "plan" && step?.source !== "objective") return
    for (const wish of wishesIn(objective)) {
      if (this.approved.has(wish)) world.judge.fail("step done twice", `${wish} is done again.`)
      this.approved.add(wish)
    }
  }

  landing(head: string): void {
    const { files, judge } = this.world
    // Steward ticks a step's boxes after its checks have run.
    const unticked = (tree: string) => treeOf(files.namesAt(tree).filter((name) => !isTick(name)))
    if (![...judge.passedTrees].some((tree) => unticked(tree) === unticked(head))) {
      judge.fail("landed unchecked", `The check never passed on ${files.treeAt(head)}.`)
    }
    const marks = new Set<string>()
    for (const commit of files.history(head)) {
      const { tree, message = "" } = files.commits.get(commit)!
      for (const [, mark = ""] of message.matchAll(STEP_MARK)) {
        if (marks.has(mark)) judge.fail("step done twice", `Two commits land for ${mark}.`)
        marks.add(mark)
      }
      const done = wishesIn(tree)
      const unapproved = done.find((wish) => !this.approved.has(wish))
      if (unapproved) judge.fail("unapproved", `${unapproved} lands, and no reviewer approved it.`)
      const tick = files.namesAt(tree).find((it) => isTick(it) && !done.map(tickOf).includes(it))
      if (tick) judge.fail("ticked unapproved", `A commit has ${tick} without its approved step.`)
    }
  }

  lookAtCheckout(): void {
    const { files, judge } = this.world
    const lost = [...this.drafts].find((name) => !files.uncommitted.has(name))
    if (lost) judge.fail("checkout changed", `The person's uncommitted ${lost} is overwritten.`)
  }

  /** A job that says that it has landed has put all that was asked on the branch. */
  audit(asked: ReadonlyArray<string>): void {
    const { files, judge } = this.world
    const wanted = [...asked, ...asked.filter((it) => files.plan.includes(it)).map(tickOf)]
    const missing = wanted.find((name) => !files.namesAt(files.main).includes(name))
    if (missing) judge.fail("step lost", `The job has landed without ${missing}.`)
  }
}
