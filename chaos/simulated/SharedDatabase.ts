import { Effect, Predicate, Record } from "effect"
import type { Task } from "../../src/domain/bot/Task.ts"
import type { Store } from "../../src/services/Store.ts"

type Parts = Required<Pick<Store["Service"], "tasks" | "fleet">>

/** A fleet's real database in a simulated world, whose time stands still while it is being asked. */
export class SharedDatabase {
  readonly parts: Parts
  /** The story's one task, as it was last written. */
  task: Task
  private calls = 0

  constructor({ tasks, fleet }: Parts, task: Task) {
    const update: typeof tasks.update = (before, after) =>
      Effect.tap(tasks.update(before, after), () => Effect.sync(() => (this.task = after)))
    this.task = task
    this.parts = { tasks: this.counting({ ...tasks, update }), fleet: this.counting(fleet) }
  }

  get isBusy(): boolean {
    return this.calls > 0
  }

  private counting<Methods extends object>(methods: Methods): Methods {
    const count = (call: Effect.Effect<unknown>) =>
      Effect.acquireUseRelease(
        Effect.sync(() => this.calls++),
        () => call,
        () => Effect.sync(() => this.calls--),
      )
    return Record.map(methods as Record<string, unknown>, (method) =>
      Predicate.isFunction(method) ? (...terms: Array<unknown>) => count(method(...terms)) : method,
    ) as Methods
  }
}
