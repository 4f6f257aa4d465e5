import { Effect } from "effect"
import { SECOND } from "../../src/domain/time.ts"
import { onPersonWrote } from "../../src/programs/events.ts"
import { typeGoal } from "../../src/hosts/commands.ts"
import { logged } from "../../src/programs/logged.ts"
import { PROJECT } from "./Files.ts"
import type { Instance } from "./instance.ts"
import type { Process } from "./Process.ts"
import { Session } from "./Session.ts"
import type { Actor, Deed, Timed } from "./stories.ts"
import type { World } from "./World.ts"

/** Long enough for anything that wrongly goes on after a pause to show itself. */
const PATIENCE = 8 * SECOND

const KEEPS_A_PAUSE: ReadonlySet<Deed> = new Set(["pause", "escape", "edit"])

/**
 * The person at a session. After their own deeds they act only on what they can see, a title or a
 * permission request, so a goal that waits without showing it never ends.
 */
export class Person implements Actor {
  private readonly world: World
  private readonly session = new Session("ses_person", PROJECT)
  private readonly deeds: Array<Timed>
  private doing: { readonly process: Process; readonly deed: Deed } | undefined
  private idleSince = 0
  private sawPauseAt: number | undefined

  constructor(world: World) {
    this.world = world
    this.deeds = [...world.schedule.story.deeds]
    world.sessions.set(this.session.id, this.session)
  }

  look(): void {
    const { process, timeline } = this.world
    if (this.doing?.process.isDead) this.finish(false)
    if (process === undefined) return
    for (const request of process.host.requests) request.openUnsafe()
    if (this.doing !== undefined) return

    const [next] = this.deeds
    const isPaused = /^\[goal (paused|blocked)/.test(this.session.title)
    this.sawPauseAt = isPaused ? (this.sawPauseAt ?? timeline.elapsed) : undefined
    if (next !== undefined) {
      if (timeline.elapsed >= this.idleSince + next.after) this.begin(process, next.deed)
    } else if (timeline.elapsed >= (this.sawPauseAt ?? Infinity) + PATIENCE) {
      this.begin(process, "resume")
    }
  }

  isContent(): boolean {
    return this.deeds.length === 0 && this.doing === undefined && this.complaint() === undefined
  }

  complain(): void {
    this.world.judge.fail("silent wait", this.complaint() ?? "A command never returned.")
  }

  private complaint(): string | undefined {
    const { title } = this.session
    const open = this.world.judge.goals.find(
      ({ status }) => !/complete|cleared|superseded/.test(status),
    )
    if (open) return `A goal stays ${open.status} ${open.reason ?? ""} under the title "${title}".`
    return /^\[goal (?!complete)/.test(title) ? `No goal is left under "${title}".` : undefined
  }

  private begin(process: Process, deed: Deed): void {
    this.world.note(`the person: ${deed}`)
    this.doing = { process, deed }
    this.world.judge.deed = deed
    if (!KEEPS_A_PAUSE.has(deed)) this.world.judge.release()
    const done = Effect.flatMap(process.host.instanceIn(PROJECT), (instance) =>
      this.carryOut(process, instance, deed),
    )
    process.fork(
      Effect.map(Effect.isSuccess(done), (worked) => process.isDead || this.finish(worked)),
    )
  }

  private finish(worked: boolean): void {
    const { deed } = this.doing!
    if (!KEEPS_A_PAUSE.has(deed)) this.world.judge.release()
    // A story cannot do without its opening.
    if (worked || (deed !== "start" && deed !== "chat")) this.deeds.shift()
    this.doing = undefined
    this.world.judge.deed = undefined
    this.sawPauseAt = undefined
    this.idleSince = this.world.timeline.elapsed
  }

  private carryOut(
    process: Process,
    { feed, run }: Instance,
    deed: Deed,
  ): Effect.Effect<unknown, unknown> {
    const { world, session } = this
    const sessionID = session.id
    const wish = () => world.newName("wish")
    const command = (text: string) =>
      Effect.map(
        run(typeGoal(sessionID, text, [])),
        () => process.isDead || world.judge.acknowledged(deed, text),
      )
    const write = (text: string) =>
      Effect.map(run(logged("Noting a message")(onPersonWrote(sessionID, text))), () => {
        if (process.isDead) return
        if (deed === "write") world.judge.personWished(text)
        process.host.deliver(session, { kind: "prompt", text })
      })

    switch (deed) {
      case "start":
        return command(`Fulfil ${wish()} and ${wish()} --check check`)
      case "queue":
      case "edit":
        return command(`--${deed} Fulfil ${wish()}`)
      case "write":
        return write(wish())
      case "chat":
        return write("Go on.")
      case "escape":
        return Effect.map(process.host.interrupt(session), (wasRunning) => {
          if (wasRunning) feed.emit({ _tag: "Interrupted", sessionID, at: world.timeline.now })
        })
      default:
        return command(deed)
    }
  }
}
