import { Result, Schema } from "effect"
import type { Budget } from "./budget.ts"
import type { Refusal } from "./Refusal.ts"
import { decodeSettings, ModelName, NonBlank, orElse, Positive, PositiveInt } from "./settings.ts"

const optional = Schema.optionalKey

const NotNegative = Schema.Finite.check(Schema.isGreaterThanOrEqualTo(0))
const Seconds = Positive.check(Schema.isLessThanOrEqualTo(86_400))

/** The defaults of settings that came after the first release, for a layer that lacks them. */
export const ADDED_SETTINGS = { rehearse: false, keepDays: 30 } as const

const ReviewerOptions = Schema.Struct({
  model: optional(ModelName),
  variant: optional(NonBlank),
  timeoutSeconds: orElse(Seconds, 120),
})

const GoalOptions = Schema.Struct({
  maxTurns: orElse(PositiveInt, 50),
  maxTokens: orElse(PositiveInt, 5_000_000),
  maxMinutes: orElse(Positive, 480),
  maxCost: optional(Positive),
  checks: orElse(Schema.Array(NonBlank), []),
  rehearse: orElse(Schema.Boolean, ADDED_SETTINGS.rehearse),
  checkTimeoutSeconds: orElse(Seconds, 600),
  resumeWithinMinutes: orElse(NotNegative, 60),
})

const Options = Schema.Struct({
  reviewer: orElse(ReviewerOptions, {}),
  goal: orElse(GoalOptions, {}),
  alarms: orElse(Schema.Struct({ maxWakes: orElse(PositiveInt, 200) }), {}),
  job: orElse(Schema.Struct({ setup: optional(NonBlank) }), {}),
  keepDays: orElse(NotNegative, ADDED_SETTINGS.keepDays),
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
  /** The shell command that makes a job's new worktree ready. */
  readonly setup?: string | undefined
  /** How long what was replaced or dropped can be had back. */
  readonly keepDays: number
  readonly notify: ReadonlyArray<string> | undefined
}

export const parseOptions = (input: unknown): Result.Result<Configuration, Refusal> =>
  Result.map(decodeSettings(Options, "Steward's options are wrong", input), (options) => {
    const {
      reviewer: { timeoutSeconds, ...reviewer },
      goal,
      alarms,
      job,
      keepDays,
      notify,
    } = options
    return {
      reviewer,
      budget: {
        turns: goal.maxTurns,
        tokens: goal.maxTokens,
        minutes: goal.maxMinutes,
        cost: goal.maxCost ?? null,
      },
      checks: goal.checks,
      rehearse: goal.rehearse,
      timing: {
        checkTimeoutSeconds: goal.checkTimeoutSeconds,
        reviewTimeoutSeconds: timeoutSeconds,
        resumeWithinMinutes: goal.resumeWithinMinutes,
      },
      maxWakes: alarms.maxWakes,
      ...job,
      keepDays,
      notify,
    }
  })
