import { cpSync, readdirSync } from "node:fs"
import { join } from "node:path"
import { expect, it } from "vitest"
import { MIGRATIONS } from "../../../src/layers/sqlite/migrations.ts"
import { contents, written } from "../../stored/contents.ts"
import { useScratch } from "../../support/workspace.ts"

const STORED = join(import.meta.dirname, "../../stored")
const formats = readdirSync(STORED).filter((name) => name.startsWith("format-"))
const scratch = useScratch()

it.each(formats)("opens a database of %s whole", async (format) => {
  const copy = join(scratch, format)
  cpSync(join(STORED, format), copy, { recursive: true })
  expect(await contents(copy)).toMatchObject(written(copy))
})

it("keeps a database of the current format, which test/stored/write.ts makes", () => {
  expect(formats).toContain(`format-${Object.keys(MIGRATIONS).length}`)
})

// `npm run test:fleet` opens the rest of these, which needs PostgreSQL.
it.each(readdirSync(STORED).filter((name) => name.startsWith("postgres-")))(
  "opens a machine's own database of %s whole",
  async (format) => {
    const copy = join(scratch, format)
    cpSync(join(STORED, format), copy, { recursive: true })
    expect(await contents(copy)).toMatchObject(written(copy).own)
  },
)
