import { it } from "@effect/vitest"
import { Effect, Result, Stream } from "effect"
import { describe, expect } from "vitest"
import { type Need, readAnswer, readReply } from "../../../src/domain/question/Question.ts"
import { SECOND } from "../../../src/domain/time.ts"
import { startBackground } from "../../../src/programs/background.ts"
import { onSessionEvent } from "../../../src/programs/events.ts"
import { updateGoal } from "../../../src/programs/goal/tools.ts"
import { answer, listQuestions } from "../../../src/programs/questions/answer.ts"
import { deliver } from "../../../src/programs/questions/deliver.ts"
import { commit, reread } from "../../../src/programs/questions/ledger.ts"
import { Notifier } from "../../../src/services/Notifier.ts"
import {
  afterRestart,
  currentGoal,
  finishTurn,
  goalCommand,
  pass,
  SESSION,
  START,
  state,
  working,
} from "../../support/simulation.ts"

const ask = (kind: "question" | "permission", id: string, text: string, options?: string[]) =>
  onSessionEvent({ _tag: "Asked", sessionID: SESSION, id, kind, text, ...(options && { options }) })

const only = Effect.map(listQuestions, (open) => {
  expect(open).toHaveLength(1)
  return open[0]!
})

const reply = (text: string) =>
  Effect.flatMap(only, ({ id }) => Effect.tap(answer(id, text), () => pass(0)))

function granting() {
  const granted: string[] = []
  const grant = (_: string, id: string) => Effect.sync(() => void granted.push(id))
  return { granted, world: working({ sessions: { grant } }) }
}

describe("an answer's words", () => {
  it.each([
    ["permission", " Yes. ", "yes"],
    ["permission", "N", "no"],
    ["permission", "yes, but only the first", undefined],
    ["paused", "Continue", "resume"],
    ["paused", "yes", "resume"],
    ["paused", "Stop!", undefined],
    ["paused", "no", undefined],
    ["blocked", "no", "no"],
    ["blocked", "stop", undefined],
    ["question", "continue", "continue"],
    ["question", " \n", undefined],
    ["question", "x".repeat(20_001), undefined],
  ])("to a %s, case %#", (kind, typed, stored) => {
    expect(Result.getOrUndefined(readAnswer({ kind } as Need, typed))).toBe(stored)
  })

  it.each([
    ["Bk7q  use\nblue", { code: "Bk7q", text: "use\nblue" }],
    ["bk7q: yes", { code: "bk7q", text: "yes" }],
    ["bk7q", undefined],
    ["hello there", undefined],
  ])("follow the code in %j", (message, read) => expect(readReply(message)).toEqual(read))
})

describe("a goal that has stopped", () => {
  it.effect("is listed in the worker's words, and takes the first answer once", () => {
    const world = working()
    return world.run(
      Effect.gen(function* () {
        yield* goalCommand("Ship it")
        yield* updateGoal(SESSION, "blocked", "Which registry should I publish to?")
        const question = yield* only
        expect(question).toMatchObject({
          kind: "blocked",
          text: "Which registry should I publish to?",
          since: START,
          directory: "/project",
        })
        const [notice] = yield* Stream.runCollect(Stream.take((yield* Notifier).notices, 1))
        expect(notice).toMatchObject({ kind: "goal-blocked", code: question.id })

        const answers = ["The internal one", "The public one"]
        const outcomes = yield* Effect.forEach(answers, (text) =>
          answer(question.id.toUpperCase(), text),
        )
        expect(outcomes.map(({ accepted }) => accepted)).toEqual([true, false])
        yield* pass(20 * SECOND)
        expect(yield* state).toBe("active")
        expect(world.sent.slice(1).map(({ text }) => text)).toEqual([
          expect.stringContaining("The internal one"),
        ])
        expect(yield* listQuestions).toEqual([])
      }),
    )
  })

  it.effect("gets a new code each time, and the old one does nothing", () =>
    working().run(
      Effect.gen(function* () {
        yield* goalCommand("Ship it --max-turns 1")
        yield* finishTurn()
        const first = yield* only
        expect((yield* reply("no")).accepted).toBe(false)
        yield* goalCommand("resume")
        yield* finishTurn()
        expect((yield* answer(first.id, "resume")).accepted).toBe(false)
        expect(yield* state).toBe("paused budget-turns")
        yield* reply("resume")
        expect(yield* currentGoal).toMatchObject({ status: "active", limits: { turns: 3 } })
        yield* goalCommand("pause")
        yield* goalCommand("clear")
        expect(yield* listQuestions).toEqual([])
      }),
    ),
  )

  it.effect("hears an answer that was stored before a crash, and once if two deliver it", () => {
    const world = working()
    return world.provide(
      Effect.gen(function* () {
        yield* goalCommand("Ship it")
        yield* goalCommand("pause")
        const question = yield* only
        yield* answer(question.id, "Use tabs")
        const stored = yield* reread(question)
        yield* afterRestart(Effect.scoped(Effect.andThen(startBackground, pass(SECOND))))
        yield* deliver(stored)
        expect(world.sent.filter(({ text }) => text.includes("Use tabs"))).toHaveLength(1)
        expect(yield* currentGoal).toMatchObject({ status: "active", usage: { turns: 2 } })
      }),
    )
  })

  it.effect("is listed even if it stopped before there was a list", () =>
    working().provide(
      Effect.gen(function* () {
        yield* goalCommand("Ship it")
        yield* goalCommand("pause")
        yield* commit(yield* only, { _tag: "Closed" })
        expect((yield* only).kind).toBe("paused")
      }),
    ),
  )

  it.effect("asks again if it cannot use the answer", () => {
    let agent = "build"
    const get = (id: string) => Effect.sync(() => ({ id, parentID: undefined, title: "", agent }))
    return working({ sessions: { get } }).run(
      Effect.gen(function* () {
        yield* goalCommand("Ship it")
        yield* goalCommand("pause")
        agent = "plan"
        yield* reply("resume")
        const [, notice] = yield* Stream.runCollect(Stream.take((yield* Notifier).notices, 2))
        expect(notice?.message).toContain("Switch to another agent")
        expect(notice?.code).toBe((yield* only).id)
      }),
    )
  })
})

describe("a request of the host's", () => {
  it.effect("that is a question is withdrawn, and its answer sent in the same turn", () => {
    const world = working()
    return world.run(
      Effect.gen(function* () {
        yield* goalCommand("Paint it")
        yield* ask("question", "f1", "Which colour?", ["Red", "Blue"])
        expect(yield* only).toMatchObject({ text: "Which colour?", options: ["Red", "Blue"] })
        yield* reply("Blue")
        yield* onSessionEvent({ _tag: "Answered", sessionID: SESSION, id: "f1", refused: true })
        expect(yield* currentGoal).toMatchObject({ status: "active", usage: { turns: 1 } })
        expect([world.stops, world.sent.at(-1)?.text]).toEqual([1, expect.stringContaining("Blue")])
      }),
    )
  })

  it.effect("is granted alone, and the next one then has its notice", () => {
    const { world, granted } = granting()
    return world.run(
      Effect.gen(function* () {
        yield* goalCommand("Clean up")
        yield* ask("permission", "p1", "shell: rm a")
        yield* ask("permission", "p2", "shell: rm b")
        const [first, second] = yield* listQuestions
        expect((yield* answer(first!.id, "maybe")).message).toBe("A permission takes yes or no.")
        yield* answer(first!.id, "yes")
        yield* pass(20 * SECOND)
        yield* onSessionEvent({ _tag: "Answered", sessionID: SESSION, id: "p1", refused: false })
        const notices = yield* Stream.runCollect(Stream.take((yield* Notifier).notices, 2))
        expect(notices.map(({ code }) => code)).toEqual([first!.id, second!.id])
        yield* reply("no")
        expect([granted, yield* state]).toEqual([["p1"], "active"])
        expect(world.sent.at(-1)?.text).toContain("do not give the permission")
      }),
    )
  })

  it.effect("that was answered in the session takes no other answer", () =>
    working().run(
      Effect.gen(function* () {
        yield* goalCommand("Clean up")
        yield* ask("permission", "p1", "shell: rm a")
        const { id } = yield* only
        yield* onSessionEvent({ _tag: "Answered", sessionID: SESSION, id: "p1", refused: false })
        expect((yield* answer(id, "no")).accepted).toBe(false)
      }),
    ),
  )

  it.effect.each([
    ["shell: rm a", ["p2"]],
    ["shell: rm -r /", []],
  ] as const)("that a restart cut off passes a yes only to the same again: %s", ([again, ids]) => {
    const { world, granted } = granting()
    return world.provide(
      Effect.gen(function* () {
        yield* goalCommand("Clean up")
        yield* ask("permission", "p1", "shell: rm a")
        const restarted = Effect.gen(function* () {
          yield* Effect.andThen(startBackground, pass(SECOND))
          expect((yield* reply("yes")).accepted).toBe(true)
          yield* ask("permission", "p2", again)
          yield* pass(SECOND)
        })
        yield* afterRestart(Effect.scoped(restarted))
        expect(granted).toEqual(ids)
      }),
    )
  })

  it.effect("that a restart cut off leaves the list when the worker has gone on", () =>
    working().provide(
      Effect.gen(function* () {
        yield* goalCommand("Paint it")
        yield* ask("question", "f1", "Which colour?")
        yield* afterRestart(finishTurn())
        expect(yield* listQuestions).toEqual([])
      }),
    ),
  )
})
