import { mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs"
import { join } from "node:path"
import { DatabaseSync } from "node:sqlite"
import { expect, it } from "@effect/vitest"
import { Context, Effect, Exit, Layer, Logger, Scope } from "effect"
import type { Alarm } from "../../../src/domain/alarm/Alarm.ts"
import { withStatus } from "../../../src/domain/alarm/rules.ts"
import { transition } from "../../../src/domain/goal/transition.ts"
import { announcePresence } from "../../../src/layers/sqlite/presence.ts"
import * as SqliteStore from "../../../src/layers/SqliteStore.ts"
import { Store } from "../../../src/services/Store.ts"
import { startedGoal } from "../../support/goals.ts"
import { useScratch } from "../../support/workspace.ts"

const scratch = useScratch()
const newDirectory = () => join(scratch, crypto.randomUUID())
const fileIn = (directory: string) => join(directory, "steward.db")
const open = (directory: string) =>
  Effect.map(Layer.build(Layer.fresh(SqliteStore.layer(directory))), Context.get(Store))

function sql(directory: string, statement: string) {
  using database = new DatabaseSync(fileIn(directory))
  return database.prepare(statement).all()
}

const ALARM: Omit<Alarm, "id"> = {
  uuid: "uuid",
  revision: 0,
  sessionID: "session",
  directory: "/project",
  host: "host",
  owner: "a",
  status: "pending",
  trigger: { kind: "once" },
  note: null,
  createdAt: 0,
  dueAt: 10,
  firings: 0,
  maxWakes: 200,
  goalID: null,
  goalTurn: null,
}

it.live("gives a goal back as it was stored, after a reopening", () =>
  Effect.gen(function* () {
    const directory = newDirectory()
    const goal = { ...startedGoal(), objective: `'"; DROP TABLE goals; $& 目标 🎯\r\n\0end` }
    yield* Effect.scoped(Effect.flatMap(open(directory), ({ goals }) => goals.insert(goal)))
    expect(yield* (yield* open(directory)).goals.current(goal.sessionID)).toEqual(goal)
  }),
)

it.live("refuses a write from a stale revision", () =>
  Effect.gen(function* () {
    const { goals, alarms } = yield* open(newDirectory())
    const goal = startedGoal()
    const cleared = transition(goal, { _tag: "Cleared" }, 1)
    yield* goals.insert(goal)
    yield* goals.update(goal, cleared)
    const stale = goals.update(goal, transition(goal, { _tag: "Paused", reason: "user" }, 2))
    expect((yield* Effect.flip(stale)).message).toContain("changed meanwhile")
    expect(yield* goals.get(goal.id)).toEqual(cleared)

    const alarm = yield* alarms.insert(ALARM)
    yield* alarms.adopt("host", "a", "b")
    yield* Effect.flip(alarms.update(alarm, withStatus(alarm, "fired")))
    expect(yield* alarms.get(alarm.id)).toMatchObject({ status: "pending", owner: "b" })
  }),
)

it.live("undoes a transaction that fails", () =>
  Effect.gen(function* () {
    const { alarms, transaction } = yield* open(newDirectory())
    yield* Effect.flip(transaction(Effect.andThen(alarms.insert(ALARM), Effect.fail("no"))))
    expect(yield* alarms.open("session")).toEqual([])
  }),
)

it.live("keeps, reports once and skips a row that does not decode", () => {
  const log: string[] = []
  return Effect.gen(function* () {
    const directory = newDirectory()
    const { goals, alarms } = yield* open(directory)
    const goal = startedGoal()
    yield* goals.insert(goal)
    yield* alarms.insert(ALARM)
    const sound = yield* alarms.insert(ALARM)
    sql(directory, "UPDATE goals SET usage = '{'")
    sql(directory, "UPDATE alarms SET dueAt = 'soon' WHERE id = 1")

    for (const _ of [1, 2]) {
      expect(yield* goals.current(goal.sessionID)).toBeUndefined()
      expect(yield* alarms.open("session")).toEqual([sound])
    }
    expect(yield* alarms.nextDueAt("a", 10)).toBeUndefined()
    expect(yield* goals.unreadable(goal.sessionID)).toEqual([goal.id])
    expect(sql(directory, "SELECT usage FROM goals")).toEqual([{ usage: "{" }])
    expect(log).toEqual([
      expect.stringContaining(goal.id),
      expect.stringContaining("row 1 in alarms"),
    ])
  }).pipe(Effect.provide(Logger.layer([Logger.make(({ message }) => log.push(String(message)))])))
})

it.live("finds due alarms and their owners by process and host family", () =>
  Effect.gen(function* () {
    const { alarms } = yield* open(newDirectory())
    const variants: Partial<Alarm>[] = [
      {},
      { dueAt: 30 },
      { owner: "b" },
      { owner: "c", host: "other" },
      { owner: "d", status: "fired" },
      { status: "held" },
    ]
    yield* Effect.forEach(variants, (variant) => alarms.insert({ ...ALARM, ...variant }))
    expect((yield* alarms.due("a", 20)).map(({ id }) => id)).toEqual([1])
    expect(yield* alarms.nextDueAt("a", 20)).toBe(30)
    expect(yield* alarms.owners("host")).toEqual(["a", "b"])
  }),
)

it.live("refuses a newer database, untouched", () =>
  Effect.gen(function* () {
    const directory = newDirectory()
    yield* Effect.scoped(open(directory))
    sql(directory, "INSERT INTO migrations (migration_id, name) VALUES (999, 'future')")
    const before = readFileSync(fileIn(directory), "base64")
    expect((yield* Effect.flip(Effect.scoped(open(directory)))).message).toMatch(
      /format 999.*Update the plugin/,
    )
    expect(readFileSync(fileIn(directory), "base64")).toBe(before)
  }),
)

it.live("names a corrupt file and leaves it alone, and opens once it is put right", () =>
  Effect.gen(function* () {
    const directory = newDirectory()
    const garbage = "not SQLite ".repeat(500)
    mkdirSync(directory)
    writeFileSync(fileIn(directory), garbage)
    expect((yield* Effect.flip(Effect.scoped(open(directory)))).message).toBe(
      `Steward cannot open ${fileIn(directory)}: file is not a database`,
    )
    expect(readFileSync(fileIn(directory), "utf8")).toBe(garbage)
    writeFileSync(fileIn(directory), "")
    expect(yield* (yield* open(directory)).alarms.open("session")).toEqual([])
  }),
)

it.live("lets two instances of one process start and write at once", () =>
  Effect.gen(function* () {
    const directory = newDirectory()
    const write = Effect.flatMap(open(directory), ({ transaction, alarms }) =>
      transaction(Effect.andThen(Effect.yieldNow, alarms.insert(ALARM))),
    )
    const written = yield* Effect.all([write, write], { concurrency: 2 })
    expect(new Set(written.map(({ id }) => id))).toEqual(new Set([1, 2]))
  }),
)

it.live("makes every file readable by its owner only", () =>
  Effect.gen(function* () {
    const directory = newDirectory()
    yield* (yield* open(directory)).alarms.insert(ALARM)
    yield* announcePresence(directory)
    const paths = [".", ...readdirSync(directory, { recursive: true, encoding: "utf8" })]
    expect(paths).toContain("steward.db-wal")
    expect(paths.filter((path) => statSync(join(directory, path)).mode & 0o077)).toEqual([])
  }),
)

it.live("takes a process for alive until it lets go of its lock", () =>
  Effect.gen(function* () {
    const directory = newDirectory()
    const scope = yield* Scope.make()
    const { owner } = yield* Scope.provide(announcePresence(directory), scope)
    const { isAlive } = yield* announcePresence(directory)
    expect(yield* isAlive(owner)).toBe(true)
    yield* Scope.close(scope, Exit.void)
    expect(yield* isAlive(owner)).toBe(false)
  }),
)

it.live("reads a row as it is stored, after a rollback and after an edit by hand", () =>
  Effect.gen(function* () {
    const directory = newDirectory()
    const { goals, transaction } = yield* open(directory)
    yield* goals.insert(startedGoal())
    const goal = (yield* goals.get(startedGoal().id))!
    const edited = { ...goal, objective: "Never stored", revision: goal.revision + 1 }
    yield* Effect.flip(transaction(Effect.andThen(goals.update(goal, edited), Effect.fail("no"))))
    expect(yield* goals.get(goal.id)).toEqual(goal)

    sql(directory, "UPDATE goals SET objective = 'By hand'")
    expect(yield* goals.get(goal.id)).toEqual({ ...goal, objective: "By hand" })
  }),
)
