import { Schema } from "effect"
import { orElse } from "../settings.ts"

export const Text = Schema.NullOr(Schema.String)
export const Int = Schema.NullOr(Schema.Int)
// A field with a default is missing from the rows that an earlier release stored.
export const Flag = orElse(Schema.Boolean, false)
export const IDs = orElse(Schema.Array(Schema.Int), [])
