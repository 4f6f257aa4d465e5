import { MINUTE } from "../../../src/domain/time.ts"
import { PROJECT } from "../Files.ts"
import { Session } from "../Session.ts"
import { type Action, STOP } from "../worker.ts"
import type { World } from "../World.ts"

/** Half past two is skipped when the clocks go forward, and comes twice when they go back. */
const CRONS = [
  { note: "at night", hour: 2, minute: 30 },
  { note: "in the morning", hour: 9, minute: 0 },
]
const PUNCTUAL = 3 * MINUTE

/** A session with two daily alarms. Each has to ring once a day, on time or when the laptop wakes. */
export class Crons {
  readonly session = new Session("ses_clock", PROJECT)
  rings = 0
  private readonly world: World
  private readonly unset = [...CRONS]
  private readonly days = new Map(CRONS.map(({ note }) => [note, 1]))
  private readonly firstDay: Date
  private readonly heard = new Set<unknown>()

  constructor(world: World) {
    this.world = world
    this.firstDay = new Date(world.timeline.now)
    world.sessions.set(this.session.id, this.session)
  }

  act(): Action {
    const { note, hour, minute } = this.unset.shift() ?? {}
    return note ? { tool: "set_alarm", input: { cron: `${minute} ${hour} * * *`, note } } : STOP
  }

  look(awakeSince: number): void {
    const { judge, timeline } = this.world
    const { transcript, inbox } = this.session
    const news = [...transcript, ...inbox].filter((entry) => !this.heard.has(entry))
    for (const entry of news) this.heard.add(entry)
    for (const { note, hour, minute } of CRONS) {
      const day = this.days.get(note)!
      const due = new Date(this.firstDay)
      due.setDate(due.getDate() + day)
      due.setHours(hour, minute, 0, 0)
      if (news.some(({ kind, text }) => kind === "message" && text.includes(note))) {
        if (timeline.now < Number(due)) judge.fail("delivered twice", `"${note}" rings too early.`)
        this.days.set(note, day + 1)
        this.rings++
      } else if (timeline.now > Math.max(Number(due), awakeSince) + PUNCTUAL) {
        judge.fail("alarm lost", `"${note}" has not rung for ${due.toString()}.`)
      }
    }
  }
}
