import { Effect } from "effect"
import { type LocalJob, stateOfJob } from "../../src/domain/localJob/LocalJob.ts"
import { SECOND } from "../../src/domain/time.ts"
import { COMMANDS } from "../../src/hosts/commands.ts"
import { PROJECT, treeOf } from "./Files.ts"
import { IN_THE_WAY } from "./layers/jobGit.ts"
import type { Process } from "./Process.ts"
import { Session } from "./Session.ts"
import type { Actor, Deed, Timed } from "./stories.ts"
import type { World } from "./World.ts"

/** Long enough for anything that wrongly goes on after a pause to show itself. */
const PATIENCE = 4 * SECOND
const WISHES = 2

/**
 * The person who starts a job and goes on working in the checkout. After their own deeds they act
 * only on the state that `/jobs` shows: they land a job that is complete, and resume one that stopped.
 */
export class JobOwner implements Actor {
  private readonly world: World
  private readonly session = new Session("ses_person", PROJECT)
  private readonly deeds: Array<Timed>
  /** The wishes that the job has to fulfil. */
  private readonly asked: Array<string>
  private waitsOn: Process | undefined
  private idleSince = 0

  constructor(world: World) {
    const { story } = world.schedule
    this.world = world
    this.deeds = [...story.deeds]
    this.asked = Array.from({ length: WISHES }, () => world.newName("wish"))
    if (story.kind === "plan") world.files.plan.push(...this.asked)
    world.sessions.set(this.session.id, this.session)
    this.edit(world.newName("draft"))
  }

  look(): void {
    const { process, timeline, jobJudge } = this.world
    const { job } = jobJudge
    jobJudge.lookAtCheckout()
    if (this.waitsOn?.isDead) this.rest()
    if (process === undefined) return
    for (const request of process.host.requests) request.openUnsafe()

    const [next] = this.deeds
    const waited = timeline.elapsed - this.idleSince
    if (job !== undefined && next !== undefined && waited >= next.after) {
      // Work in the checkout does not wait for a command's answer.
      if (this.work(next.deed, job)) this.deeds.shift()
      else if (!this.waitsOn) this.type(process, "jobs", this.deeds.shift()!.deed)
    } else if (this.waitsOn !== undefined) return
    else if (job === undefined) this.type(process, "goal", this.request())
    else if (next === undefined) this.react(process, job, waited)
  }

  isContent(): boolean {
    const { job } = this.world.jobJudge
    const isOver = job?.outcome === "landed" && job.remains !== "worktree"
    if (isOver) this.world.jobJudge.audit(this.asked)
    return isOver && this.deeds.length === 0 && this.waitsOn === undefined
  }

  complain(): void {
    const { judge, jobJudge } = this.world
    const state = JSON.stringify(jobJudge.job && stateOfJob(jobJudge.job))
    judge.fail(
      "silent wait",
      this.waitsOn ? "A command never returned." : `The job stays ${state}.`,
    )
  }

  private request(): string {
    const isPlan = this.world.schedule.story.kind === "plan"
    return `${isPlan ? "--plan PLAN.md" : `--worktree Fulfil ${this.asked.join(" and ")}`} --check check`
  }

  private react(process: Process, job: LocalJob, waited: number): void {
    const { files, judge, jobJudge, schedule } = this.world
    const { status, reason, detail } = stateOfJob(job)
    if (/paused|blocked/.test(status) && reason !== "user" && schedule.faults.most === 0) {
      judge.fail("defect", `A crash alone has left the job ${status} (${reason}).`)
    }
    if (detail === IN_THE_WAY) {
      for (const wish of this.asked) {
        files.uncommitted.delete(wish)
        jobJudge.drafts.delete(wish)
      }
    }
    // After several failures of git in a row, Steward says that it leaves the worktree.
    if (status === "landed" && job.hold !== null) this.type(process, "jobs", "discard")
    else if (status === "complete") this.type(process, "jobs", "land")
    else if (/paused|blocked|discarded/.test(status) && waited >= PATIENCE) {
      this.type(process, "jobs", "resume")
    }
  }

  /** False for a deed that is a command. */
  private work(deed: Deed, job: LocalJob): boolean {
    const { world } = this
    const open = this.asked.find((wish) => !world.files.namesAt(world.files.main).includes(wish))
    if (deed === "commit") this.commit(world.newName("mine"))
    else if (deed === "clash") this.commit((open ?? world.newName("mine")).replace("wish", "clash"))
    else if (deed === "obstruct") this.edit(open ?? world.newName("draft"))
    else if (deed === "extend") this.extendPlan(job)
    else return false
    world.note(`the person: ${deed}`)
    this.idleSince = world.timeline.elapsed
    return true
  }

  private commit(name: string): void {
    const { files } = this.world
    const tree = treeOf([...new Set([...files.namesAt(files.main), name])])
    files.main = files.store({ tree, parents: [files.main] })
    files.write(PROJECT, name)
  }

  private edit(name: string): void {
    this.world.files.uncommitted.add(name)
    this.world.jobJudge.drafts.add(name)
  }

  /** Only while a step is yet to start, since a job that is all but complete reads its plan no more. */
  private extendPlan({ steps }: LocalJob): void {
    if (!steps.some(({ status }) => status === "pending")) return
    const wish = this.world.newName("wish")
    this.world.files.plan.push(wish)
    this.asked.push(wish)
  }

  private type(process: Process, name: string, text: string): void {
    const { run } = COMMANDS.find((command) => command.name === name)!
    this.world.note(`the person: /${name} ${text}`)
    this.waitsOn = process
    const answered = process.host.instanceIn(PROJECT).pipe(
      Effect.flatMap((instance) => instance.run(run(this.session.id, text, []))),
      Effect.catch(({ message }) => Effect.sync(() => this.world.note(`refused: ${message}`))),
    )
    process.fork(Effect.map(answered, () => process.isDead || this.rest()))
  }

  private rest(): void {
    this.waitsOn = undefined
    this.idleSince = this.world.timeline.elapsed
  }
}
