import { Console, Effect, Schema } from "effect"
import { Flag, GlobalFlag } from "effect/cli"
import { printable } from "../domain/text.ts"

export const Json = GlobalFlag.Setting("json")({
  flag: Flag.Boolean("json").pipe(
    Flag.withDefault(false),
    Flag.withDescription("Print the result as JSON"),
  ),
})

/** JSON leaves some control characters as they are. Escaped, they still parse to the same text. */
export const toJson = (value: unknown): string =>
  JSON.stringify(value, null, 2).replace(/[^ -~\n]/g, (unit) =>
    /[\p{Cc}\p{Cf}]/u.test(unit) ? `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}` : unit,
  )

/** A command's result, which is all that goes to standard output. */
export const answer = Effect.fnUntraced(function* (value: unknown, text: string) {
  yield* Console.log((yield* Json) ? toJson(value) : printable(text))
})

/** Progress, warnings and errors. */
export const remark = (text: string): Effect.Effect<void> => Console.error(printable(text))

/** Scripts rely on these. */
export const EXIT = { ok: 0, error: 1, usage: 2, blocked: 3, budget: 4, person: 5 } as const

/** Ends a command that has already said what there is to say. */
export class Exited extends Schema.TaggedError<Exited>()("Exited", { code: Schema.Int }) {}

/** Ends a command that was typed wrongly. */
export const misused = (text: string): Effect.Effect<never, Exited> =>
  Effect.andThen(remark(text), new Exited({ code: EXIT.usage }))
