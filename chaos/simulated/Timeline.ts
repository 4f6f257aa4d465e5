import { setImmediate, setTimeout } from "node:timers/promises"
import { promiseHooks } from "node:v8"
import { Clock, Context, Duration, Effect, Scheduler } from "effect"

const START = Date.UTC(2030, 0, 10, 12, 0, 40)

interface Timer {
  readonly at: number
  readonly ring: () => void
}

export interface Mortal {
  readonly isDead: boolean
}

/**
 * Simulated time, and the one queue that every fiber runs from. Unlike TestClock it knows when all
 * fibers rest and which timer is next, so a run skips the waits and is the same every time.
 */
export class Timeline {
  /** What timers go by. */
  elapsed = 0
  /** How often a fiber or a timer has had its turn. */
  turns = 0
  /** Waits of a second or more last at least this long, which spares a long run most idle polls. */
  slack = 0
  private skew = 0
  private readonly timers: Array<Timer> = []
  private readonly ready: Array<() => void> = []

  /** The wall clock. */
  get now(): number {
    return START + this.skew + this.elapsed
  }

  /** Moves the wall clock and wakes no timer, as a suspend or a clock change does. */
  jump(millis: number): void {
    this.skew += millis
  }

  after(millis: number, ring: () => void): () => void {
    const timer = { at: this.elapsed + millis, ring }
    this.timers.splice(this.timers.findLastIndex(({ at }) => at <= timer.at) + 1, 0, timer)
    return () => {
      const index = this.timers.indexOf(timer)
      if (index !== -1) this.timers.splice(index, 1)
    }
  }

  /** No timer rings while `awaitsOutside`, since something real is yet to answer. */
  async runUntil(isOver: () => boolean, awaitsOutside = () => false): Promise<void> {
    let madePromise = false
    const stopWatching = promiseHooks.onInit(() => (madePromise = true))
    while (!isOver()) {
      const due = this.ready.splice(0)
      this.turns += due.length + 1
      for (const task of due) task()
      if (this.ready.length > 0) continue
      // The product imports some modules late. They are loaded already, so one turn is enough.
      if (madePromise) await setImmediate()
      madePromise = false
      if (this.ready.length > 0 || isOver()) continue
      if (awaitsOutside()) {
        await setTimeout(1)
        continue
      }
      const timer = this.timers.shift()!
      this.elapsed = timer.at
      timer.ring()
    }
    stopWatching()
  }

  /** Once `owner` is dead its fibers stand still where they are, and no finalizer runs. */
  servicesFor(owner: Mortal, opsBeforeYield: number): Context.Context<never> {
    const mixed = new Scheduler.MixedScheduler("async", (task) => {
      let isCancelled = false
      this.ready.push(() => isCancelled || owner.isDead || task())
      return () => (isCancelled = true)
    })
    mixed.shouldYield = (fiber) => owner.isDead || fiber.currentOpCount >= opsBeforeYield
    return Context.add(Context.make(Scheduler.Scheduler, mixed), Clock.Clock, this.clockFor(owner))
  }

  private clockFor(owner: Mortal): Clock.Clock {
    const millis = () => this.now
    const nanos = () => BigInt(this.now) * 1_000_000n
    const monotonic = () => BigInt(this.elapsed) * 1_000_000n
    return {
      currentTimeMillisUnsafe: millis,
      currentTimeMillis: Effect.sync(millis),
      currentTimeNanosUnsafe: nanos,
      currentTimeNanos: Effect.sync(nanos),
      monotonicTimeNanosUnsafe: monotonic,
      monotonicTimeNanos: Effect.sync(monotonic),
      sleep: (duration) =>
        Effect.callback((resume) => {
          const wake = () => owner.isDead || resume(Effect.void)
          const asked = Math.ceil(Duration.toMillis(duration))
          return Effect.sync(this.after(asked < 1000 ? asked : Math.max(asked, this.slack), wake))
        }),
    }
  }
}
