import { Cause, Context, Effect, type Fiber, Logger, References, Scope } from "effect"
import { SECOND } from "../../src/domain/time.ts"
import type { Writer } from "./Disk.ts"
import { PROJECT } from "./Files.ts"
import { Host } from "./Host.ts"
import type { World } from "./World.ts"

/** One life of the host with the plugin in it, from its start to a kill -9. */
export class Process implements Writer {
  isDead = false
  readonly world: World
  readonly name: string
  readonly host: Host
  private readonly services: Context.Context<Scope.Scope>

  constructor(world: World, name: string) {
    this.world = world
    this.name = name
    const logger = Logger.make(({ message, cause }) => {
      const why = cause.reasons.length > 0 ? `: ${String(Cause.squash(cause))}` : ""
      world.note(`log: ${String(message)}${why}`)
      if (Cause.hasDies(cause)) world.judge.fail("defect", Cause.pretty(cause))
    })
    this.services = world.timeline
      .servicesFor(this, world.schedule.opsBeforeYield)
      .pipe(
        Context.add(Scope.Scope, Scope.makeUnsafe()),
        Context.add(Logger.CurrentLoggers, new Set([logger])),
        Context.add(References.TracerEnabled, false),
      )
    this.host = new Host(this)
  }

  start(): void {
    this.world.note(`${this.name} starts`)
    this.fork(this.host.start(PROJECT))
  }

  fork<A, E>(effect: Effect.Effect<A, E, Scope.Scope>): Fiber.Fiber<A, E> {
    const watched = Effect.tapDefect(effect, (defect) =>
      Effect.logError("A fiber of the host died", Cause.die(defect)),
    )
    return Effect.runForkWith(this.services)(Effect.andThen(Effect.yieldNow, watched))
  }

  crashPoint(name: string): void {
    if (this.isDead || !this.world.faults.crashesAt(name)) return
    this.isDead = true
    this.world.crashed()
  }

  committed(tables: ReadonlySet<string>): void {
    if (tables.has("goals")) this.world.judge.goalsChanged()
    if (tables.has("localJobs")) this.world.jobJudge.jobChanged()
  }

  /** Asks something outside. That takes time, and with `lost` the answer may never come. */
  read<A, E = never, Lost = never>(
    name: string,
    answer: () => Effect.Effect<A, E>,
    lost?: () => Lost,
  ): Effect.Effect<A, E | Lost> {
    return this.travel(name).pipe(
      Effect.andThen(answer),
      Effect.tap(() => this.mayLose("lost reply", name, lost)),
    )
  }

  /** Changes something outside, between two crash points. The request or its reply may be lost. */
  write<A, E = never, Lost = never>(
    name: string,
    act: () => Effect.Effect<A, E>,
    lost?: () => Lost,
  ): Effect.Effect<A, E | Lost> {
    const done = Effect.suspend(() => {
      this.crashPoint(`before ${name}`)
      if (this.isDead) return Effect.never
      this.world.note(name)
      return Effect.tap(act(), () => Effect.sync(() => this.crashPoint(`after ${name}`)))
    })
    return this.travel(name).pipe(
      Effect.andThen(() => this.mayLose("lost request", name, lost)),
      Effect.andThen(done),
      Effect.tap(() => this.travel(name)),
      Effect.tap(() => this.mayLose("lost reply", name, lost)),
    )
  }

  private travel(name: string): Effect.Effect<void> {
    return Effect.suspend(() => {
      if (this.isDead) return Effect.never
      const { dice, faults } = this.world
      return Effect.sleep(dice.between(1, faults.strikes("slow call", name) ? 8 * SECOND : 20))
    })
  }

  private mayLose<Lost>(
    fault: "lost request" | "lost reply",
    name: string,
    lost: (() => Lost) | undefined,
  ): Effect.Effect<void, Lost> {
    const isLost = lost !== undefined && !this.isDead && this.world.faults.strikes(fault, name)
    return isLost ? Effect.fail(lost()) : Effect.void
  }
}
