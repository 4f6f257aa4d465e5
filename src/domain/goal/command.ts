import { Result } from "effect"
import type { Budget } from "../budget.ts"
import { type Refusal, refusal } from "../Refusal.ts"
import { readWord } from "../shellWords.ts"
import { grouped, preview } from "../text.ts"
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

interface Flag {
  readonly name: string
  /** Undefined for a switch, and for a value that is missing or has an unclosed quote. */
  readonly value: string | undefined
  readonly next: number
}

const BUDGET_FLAGS = [
  { name: "--max-turns", key: "turns", pattern: /^\d+$/, wants: "a whole number" },
  { name: "--max-tokens", key: "tokens", pattern: /^\d+$/, wants: "a whole number" },
  { name: "--max-minutes", key: "minutes", pattern: /^\d*\.?\d+$/, wants: "a number" },
  { name: "--max-cost", key: "cost", pattern: /^\d*\.?\d+$/, wants: "a number of dollars" },
] as const

const FLAG =
  /(--edit|--queue)(?:\s+|$)|(--check|--protect|--max-(?:turns|tokens|minutes|cost))(?:=|\s+|$)/y
const END_OF_FLAGS = /^--(?:\s+|$)/

/** Room for flags beside the longest objective, whose characters may take two units each. */
const MAX_COMMAND_LENGTH = 3 * MAX_OBJECTIVE_LENGTH

export const parseGoalCommand = (input: string): Result.Result<GoalCommand, Refusal> =>
  Result.gen(function* () {
    if (input.length > MAX_COMMAND_LENGTH) return yield* Result.fail(tooLong())
    const text = input.trim()
    const subcommand = toSubcommand(text)
    if (subcommand !== undefined) return { _tag: subcommand }
    const meant = nearestSubcommand(text)
    if (meant !== undefined) {
      const hint = `Did you mean /goal ${meant}? To make it the objective, write /goal -- ${text}`
      return yield* Result.fail(refusal(`"${text}" is not a subcommand. ${hint}`))
    }

    const { flags, objective } = splitFlags(text)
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

const splitFlags = (text: string): { flags: ReadonlyArray<Flag>; objective: string } => {
  const leading = readRun(text, 0)
  const rest = text.slice(leading.at(-1)?.next ?? 0)
  if (END_OF_FLAGS.test(rest)) return { flags: leading, objective: rest.replace(END_OF_FLAGS, "") }
  let searched = 0
  for (const { index } of rest.matchAll(/(?<=\s)--/g)) {
    if (index < searched) continue
    const run = readRun(rest, index)
    searched = run.at(-1)?.next ?? index
    if (searched === rest.length) {
      return { flags: [...leading, ...run], objective: rest.slice(0, index).trimEnd() }
    }
  }
  return { flags: leading, objective: rest }
}

const readRun = (text: string, start: number): ReadonlyArray<Flag> => {
  const run: Array<Flag> = []
  for (let flag = readFlag(text, start); flag !== undefined; flag = readFlag(text, flag.next)) {
    run.push(flag)
  }
  return run
}

const matchFlag = (text: string, start: number): RegExpExecArray | null => {
  FLAG.lastIndex = start
  return FLAG.exec(text)
}

const readFlag = (text: string, start: number): Flag | undefined => {
  const [matched, switchName, name] = matchFlag(text, start) ?? []
  const next = start + (matched?.length ?? 0)
  if (switchName !== undefined) return { name: switchName, value: undefined, next }
  if (name === undefined) return undefined
  if (matchFlag(text, next) !== null) return { name, value: undefined, next }
  const word = readWord(text, next)
  if (!word.unclosed) return { name, value: word.value, next: word.next }
  // `--check it's` is prose; `--check "npm test` is a value gone wrong.
  return /["']/.test(text.charAt(next)) ? { name, value: undefined, next: text.length } : undefined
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
          ? Result.fail(refusal(`${name} needs a value, with any quotes closed.`))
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
