import { Effect, Result, Schema, SchemaIssue } from "effect"
import { type Refusal, refusal } from "./Refusal.ts"
import { sentence } from "./text.ts"

// What the plugin's options and the bot's config file are made of, and how both are read.

export const matching = (pattern: RegExp, expected: string): Schema.String =>
  Schema.String.check(Schema.isPattern(pattern, { expected }))

export const PositiveInt = Schema.Int.check(Schema.isGreaterThan(0))
export const Positive = Schema.Finite.check(Schema.isGreaterThan(0))
export const NonBlank = matching(/\S/u, "text that is not blank")
export const ModelName = matching(/^[^/\s]+\/\S+$/u, "a name like provider/model")

export const orElse = <S extends Schema.Top>(schema: S, fallback: S["Encoded"]) =>
  schema.pipe(Schema.withDecodingDefaultKey(Effect.succeed(fallback)))

const format = SchemaIssue.makeFormatterStandardSchemaV1({
  leafHook: (issue) =>
    issue._tag === "UnexpectedKey" ? "There is no such key" : SchemaIssue.defaultLeafHook(issue),
})

const nameOf = (path: ReadonlyArray<unknown>): string =>
  path
    .map((key) => (typeof key === "number" ? `[${key}]` : `.${String(key)}`))
    .join("")
    .replace(/^\./, "")

/** A sentence for each wrong key or value in a person's settings, which starts with the key. */
const describeMistakes = ({ issue }: Schema.SchemaError): string =>
  format(issue)
    .issues.map(({ path = [], message }) =>
      sentence(path.length === 0 ? message : `"${nameOf(path)}": ${message}`),
    )
    .join("\n")

/** Reads settings strictly. The refusal starts with `lead`, and names every mistake. */
export const decodeSettings = <A>(
  schema: Schema.Decoder<A>,
  lead: string,
  input: unknown,
): Result.Result<A, Refusal> =>
  Result.mapError(
    Schema.decodeUnknownResult(schema)(input, {
      onExcessProperty: "error",
      errors: "all",
      reportInput: true,
    }),
    (error) => refusal(`${lead}: ${describeMistakes(error)}`),
  )
