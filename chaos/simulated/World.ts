import { HOUR, MINUTE, SECOND } from "../../src/domain/time.ts"
import type { Prompts } from "../../src/services/Prompts.ts"
import { Dice } from "./Dice.ts"
import type { Disk } from "./Disk.ts"
import { type FaultPlan, Faults } from "./Faults.ts"
import { Files } from "./Files.ts"
import { Forge } from "./Forge.ts"
import { JobJudge } from "./JobJudge.ts"
import { Judge } from "./Judge.ts"
import type { Bug } from "./planted.ts"
import { Process } from "./Process.ts"
import type { Session } from "./Session.ts"
import type { SharedDatabase } from "./SharedDatabase.ts"
import type { Story } from "./stories.ts"
import { Subscription } from "./Subscription.ts"
import { Timeline } from "./Timeline.ts"
import type { Action } from "./worker.ts"

/** Everything that decides how a run goes. */
export interface Schedule {
  readonly seed: string
  readonly story: Story
  readonly faults: FaultPlan
  /** Whether the host takes up cut-off sessions by itself, as `serve --service` does. */
  readonly resumesSessions: boolean
  /** Whether a turn's last step is stored with its end, as on OpenCode 2.2. */
  readonly holdsLastStep?: boolean
  /** How long a fiber runs before the others get a turn. */
  readonly opsBeforeYield: number
  readonly bug?: Bug
}

/** What is costly to make, and is shared by all runs. */
export interface Equipment {
  readonly disk: Disk
  readonly prompts: Prompts["Service"]
  /** Where the tasks are, if not on the disk. */
  readonly shared?: SharedDatabase | undefined
}

/** All that outlives a crash, and the process that lives in it just now. */
export class World {
  readonly timeline = new Timeline()
  readonly trace: Array<string> = []
  readonly sessions = new Map<string, Session>()
  readonly files = new Files()
  readonly forge = new Forge(this)
  readonly judge = new Judge(this)
  readonly jobJudge = new JobJudge(this)
  readonly subscription = new Subscription(this)
  readonly schedule: Schedule
  readonly equipment: Equipment
  readonly dice: Dice
  readonly faults: Faults
  /** What the worker has still to do besides its work. */
  readonly quirks: Array<Story["quirks"][number]>
  /** How long a worker's request takes, at least and at most. */
  thinks: readonly [number, number] = [100, 900]
  /** What a story has a worker do in place of its usual next action. */
  script: (session: Session) => Action | undefined = () => undefined
  process: Process | undefined
  private names = 0

  constructor(schedule: Schedule, equipment: Equipment) {
    this.schedule = schedule
    this.equipment = equipment
    this.dice = new Dice(schedule.seed)
    this.faults = new Faults(schedule.faults, this.dice, (text) => this.note(text))
    this.quirks = [...schedule.story.quirks]
    equipment.disk.wipe()
    equipment.disk.now = () => this.timeline.now
  }

  note(text: string): void {
    this.trace.push(`${(this.timeline.elapsed / SECOND).toFixed(3).padStart(9)}  ${text}`)
  }

  tasks(): ReadonlyArray<{ readonly phase: string; readonly unsent: number }> {
    const { disk, shared } = this.equipment
    if (shared) return [{ phase: shared.task.phase, unsent: shared.task.outbox.length }]
    return disk.read("SELECT phase, json_array_length(outbox) AS unsent FROM tasks")
  }

  /** A word that can be followed through prompts, rows and posts. */
  newName(kind: string): string {
    return `${kind}-${++this.names}`
  }

  boot(): void {
    this.process = new Process(this, this.newName("process"))
    this.process.start()
  }

  crashed(): void {
    this.process = undefined
    this.equipment.disk.recover()
    if (this.faults.strikes("clock jump", "while the process is down")) this.jumpClock()
    this.timeline.after(this.dice.between(SECOND, 5 * SECOND), () => this.boot())
  }

  jumpClock(): void {
    const millis = this.dice.pick([-MINUTE, -5 * SECOND, 20 * SECOND, 2 * HOUR, 50 * HOUR])
    this.note(`the clock jumps by ${millis / SECOND} s`)
    this.timeline.jump(millis)
  }
}
