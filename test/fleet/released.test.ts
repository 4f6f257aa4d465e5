import { cpSync, readdirSync, readFileSync } from "node:fs"
import { join } from "node:path"
import { expect, it } from "vitest"
import { MIGRATIONS } from "../../src/layers/postgres/migrations.ts"
import { contents, sharedContents, written } from "../stored/contents.ts"
import { useScratch } from "../support/workspace.ts"
import { usePostgres } from "./postgres.ts"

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

it("keeps a database of the current format, which test/stored/writePostgres.ts makes", () => {
  expect(formats).toContain(`postgres-${Object.keys(MIGRATIONS).length}`)
})
