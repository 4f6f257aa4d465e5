import { JsonSchema, Schema } from "effect"
import { ConfigFile } from "./config.ts"

/** The content of automation.schema.json. Draft 7 is the one that editors know best. */
export const configJsonSchema = (): JsonSchema.JsonSchema => ({
  $schema: JsonSchema.META_SCHEMA_URI_DRAFT_07,
  // Editors' own words for a file that is read leniently.
  allowComments: true,
  allowTrailingCommas: true,
  ...JsonSchema.toDocumentDraft07(
    Schema.toJsonSchemaDocument(ConfigFile, { onExcessProperty: "error" }),
  ).schema,
})
