import { Result, Schema } from "effect"
import type { Budget } from "./budget.ts"
import { describeMistakes } from "./mistakes.ts"
import { type Refusal, refusal } from "./Refusal.ts"

const optional = Schema.optionalKey

export const PositiveInt = Schema.Int.check(Schema.isGreaterThan(0))
const Positive = Schema.Finite.check(Schema.isGreaterThan(0))
const Seconds = Positive.check(Schema.isLessThanOrEqualTo(86_400))
const NonBlank = Schema.String.check(Schema.isPattern(/\S/, { expected: "text that is not blank" }))
const ModelName = Schema.String.check(
  Schema.isPattern(/^[^/\s]+\/\S+$/, { expected: "a name like provider/model" }),
)

const Options = Schema.Struct({
  reviewer: optional(
    Schema.Struct({
      model: optional(ModelName),
      variant: optional(NonBlank),
      timeoutSeconds: optional(Seconds),
    }),
  ),
  goal: optional(
    Schema.Struct({
      maxTurns: optional(PositiveInt),
      maxTokens: optional(PositiveInt),
      maxMinutes: optional(Positive),
      maxCost: optional(Positive),
      checks: optional(Schema.Array(NonBlank)),
      rehearse: optional(Schema.Boolean),
      checkTimeoutSeconds: optional(Seconds),
      resumeWithinMinutes: optional(Schema.Finite.check(Schema.isGreaterThanOrEqualTo(0))),
    }),
  ),
  alarms: optional(Schema.Struct({ maxWakes: optional(PositiveInt) })),
  keepDays: optional(Schema.Finite.check(Schema.isGreaterThanOrEqualTo(0))),
  notify: optional(Schema.NonEmptyArray(Schema.String)),
})

export const Timing = Schema.Struct({
  checkTimeoutSeconds: Schema.Finite,
  reviewTimeoutSeconds: Schema.Finite,
  resumeWithinMinutes: Schema.Finite,
})

/** The plugin's options with every default filled in. */
export interface Configuration {
  readonly reviewer: { readonly model?: string; readonly variant?: string }
  readonly budget: Budget
  readonly checks: ReadonlyArray<string>
  readonly rehearse: boolean
  readonly timing: typeof Timing.Type
  readonly maxWakes: number
  /** How long what was replaced or dropped can be had back. */
  readonly keepDays: number
  readonly notify: ReadonlyArray<string> | undefined
}

const decode = Schema.decodeUnknownResult(Options, {
  onExcessProperty: "error",
  errors: "all",
  reportInput: true,
})

export const parseOptions = (input: unknown): Result.Result<Configuration, Refusal> =>
  Result.mapBoth(decode(input), {
    onFailure: (error) => refusal(`Steward's options are wrong: ${describeMistakes(error)}`),
    onSuccess: ({ reviewer = {}, goal = {}, alarms = {}, keepDays = 30, notify }) => ({
      reviewer,
      budget: {
        turns: goal.maxTurns ?? 50,
        tokens: goal.maxTokens ?? 5_000_000,
        minutes: goal.maxMinutes ?? 480,
        cost: goal.maxCost ?? null,
      },
      checks: goal.checks ?? [],
      rehearse: goal.rehearse ?? false,
      timing: {
        checkTimeoutSeconds: goal.checkTimeoutSeconds ?? 600,
        reviewTimeoutSeconds: reviewer.timeoutSeconds ?? 120,
        resumeWithinMinutes: goal.resumeWithinMinutes ?? 60,
      },
      maxWakes: alarms.maxWakes ?? 200,
      keepDays,
      notify,
    }),
  })
