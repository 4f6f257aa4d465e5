import { Result, Schema } from "effect"

const NonBlank = Schema.String.check(Schema.isPattern(/\S/))

export const TriageAnswer = Schema.Struct({
  decision: Schema.Literals(["proceed", "ask"]),
  comment: NonBlank,
})
export type TriageAnswer = typeof TriageAnswer.Type

export const BaseAnswer = Schema.Struct({
  branch: Schema.NullOr(NonBlank),
  ambiguous: Schema.Boolean,
})

export const TitleAnswer = Schema.Struct({ title: NonBlank })

/** Reads the one JSON object in a model's answer, fenced or not. */
export const readAnswer = <A>(schema: Schema.Codec<A>, text: string): Result.Result<A, string> =>
  Result.fromOption(
    Schema.decodeOption(Schema.fromJsonString(schema))(
      text.slice(text.indexOf("{"), text.lastIndexOf("}") + 1),
    ),
    () => "The model's answer was not the JSON object that it was asked for.",
  )
