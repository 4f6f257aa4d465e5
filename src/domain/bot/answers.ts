import { Option, Result, Schema } from "effect"
import { withoutReasoning } from "../reasoning.ts"
import { NonBlank, orElse } from "../settings.ts"

export const TriageAnswer = Schema.Struct({
  decision: Schema.Literals(["proceed", "ask", "propose"]),
  comment: NonBlank,
})
export type TriageAnswer = typeof TriageAnswer.Type

export const BaseAnswer = Schema.Struct({
  branch: Schema.NullOr(NonBlank),
  ambiguous: Schema.Boolean,
})

export const IntentAnswer = Schema.Struct({
  intent: orElse(Schema.Literals(["work", "stop", "none"]), "work"),
  /** True if the work is, or begins with, merging the base branch in. */
  update: Schema.optionalKey(Schema.NullOr(Schema.Boolean)),
})
export type IntentAnswer = typeof IntentAnswer.Type

export const TitleAnswer = Schema.Struct({
  title: NonBlank,
  description: Schema.optionalKey(Schema.NullOr(Schema.String)),
  /** True if an author has asked for another title. */
  retitle: Schema.optionalKey(Schema.NullOr(Schema.Boolean)),
})

/** Models write "" for a value that they do not have. */
const parseJson = Option.liftThrowable((json: string): unknown =>
  JSON.parse(json, (_, value: unknown) => (value === "" ? null : value)),
)

/** Reads the one JSON object in a model's answer, fenced or not, and none from its reasoning. */
export const readAnswer = <A>(
  schema: Schema.Decoder<A>,
  text: string,
): Result.Result<A, string> => {
  const answer = withoutReasoning(text)
  const json = answer.slice(answer.indexOf("{"), answer.lastIndexOf("}") + 1)
  return Result.fromOption(
    Option.flatMap(parseJson(json), Schema.decodeUnknownOption(schema)),
    () => "The model's answer was not the JSON object that it was asked for.",
  )
}
