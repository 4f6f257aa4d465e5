import { Effect, Fiber, Latch, type Scope } from "effect"
import type { Entry, Session } from "./Session.ts"
import { execute } from "./execution.ts"
import { type Instance, makeLoader } from "./instance.ts"
import type { Process } from "./Process.ts"

interface Execution {
  readonly fiber: Fiber.Fiber<unknown, unknown>
  /** Whether a message has come since it began, or since it was told to stop. */
  isWoken: boolean
}

/** The part of OpenCode that dies with its process: loaded projects and running sessions. */
export class Host {
  /** Permission requests that wait for the person. */
  readonly requests = new Set<Latch.Latch>()
  readonly instanceIn: (directory: string) => Effect.Effect<Instance>
  private readonly process: Process
  private readonly executions = new Map<string, Execution>()

  constructor(process: Process) {
    this.process = process
    this.instanceIn = makeLoader(process)
  }

  start(project: string): Effect.Effect<unknown, never, Scope.Scope> {
    const { sessions, schedule } = this.process.world
    for (const session of sessions.values()) {
      if (!session.isExecuting) continue
      session.isExecuting = false
      if (schedule.resumesSessions) this.deliver(session, { kind: "prompt", text: "Restarted." })
    }
    return this.instanceIn(project)
  }

  deliver(session: Session, entry: Entry): void {
    session.enqueue(entry)
    const running = this.executions.get(session.id)
    if (running === undefined) this.run(session)
    else running.isWoken = true
  }

  awaitIdle(session: Session): Effect.Effect<void> {
    return Effect.suspend(() => {
      const running = this.executions.get(session.id)
      if (running === undefined) return Effect.void
      return Effect.andThen(Fiber.await(running.fiber), this.awaitIdle(session))
    })
  }

  /** Tells whether there was anything to interrupt. */
  interrupt(session: Session): Effect.Effect<boolean> {
    return Effect.suspend(() => {
      const running = this.executions.get(session.id)
      if (running === undefined) return Effect.succeed(false)
      running.isWoken = false
      session.cutShortAt = session.transcript.length + session.inbox.length
      return Effect.as(Fiber.interrupt(running.fiber), true)
    })
  }

  private run(session: Session): void {
    const { process } = this
    session.isExecuting = true
    const fiber = process.fork(
      Effect.flatMap(this.instanceIn(session.directory), (instance) =>
        execute(process, instance, session),
      ),
    )
    const execution: Execution = { fiber, isWoken: false }
    this.executions.set(session.id, execution)
    fiber.addObserver(() => {
      if (process.isDead) return
      this.executions.delete(session.id)
      session.isExecuting = false
      if (execution.isWoken && session.inbox.length > 0) this.run(session)
    })
  }
}
