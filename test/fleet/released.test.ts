import { cpSync, mkdirSync, readdirSync, readFileSync } from "node:fs"
import { join } from "node:path"
import { DatabaseSync } from "node:sqlite"
import { expect, it } from "vitest"
import { MIGRATIONS } from "../../src/layers/postgres/migrations.ts"
import { contents, sharedContents, written } from "../stored/contents.ts"
import { releasedMoments } from "../stored/phases.ts"
import { useScratch } from "../support/workspace.ts"
import { usePostgres } from "./postgres.ts"
import { newDirectory } from "./stores.ts"

const STORED = join(import.meta.dirname, "../stored")
const formats = readdirSync(STORED).filter((name) => name.startsWith("postgres-"))
const scratch = useScratch()
const postgres = usePostgres()

it.each(formats)("opens a database of %s whole", async (format) => {
  const copy = join(scratch, format)
  cpSync(join(STORED, format), copy, { recursive: true })
  const url = postgres.restore(readFileSync(join(copy, "dump.sql"), "utf8"))
  const { shared, own } = written(copy)
  expect(await sharedContents(copy, postgres, url)).toMatchObject(shared)
  expect(await contents(copy)).toMatchObject(own)
})

// test/unit/store/phases.test.ts takes what SQLite makes of each of these on to its merge.
it.each(releasedMoments())("reads a released task as SQLite does: $name", async ({ database }) => {
  const directory = newDirectory(scratch)
  mkdirSync(directory)
  {
    using own = new DatabaseSync(join(directory, "steward.db"))
    database.forEach((statement) => own.exec(statement))
  }
  const url = postgres.restore(
    [
      readFileSync(join(STORED, "postgres-2/dump.sql"), "utf8"),
      "SET search_path = steward; DELETE FROM tasks;",
      database.find((statement) => statement.startsWith("INSERT INTO tasks ")),
    ].join("\n"),
  )
  const { tasks } = await sharedContents(directory, postgres, url)
  expect(tasks).toEqual([expect.objectContaining({ issue: 1 })])
  expect(tasks).toEqual((await contents(directory)).tasks)
})

it("keeps a database of the current format, which test/stored/writePostgres.ts makes", () => {
  expect(formats).toContain(`postgres-${Object.keys(MIGRATIONS).length}`)
})
