import { expect, it } from "@effect/vitest"
import { Context, Effect, Layer, Option } from "effect"
import { withJob } from "../../../src/domain/bot/moves.ts"
import type { Task } from "../../../src/domain/bot/Task.ts"
import { goalIDOf, sessionIDOf } from "../../../src/domain/job/Job.ts"
import type { Notice } from "../../../src/domain/notice.ts"
import * as MarkdownPrompts from "../../../src/layers/MarkdownPrompts.ts"
import { Bot } from "../../../src/programs/bot/Bot.ts"
import { inform } from "../../../src/programs/bot/ledger.ts"
import { resume } from "../../../src/programs/bot/round.ts"
import { suspend } from "../../../src/programs/bot/worker.ts"
import { showTask } from "../../../src/programs/overview.ts"
import { Agents } from "../../../src/services/Agents.ts"
import { Project } from "../../../src/services/Project.ts"
import { Sessions } from "../../../src/services/Sessions.ts"
import { Store, withParts } from "../../../src/services/Store.ts"
import type { TaskStore } from "../../../src/services/store/tasks.ts"
import { Worktrees } from "../../../src/services/Worktrees.ts"
import * as Testing from "../../../src/testing/index.ts"
import { recordingNotifier } from "../../support/botInProcess.ts"
import { startedGoal } from "../../support/goals.ts"
import { hearing, HOLDER, workingTask } from "../../support/tasks.ts"

const newStore = Effect.map(Layer.build(Layer.fresh(Testing.memoryStore)), Context.get(Store))

/** As in a fleet: the tasks are in a database of their own, which here loses every first commit. */
const setUp = Effect.fnUntraced(function* (change: (task: Task) => Task = (task) => task) {
  const [local, { tasks }] = [yield* newStore, yield* newStore]
  const transaction: TaskStore["transaction"] = (body) =>
    Effect.flatMap(Effect.serviceOption(Inside), (inside) => {
      if (Option.isSome(inside)) return body
      const once = Effect.provideService(body, Inside, true)
      const lost = tasks.transaction(Effect.andThen(once, Effect.fail("lost")))
      return Effect.andThen(Effect.ignore(lost), tasks.transaction(once))
    })
  const store = { ...local, tasks: { ...tasks, transaction } }
  const working = workingTask(1, { ...HOLDER, machine: tasks.machine })
  const task = change(
    withJob(working, { _tag: "SessionOpened", sessionID: sessionIDOf(working.job) }),
  )
  const link = { id: task.id, directory: task.directory }
  yield* tasks.insert(task)
  yield* store.goals.insert({
    ...startedGoal(),
    id: goalIDOf(task.job),
    sessionID: sessionIDOf(task.job),
    parent: link,
  })
  const notices: Notice[] = []
  const sent: string[] = []
  const services = Layer.mergeAll(
    withParts(Layer.succeed(Store, store)),
    recordingNotifier(notices),
    Testing.localScheduler(),
    Testing.withMethods(Sessions, () => ({
      send: (_, { text }) => Effect.sync(() => void sent.push(text)),
    }))(Testing.fakeSessions()),
    MarkdownPrompts.layer,
    Layer.mock(Project, {}),
    Layer.mock(Agents, { isGuarded: () => Effect.succeed(true) }),
    Layer.mock(Worktrees, { homeOf: () => "", ensure: () => Effect.succeed(false) }),
    Layer.succeed(Bot, { config: {} } as Bot["Service"]),
  )
  return { store, task, notices, sent, run: Effect.provide(services) }
})

const Inside = Context.Service<true>("Inside")

const question = { _tag: "QuestionAsked", text: "Which?" } as const

it.effect("a question whose transaction is tried again is stored, and told once", () =>
  Effect.gen(function* () {
    const { store, task, notices, run } = yield* setUp()
    expect(yield* run(suspend(sessionIDOf(task.job), task, question))).toBe(true)
    expect((yield* store.tasks.get(task.id))?.phase).toBe("asking")
    expect((yield* store.goals.get(goalIDOf(task.job)))?.reason).toBe("question")
    expect(notices).toMatchObject([{ kind: "task-question", sessionID: sessionIDOf(task.job) }])
  }),
)

it.effect("a reply whose transaction is tried again reaches the goal and the worker once", () =>
  Effect.gen(function* () {
    const { store, task, sent, run } = yield* setUp()
    yield* run(suspend(sessionIDOf(task.job), task, question))
    const asking = (yield* store.tasks.get(task.id))!
    const answered: Task = {
      ...withJob(asking, { _tag: "Replied", text: "Blue." }),
      phase: "resuming",
    }
    yield* store.tasks.update(asking, answered)
    yield* run(resume(answered))
    expect((yield* store.tasks.get(task.id))?.phase).toBe("working")
    expect(yield* store.journal.notes(goalIDOf(task.job))).toEqual([{ text: "Blue.", files: [] }])
    expect(sent).toEqual([expect.stringContaining("Blue.")])
  }),
)

it.effect("another machine's task is shown as this project's, and with no session", () =>
  Effect.gen(function* () {
    const { task, notices, run } = yield* setUp((own) => ({
      ...own,
      phase: "idle",
      machine: "other",
      directory: "/their/clone",
    }))
    // A comment that another machine's scan reads, and that takes the task past its last round.
    const { unsorted } = yield* run(inform(task, hearing(task, "More")))
    const sorted = { id: unsorted[0]!.id, answer: { intent: "work" }, maxRounds: 1 } as const
    const blocked = yield* run(inform(task, { _tag: "Sorted", ...sorted }))
    const here = { directory: "/project", sessionID: null }
    expect(notices).toMatchObject([{ kind: "task-blocked", ...here }])
    expect(yield* run(showTask(blocked))).toMatchObject({ ...here, isHere: false, sessions: [] })
  }),
)
