import { Result } from "effect"
import type { Budget } from "../budget.ts"
import { type Refusal, refusal } from "../Refusal.ts"
import { grouped, preview } from "../text.ts"
import { type Flag, type Split, splitFlags } from "./flags.ts"
import { MAX_OBJECTIVE_LENGTH } from "./Goal.ts"
import type { GoalChanges } from "./GoalEvent.ts"
import { nearestSubcommand, type Subcommand, toSubcommand } from "./subcommand.ts"

export interface GoalRequest {
  readonly objective: string
  readonly checks: ReadonlyArray<string>
  readonly protect: ReadonlyArray<string>
  readonly budget: Partial<Budget>
}

export type GoalCommand =
  | { readonly _tag: Subcommand }
  | { readonly _tag: "start" | "queue"; readonly request: GoalRequest }
  | { readonly _tag: "edit"; readonly changes: GoalChanges }

const BUDGET_FLAGS = [
  { name: "--max-turns", key: "turns", pattern: /^\d+$/, wants: "a whole number" },
  { name: "--max-tokens", key: "tokens", pattern: /^\d+$/, wants: "a whole number" },
  { name: "--max-minutes", key: "minutes", pattern: /^\d*\.?\d+$/, wants: "a number" },
  { name: "--max-cost", key: "cost", pattern: /^\d*\.?\d+$/, wants: "a number of dollars" },
] as const

/** Room for flags beside the longest objective, whose characters may take two units each. */
const MAX_COMMAND_LENGTH = 3 * MAX_OBJECTIVE_LENGTH

export const parseGoalCommand = (input: string): Result.Result<GoalCommand, Refusal> =>
  Result.gen(function* () {
    if (input.length > MAX_COMMAND_LENGTH) return yield* Result.fail(tooLong())
    const text = input.trim()
    const subcommand = toSubcommand(text)
    if (subcommand !== undefined) return { _tag: subcommand }
    const split = splitFlags(text)
    const { flags, objective } = split
    yield* refuseSubcommand(split)

    const has = (name: string): boolean => flags.some((flag) => flag.name === name)
    const checks = yield* valuesOf(flags, "--check")
    const protect = yield* valuesOf(flags, "--protect")
    const budget = yield* budgetOf(flags)
    if (!has("--edit")) {
      const request = { objective: yield* checkObjective(objective), checks, protect, budget }
      return { _tag: has("--queue") ? "queue" : "start", request } as const
    }
    if (has("--queue")) return yield* Result.fail(refusal("Use --edit or --queue, not both."))
    if (objective === "" && flags.every((flag) => flag.name === "--edit")) {
      return yield* Result.fail(refusal("--edit needs a new objective or a flag to change."))
    }
    yield* refuseSpilledValue(split)
    const changes: GoalChanges = {
      objective: objective === "" ? undefined : yield* checkObjective(objective),
      checks: checks.length > 0 ? checks : undefined,
      protect: protect.length > 0 ? protect : undefined,
      budget,
    }
    return { _tag: "edit", changes } as const
  })

export const checkObjective = (objective: string): Result.Result<string, Refusal> => {
  if (objective.trim() === "") return Result.fail(refusal("A goal needs an objective."))
  const isTooLong =
    objective.length > MAX_COMMAND_LENGTH || Array.from(objective).length > MAX_OBJECTIVE_LENGTH
  return isTooLong ? Result.fail(tooLong()) : Result.succeed(objective)
}

const tooLong = (): Refusal =>
  refusal(
    `The objective is over ${grouped(MAX_OBJECTIVE_LENGTH)} characters. Attach the rest as a file.`,
  )

/** A goal named "resume" would supersede the very goal that was meant to go on. */
const refuseSubcommand = ({ flags, objective, isLiteral }: Split): Result.Result<void, Refusal> => {
  const meant = isLiteral ? undefined : nearestSubcommand(objective)
  if (meant === undefined) return Result.void
  const problem =
    toSubcommand(objective) === undefined
      ? `"${objective}" is not a subcommand. Did you mean /goal ${meant}?`
      : `/goal ${meant} takes no flags. /goal --edit changes a goal's checks and budgets.`
  const literally = `/goal ${flags.length > 0 ? "[flags] " : ""}-- ${objective}`
  return Result.fail(refusal(`${problem} To make it the objective, write ${literally}`))
}

/** In `--edit --check npm test`, "test" must not replace the objective. */
const refuseSpilledValue = (split: Split): Result.Result<void, Refusal> => {
  const { objective, follows, isLiteral } = split
  const followsBareValue = follows?.value !== undefined && !follows.isQuoted
  const followsNumber = BUDGET_FLAGS.some(({ name }) => name === follows?.name)
  const isSpill = followsBareValue && !(followsNumber && /\s/.test(objective))
  if (isLiteral || objective === "" || !(isSpill || objective.startsWith("--"))) return Result.void
  return Result.fail(
    refusal(
      `This would make "${preview(objective, 60)}" the objective. Check the flags, and quote a ` +
        "value that has spaces. If it is the objective, put -- before it.",
    ),
  )
}

const valuesOf = (
  flags: ReadonlyArray<Flag>,
  name: string,
): Result.Result<ReadonlyArray<string>, Refusal> =>
  Result.all(
    flags
      .filter((flag) => flag.name === name)
      .map(({ value }) =>
        value === undefined || value.trim() === ""
          ? Result.fail(
              refusal(`${name} needs a value, with any quotes closed, and straight ones only.`),
            )
          : Result.succeed(value),
      ),
  )

const budgetOf = (flags: ReadonlyArray<Flag>): Result.Result<Partial<Budget>, Refusal> =>
  Result.gen(function* () {
    const budget: Partial<Record<keyof Budget, number>> = {}
    for (const { name, key, pattern, wants } of BUDGET_FLAGS) {
      for (const value of yield* valuesOf(flags, name)) {
        const amount = value.length <= 15 && pattern.test(value) ? Number(value) : 0
        if (amount <= 0) {
          const problem = `${name} needs ${wants} above 0, not "${preview(value, 40)}".`
          return yield* Result.fail(refusal(problem))
        }
        budget[key] = amount
      }
    }
    return budget
  })
