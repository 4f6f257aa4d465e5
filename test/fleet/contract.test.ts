import { describe, expect, it } from "@effect/vitest"
import { Effect, Fiber } from "effect"
import { ask, moveTo, post, withJob, withPull } from "../../src/domain/bot/moves.ts"
import type { Task } from "../../src/domain/bot/Task.ts"
import { StoreError } from "../../src/services/Store.ts"
import type { Ticket } from "../../src/services/WorkQueue.ts"
import { acceptedTask, PULL, publishedTask, workingTask } from "../support/tasks.ts"
import { useScratch } from "../support/workspace.ts"
import { usePostgres } from "./postgres.ts"
import { newDirectory, openStorage } from "./stores.ts"

const scratch = useScratch()
const postgres = usePostgres()

const AWKWARD = `'"; DROP TABLE tasks; $1 目标 🎯\r\n\0 \ud83c \\u0000`
const revised = (task: Task): Task => ({ ...task, revision: task.revision + 1 })
const issues = (tasks: ReadonlyArray<Task>) => tasks.map(({ issue }) => issue)

describe.each([
  ["SQLite", () => ({})],
  ["PostgreSQL", () => ({ STEWARD_DATABASE_URL: postgres.database() })],
])("%s", (_, environment) => {
  const open = Effect.suspend(() => openStorage(newDirectory(scratch), environment()))

  it.live("gives a task back as it was stored, whatever its text", () =>
    Effect.gen(function* () {
      const { tasks, holder } = yield* open
      const task = {
        ...ask(publishedTask(1, holder), "work", AWKWARD, AWKWARD),
        request: {
          title: AWKWARD,
          body: AWKWARD,
          prose: AWKWARD,
          byStranger: true,
          reporter: null,
        },
        problem: AWKWARD,
        statement: AWKWARD,
        title: AWKWARD,
        lastCommentID: Number.MAX_SAFE_INTEGER,
        wakeAt: 1_900_000_000_123,
      }
      yield* tasks.insert(task)
      expect(yield* tasks.get(task.id)).toEqual(task)
      const moved = revised(withJob(moveTo(task, "idle"), { _tag: "Replied", text: AWKWARD }))
      yield* tasks.update(task, moved)
      expect(yield* tasks.get(task.id)).toEqual(moved)
    }),
  )

  it.live("refuses a second task for an issue, and a write from a stale revision", () =>
    Effect.gen(function* () {
      const { tasks, holder } = yield* open
      const task = acceptedTask(1, holder)
      yield* tasks.insert(task)
      expect((yield* Effect.flip(tasks.insert(acceptedTask(1, holder))))._tag).toBe("StoreError")
      yield* tasks.update(task, revised(moveTo(task, "base")))
      const stale = yield* Effect.flip(tasks.update(task, revised(moveTo(task, "closing"))))
      expect(stale.message).toContain("changed meanwhile")
      expect((yield* tasks.get(task.id))?.phase).toBe("base")
    }),
  )

  it.live("finds tasks by issue, by pull request and by what they need", () =>
    Effect.gen(function* () {
      const { store, tasks, holder, beat } = yield* open
      const closed = (issue: number) => moveTo(workingTask(issue, holder), "closed")
      yield* Effect.forEach(
        [
          workingTask(1, holder),
          publishedTask(2, holder),
          closed(3),
          post(closed(4), "status", "Over."),
          withPull(moveTo(publishedTask(5, holder), "closed"), { number: 105 }),
          workingTask(6, { ...holder, directory: "/other", forgeKey: "github.test/2" }),
        ],
        tasks.insert,
      )
      if (store.fleet) yield* beat
      expect((yield* tasks.about(holder.forgeKey, 1))?.issue).toBe(1)
      expect((yield* tasks.about(holder.forgeKey, PULL.number))?.issue).toBe(2)
      expect(yield* tasks.about(holder.forgeKey, 6)).toBeUndefined()
      expect(issues(yield* tasks.all(holder.host, holder.directory))).toEqual([1, 2, 3, 4, 5])
      expect(issues(yield* tasks.live(holder.forgeKey))).toEqual([1, 2, 5])
      expect(issues(yield* tasks.underWay(holder))).toEqual([1, 4])
      expect(yield* tasks.underWay({ ...holder, forgeKey: "github.test/2" })).toEqual([])
    }),
  )

  it.live("loses no change among transactions that overlap, and keeps none of one that fails", () =>
    Effect.gen(function* () {
      const { tasks, holder } = yield* open
      const { id } = acceptedTask(1, holder)
      yield* tasks.insert(acceptedTask(1, holder))
      const count = Effect.flatMap(tasks.lock(id), (row) =>
        tasks.update(row!, revised({ ...row!, posts: row!.posts + 1 })),
      )
      yield* Effect.replicateEffect(tasks.transaction(count), 20, { concurrency: "unbounded" })
      yield* Effect.flip(tasks.transaction(Effect.andThen(count, Effect.fail("no"))))
      expect((yield* tasks.get(id))?.posts).toBe(20)
    }),
  )

  it.live("hands a step out again when its handler fails", () =>
    Effect.gen(function* () {
      const steps = yield* (yield* open).queues.open("steps")
      const step = { taskID: "a", revision: 1 }
      yield* steps.offer(step)
      yield* Effect.flip(steps.take(() => new StoreError({ message: "Not now." })))
      yield* steps.take((again) => Effect.sync(() => expect(again).toEqual(step)))
    }),
  )

  it.live("hands each step out once, however often it is offered and however long the name", () =>
    Effect.gen(function* () {
      const { queues } = yield* open
      const [steps, other] = [yield* queues.open("long/".repeat(100)), yield* queues.open("other")]
      const taken: Ticket[] = []
      const take = steps.take((step) => Effect.sync(() => void taken.push(step)))
      const takers = yield* Effect.forkChild(Effect.replicateEffect(take, 3, { concurrency: 3 }))
      yield* other.offer({ taskID: "elsewhere", revision: 1 })
      for (const revision of [1, 1, 2, 1, 2, 3]) yield* steps.offer({ taskID: "a", revision })
      yield* Fiber.join(takers)
      expect(taken.map(({ taskID, revision }) => taskID + revision).toSorted()).toEqual([
        "a1",
        "a2",
        "a3",
      ])
    }),
  )
})
