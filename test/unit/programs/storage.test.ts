import { cpSync, mkdtempSync, readdirSync, rmSync } from "node:fs"
import { join } from "node:path"
import { DatabaseSync } from "node:sqlite"
import { expect, it } from "@effect/vitest"
import { Effect, Layer } from "effect"
import { DAY, SECOND } from "../../../src/domain/time.ts"
import * as SqliteStore from "../../../src/layers/SqliteStore.ts"
import { prune, sweepDaily } from "../../../src/programs/sweep.ts"
import { setAlarm } from "../../../src/programs/alarms/requests.ts"
import { Sessions } from "../../../src/services/Sessions.ts"
import { Store, withParts } from "../../../src/services/Store.ts"
import { WorkspaceError } from "../../../src/services/Workspace.ts"
import {
  currentGoal,
  finishTurn,
  goalCommand,
  mayRequest,
  type Parts,
  pass,
  SESSION,
  working,
} from "../../support/simulation.ts"
import { useScratch } from "../../support/workspace.ts"

const scratch = useScratch()

/** A simulation over a database file, and snapshots that are only their ids. */
function onDisk(parts: Parts = {}) {
  const directory = mkdtempSync(join(scratch, "data-"))
  const folders = new Set<string>()
  const simulation = working({
    ...parts,
    workspace: {
      begin: ({ id }) => Effect.sync(() => (folders.add(id), "tree")),
      discard: ({ id }) => Effect.sync(() => void folders.delete(id)),
      recorded: Effect.sync(() => [...folders]),
      ...parts.workspace,
    },
  })
  const sql = (statement: string) => {
    using database = new DatabaseSync(join(directory, "steward.db"))
    database.exec(statement)
  }
  const rows = (table: string) => {
    using database = new DatabaseSync(join(directory, "steward.db"))
    return database.prepare(`SELECT * FROM ${table}`).all()
  }
  const run = <A, E, R>(body: Effect.Effect<A, E, R>) =>
    simulation.provide(
      Effect.provide(Effect.scoped(body), withParts(Layer.fresh(SqliteStore.layer(directory)))),
    )
  return { directory, folders, simulation, sql, rows, run }
}

const sweep = Effect.raceFirst(sweepDaily, pass(SECOND))

it.effect.each(["UPDATE goals SET usage = 'torn'", "ALTER TABLE goals RENAME TO elsewhere"])(
  "stops a session whose title shows a goal, after %s",
  (damage) => {
    const { run, sql, simulation } = onDisk()
    return run(
      Effect.gen(function* () {
        yield* goalCommand("Fix it")
        sql(damage)
        expect(yield* mayRequest).toBe(false)
        expect(simulation.lines.at(-1)).toContain("goal cannot be read")
      }),
    )
  },
)

it.effect("lets chat go on while the goals cannot be read", () => {
  const { run, sql } = onDisk()
  return run(
    Effect.gen(function* () {
      sql("ALTER TABLE goals RENAME TO elsewhere")
      expect(yield* mayRequest).toBe(true)
    }),
  )
})

it.effect("starts no goal, and says why, once its database has been deleted", () => {
  const { run, directory, folders } = onDisk()
  return run(
    Effect.gen(function* () {
      for (const name of readdirSync(directory)) rmSync(join(directory, name))
      expect((yield* Effect.flip(goalCommand("Fix it"))).message).toMatch(/deleted.*Restart/)
      expect(yield* goalCommand("status")).toContain("was deleted")
      expect([...folders]).toEqual([])
    }),
  )
})

it.effect(
  "says once why a goal stands still on a full disk, and goes on when there is room",
  () => {
    const { run, sql, simulation } = onDisk()
    return run(
      Effect.gen(function* () {
        yield* goalCommand("Fix it")
        sql(`CREATE TRIGGER noRoom BEFORE UPDATE ON goals WHEN NEW.turn LIKE '%"continue"%'
           BEGIN SELECT RAISE(FAIL, 'database or disk is full'); END`)
        yield* Effect.flip(finishTurn())
        expect(simulation.lines.at(-1)).toMatch(/stands still.*disk is full/)
        expect(yield* goalCommand("status")).toContain("disk is full")
        sql("DROP TRIGGER noRoom")
        yield* finishTurn()
        expect((yield* currentGoal).usage.turns).toBe(2)
        expect(yield* goalCommand("status")).not.toContain("disk is full")
      }),
    )
  },
)

it.effect("removes the snapshots of a start that fails", () => {
  const protect = () => Effect.fail(new WorkspaceError({ message: "No space left on device" }))
  const { run, folders } = onDisk({ workspace: { protect } })
  return run(
    Effect.gen(function* () {
      yield* Effect.flip(goalCommand("Fix it --protect test"))
      expect([...folders]).toEqual([])
    }),
  )
})

it.effect("removes those of a killed start, and leaves those of one under way", () => {
  const { run, folders } = onDisk()
  return run(
    Effect.gen(function* () {
      const { goals } = yield* Store
      for (const id of ["killed", "under way", "unknown"]) folders.add(id)
      yield* goals.beginStart("killed", "a dead process")
      yield* goals.beginStart("under way", "local")
      yield* sweep
      expect([...folders]).toEqual(["under way"])
    }),
  )
})

it.effect(
  "keeps a superseded goal's snapshots for keepDays, and an unfinished one's always",
  () => {
    const { run, folders, simulation } = onDisk({ options: { keepDays: 2 } })
    return run(
      Effect.gen(function* () {
        yield* goalCommand("Fix it")
        yield* goalCommand("Do something else")
        simulation.jump(DAY)
        yield* sweep
        expect(folders.size).toBe(2)
        simulation.jump(DAY)
        yield* sweep
        expect([...folders]).toEqual([(yield* currentGoal).id])
      }),
    )
  },
)

it.effect("removes the rows of what ended keepDays ago, and of nothing else", () => {
  const { run, rows, sql, simulation } = onDisk({ options: { keepDays: 2 } })
  return run(
    Effect.gen(function* () {
      for (const note of ["over", "pending"])
        yield* setAlarm(SESSION, { duration_seconds: 9, note })
      sql("UPDATE alarms SET status = 'fired' WHERE note = 'over'")
      for (const objective of ["Elsewhere", "Old", "Open"]) yield* goalCommand(objective)
      sql("UPDATE goals SET directory = '/other' WHERE objective = 'Elsewhere'")
      sql("INSERT INTO goalNotes (goalID, text, files) SELECT id, objective, '[]' FROM goals")
      simulation.jump(DAY)
      yield* sweep
      expect([rows("goals").length, rows("alarms").length]).toEqual([3, 2])

      simulation.jump(2 * DAY)
      yield* sweep
      expect(rows("goalNotes")).toMatchObject([{ text: "Elsewhere" }, { text: "Open" }])
      expect(rows("alarms")).toMatchObject([{ note: "pending" }])
      expect(yield* prune).toEqual({ rows: 1, keepDays: 2 })
      expect(rows("goals")).toMatchObject([{ objective: "Open" }])
    }),
  )
})

it.effect("keeps the rows of an earlier release until a person asks", () => {
  const { run, rows, sql, directory, simulation } = onDisk()
  cpSync(join(import.meta.dirname, "../../stored/format-5"), directory, { recursive: true })
  const ended = () => [
    ...rows("goals WHERE status IN ('complete', 'cleared', 'superseded') AND parent IS NULL"),
    ...rows(
      "alarms WHERE status = 'fired' AND goalID IS NULL AND id NOT IN (SELECT alarmID FROM wakes)",
    ),
  ]
  return run(
    Effect.gen(function* () {
      const { host, directory: here } = yield* Sessions
      for (const table of ["goals", "alarms"]) {
        sql(`UPDATE ${table} SET host = '${host}', directory = '${here}'`)
      }
      const before = ended()
      expect(before).not.toEqual([])
      simulation.jump(100 * DAY)
      yield* sweep
      expect(ended()).toEqual(before)
      yield* prune
      expect(ended()).toEqual([])
    }),
  )
})
