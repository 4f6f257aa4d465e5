// Seven days of all kinds of work at once, on a laptop in Berlin, over a change of the clocks.
import { Effect } from "effect"
import { DAY, HOUR, MINUTE } from "../../../src/domain/time.ts"
import type { Services } from "../../../src/hosts/runtime.ts"
import type { Part } from "../../Part.ts"
import { NO_FAULTS } from "../Faults.ts"
import { PROJECT } from "../Files.ts"
import { Maintainer } from "../Maintainer.ts"
import { equip, withSeededIds } from "../run.ts"
import type { Session } from "../Session.ts"
import { STORIES } from "../stories.ts"
import { type Action, STOP } from "../worker.ts"
import { World } from "../World.ts"
import { Crons } from "./Crons.ts"
import { QUESTION, STEPS, TRIES, Visitor } from "./Visitor.ts"

/** An odd seed has the clocks go forward, and an even one back. */
const STARTS = ["2030-10-23T10:00:00+02:00", "2030-03-27T10:00:00+01:00"]
const VISITS = new Set([8, 13, 19])
const REQUESTS_A_WINDOW = 40
/** Each session may find out for itself that the plan is spent, and once more after a restart. */
const MOST_REFUSALS = 10
const ASKS_EVERY = 40

class Week {
  private readonly world: World
  private readonly visitor: Visitor
  private readonly crons: Crons
  private readonly maintainer: Maintainer
  private readonly began: number
  private readonly seen = new Set<Session>()
  private awakeSince = 0
  private lastHour = -1
  private nights = 0
  private tries = 0

  constructor(world: World) {
    this.world = world
    this.began = world.timeline.now
    this.visitor = new Visitor(world)
    this.crons = new Crons(world)
    this.maintainer = new Maintainer(world)
    world.timeline.slack = MINUTE
    world.thinks = [MINUTE, 4 * MINUTE]
    world.subscription.allowance = REQUESTS_A_WINDOW
    world.script = (session) => this.script(session)
  }

  async play(): Promise<void> {
    const { world } = this
    const { timeline, judge } = world
    world.boot()
    world.process?.host.deliver(this.crons.session, { kind: "prompt", text: "Set my alarms." })
    this.run(this.visitor.handOver())
    const glance = () => {
      this.look()
      timeline.after(MINUTE, glance)
    }
    timeline.after(MINUTE, glance)
    await timeline.runUntil(() => !!judge.violation || timeline.now > this.began + 7 * DAY)
    if (world.process !== undefined) world.process.isDead = true
    this.audit()
  }

  summary(): string {
    const { subscription, sessions } = this.world
    const spent = [...subscription.windows.values()].filter((it) => it > REQUESTS_A_WINDOW)
    return [
      `${STEPS} steps, ${this.tries} tries, 1 task, ${sessions.size} sessions`,
      `${this.visitor.landings} landings, ${this.visitor.answers.length} late answers`,
      `${this.crons.rings} rings, ${spent.length} spent plans, ${this.nights} nights asleep`,
    ].join(", ")
  }

  private script(session: Session): Action | undefined {
    if (session === this.crons.session) return this.crons.act()
    const { world, seen } = this
    const last = session.transcript.at(-1)
    if (last?.kind === "tool" && last.text.includes("blocked")) return STOP
    if (seen.has(session) || !session.directory.startsWith("/jobs/")) return undefined
    seen.add(session)
    if (session.directory !== world.jobJudge.job?.job.worktree) {
      const name = world.newName(++this.tries % 2 === 0 ? "gain" : "idle")
      return { tool: "write", input: { wish: name } }
    }
    if ((seen.size - this.tries) % ASKS_EVERY !== 1) return undefined
    session.isAsking = true
    return { tool: "update_goal", input: { status: "blocked", reason: QUESTION } }
  }

  private look(): void {
    const { world } = this
    world.jobJudge.lookAtCheckout()
    this.crons.look(this.awakeSince)
    const hour = new Date(world.timeline.now).getHours()
    if (hour === this.lastHour) return
    this.lastHour = hour
    if (VISITS.has(hour)) {
      this.maintainer.look()
      this.run(this.visitor.visit(hour === 19))
    }
    if (hour === 23) this.endDay()
  }

  /** It stays on in the night of the change. Of the others, every second ends in a restart. */
  private endDay(): void {
    const { world } = this
    if (new Date(world.timeline.now).getDay() === 6) return
    world.note("the laptop sleeps")
    world.timeline.jump(8 * HOUR)
    this.awakeSince = world.timeline.now
    if (++this.nights % 2 === 1 || world.process === undefined) return
    world.process.isDead = true
    world.crashed()
  }

  private run(deed: Effect.Effect<unknown, { readonly message: string }, Services>): void {
    const { process, judge } = this.world
    process?.fork(
      process.host.instanceIn(PROJECT).pipe(
        Effect.flatMap((instance) => instance.run(deed)),
        Effect.catch(({ message }) => Effect.sync(() => judge.fail("defect", message))),
      ),
    )
  }

  private audit(): void {
    const { judge, jobJudge, files, sessions, subscription } = this.world
    if (!this.visitor.isContent) judge.fail("silent wait", "A job has not landed.")
    if (!this.maintainer.isContent()) this.maintainer.complain()
    jobJudge.audit(this.visitor.wishes)
    const landed = files.namesAt(files.main)
    const gains = landed.filter((name) => name.startsWith("gain-")).length
    if (gains !== TRIES / 2 || landed.some((name) => name.startsWith("idle-"))) {
      judge.fail("step lost", `Not exactly the ${TRIES / 2} gains have landed.`)
    }
    const told = [...sessions.values()].flatMap(({ transcript }) => transcript)
    for (const answer of this.visitor.answers) {
      const times = told.filter(({ text }) => new RegExp(`${answer}\\b`).test(text)).length
      if (times !== 1) judge.fail("reply lost", `${answer} is in ${times} messages.`)
    }
    const refusals = Math.max(...subscription.windows.values()) - REQUESTS_A_WINDOW
    if (refusals > MOST_REFUSALS) judge.fail("defect", `A spent plan got ${refusals} requests.`)
  }
}

export const week: Part = async ({ seed }) => {
  const zone = process.env["TZ"]
  process.env["TZ"] = "Europe/Berlin"
  const story = { ...STORIES["bot"]!, kind: "week", quirks: [] } as const
  const schedule = { seed: `week ${seed}`, story, faults: NO_FAULTS, opsBeforeYield: 2048 }
  const world = new World(
    { ...schedule, resumesSessions: seed % 2 === 0, holdsLastStep: true },
    await equip(),
  )
  world.timeline.jump(Date.parse(STARTS[seed % 2]!) - world.timeline.now)
  const days = new Week(world)
  await withSeededIds(schedule.seed, () => days.play())
  if (zone === undefined) delete process.env["TZ"]
  else process.env["TZ"] = zone

  const { violation } = world.judge
  console.log(violation ? world.trace.slice(-120).join("\n") : `  ${days.summary()}`)
  const replay = `Replay: npm run chaos -- week --seed ${seed}`
  return violation ? [`${violation.invariant}: ${violation.detail} ${replay}`] : []
}
