import { readFileSync, writeFileSync } from "node:fs"
import { Ajv } from "ajv"
import { JsonSchema, Result, Schema } from "effect"
import effect from "effect/package.json" with { type: "json" }
import { expect, it } from "vitest"
import manifest from "../../../package.json" with { type: "json" }
import { ConfigFile, decodeConfig } from "../../../src/domain/bot/config.ts"

/** The content of automation.schema.json. Draft 7 is the one that editors know best. */
const configJsonSchema = (): JsonSchema.JsonSchema => ({
  $schema: JsonSchema.META_SCHEMA_URI_DRAFT_07,
  // Editors' own words for a file that is read leniently.
  allowComments: true,
  allowTrailingCommas: true,
  ...JsonSchema.toDocumentDraft07(
    Schema.toJsonSchemaDocument(ConfigFile, { onExcessProperty: "error" }),
  ).schema,
})

const FILE = new URL("../../../automation.schema.json", import.meta.url)

if (process.env.UPDATE_SCHEMA) writeFileSync(FILE, JSON.stringify(configJsonSchema(), null, 2))
const shipped = JSON.parse(readFileSync(FILE, "utf8"))

// Each Effect spells a schema its own way, and the shipped one is made with the pinned version.
const isPinned = effect.version === manifest.devDependencies.effect

it.runIf(isPinned)(
  "ships the schema that the config has now (UPDATE_SCHEMA=1 writes it anew)",
  () => {
    expect(shipped).toEqual(configJsonSchema())
  },
)

const validate = new Ajv({
  strictTuples: false,
  keywords: ["allowComments", "allowTrailingCommas"],
}).compile(shipped)

it.for([
  [{}, true],
  [{ $schema: "a.json", check: false, authors: ["@writers", "a-b"], everySeconds: 5 }, true],
  [{ autoMerge: { enabled: true, method: "rebase" }, dailyBudget: { cost: 0.5 } }, true],
  [{ mediaModel: { model: "a/b", capabilities: ["text", "vision"] } }, true],
  [{ model: undefined }, false],
  [{ model: "sonnet" }, false],
  [{ modle: "a/b" }, false],
  [{ autoMerge: { enable: true } }, false],
  [{ check: "npm test" }, false],
  [{ check: [] }, false],
  [{ check: ["npm test"] }, false],
  [{ check: ["/opt/my tools/test", "a b"] }, true],
  [{ capabilities: ["vision"] }, false],
  [{ everySeconds: 1.5 }, false],
  [{ concurrency: 0 }, false],
  [{ baseBranch: "a..b" }, false],
] as const)("has an editor and the bot agree on %j", ([keys, isValid]) => {
  const file: unknown = JSON.parse(JSON.stringify({ model: "a/b", ...keys }))
  expect([validate(file), Result.isSuccess(decodeConfig(file))]).toEqual([isValid, isValid])
})

it("says how to write a check that was given as one string", () => {
  expect(decodeConfig({ model: "a/b", check: "npm test" })).toMatchObject({
    failure: { message: expect.stringContaining('like ["npm", "test"]') },
  })
})
