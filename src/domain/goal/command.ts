import { Result, Struct } from "effect"
import type { Budget } from "../budget.ts"
import { type Refusal, refusal, refuse } from "../Refusal.ts"
import { quoted } from "../shellWords.ts"
import { grouped, preview } from "../text.ts"
import { type Given, type MeasureRequest, needsValue, FLAGS_HELP } from "./flags.ts"
import type { GoalChanges } from "./GoalEvent.ts"
import { checkObjective, MAX_COMMAND_LENGTH, tooLong } from "./objective.ts"
import { type FlagValue, type Split, splitFlags } from "./split.ts"
import {
  meansToDrop,
  nearestCommand,
  numberToDrop,
  type Opening,
  openingOf,
  type Subcommand,
  toSubcommand,
} from "./subcommand.ts"

export interface GoalRequest {
  readonly objective: string
  readonly checks: ReadonlyArray<string>
  readonly protect: ReadonlyArray<string>
  readonly repeat?: number
  readonly rehearse?: boolean
  readonly budget: Partial<Budget>
}

/** A goal in a worktree of its own. With a plan, its objective may be empty. */
export interface JobRequest extends GoalRequest {
  readonly plan?: string
  readonly keepGoing?: boolean
  readonly measure?: MeasureRequest
}

/** The other way to read a start. Which one holds depends on whether a goal is unfinished. */
export interface OtherReading extends Opening {
  readonly hasFlags: boolean
  /** The command that starts the goal in any case. */
  readonly asObjective: string
}

export type GoalCommand =
  | { readonly _tag: Subcommand }
  | { readonly _tag: "start" | "queue"; readonly request: GoalRequest; readonly or?: OtherReading }
  /** `number` is the goal's in `/goal list`. */
  | { readonly _tag: "drop"; readonly number: number }
  | { readonly _tag: "edit"; readonly changes: GoalChanges }

/** Whatever can be typed after `/goal`. */
export type TypedGoal = GoalCommand | { readonly _tag: "job"; readonly request: JobRequest }

const MAX_FLAGS = 1000

export const parseGoalCommand = (input: string): Result.Result<TypedGoal, Refusal> => {
  if (input.length > MAX_COMMAND_LENGTH) return Result.fail(tooLong())
  const text = input.trim()
  const subcommand = toSubcommand(text)
  if (subcommand !== undefined) return Result.succeed({ _tag: subcommand })
  const number = numberToDrop(text)
  if (number !== undefined) return Result.succeed({ _tag: "drop", number })
  return commandOf(splitFlags(text), (split) => `/goal ${spell(split)}`)
}

/** The command that the flags and the objective make. `offer` spells a correction for its reader. */
export const commandOf = (
  split: Split,
  offer: (split: Split) => string,
): Result.Result<TypedGoal, Refusal> =>
  Result.gen(function* () {
    const { flags, objective, stranded } = split
    const doubts = stranded
      ? [...split.doubts, `--${stranded.name} counts only before or after the objective.`]
      : split.doubts
    yield* refuseSubcommand(split)
    const given = yield* readFlags(flags)
    if (given.edit && given.queue) return yield* refuse("Use --edit or --queue, not both.")
    if (given.edit && objective === "" && flags.length === 1) {
      return yield* refuse("--edit needs a new objective or a flag to change.")
    }
    const isJob = given.worktree === true || given.plan !== undefined || given.measure !== undefined
    if (isJob && (given.edit || given.queue)) {
      return yield* refuse(
        "A job starts at once, beside any goal, so it takes no --edit or --queue.",
      )
    }
    if (given.keepGoing && given.plan === undefined)
      return yield* refuse("--keep-going needs --plan FILE.")
    const measure = yield* measureOf(given)
    const needsObjective = !given.edit && given.plan === undefined
    if (needsObjective && objective === "" && !isJob && !given.queue) {
      return yield* refuse(
        "A goal needs an objective. /goal --edit changes a goal's checks and budgets.",
      )
    }
    if (needsObjective || objective !== "") yield* checkObjective(objective)
    if (doubts.length > 0) {
      const hint = "To keep such words as text, put -- before the objective."
      return yield* refuse(
        `Nothing was changed. ${doubts.join(" ")} ${hint} Did you mean:\n${offer(split)}`,
      )
    }
    if (given.edit) return yield* editOf(split, given)

    const { queue, ...terms } = Struct.omit(given, ["edit", "worktree", "measure"])
    const request = { objective, checks: [], protect: [], budget: {}, ...terms }
    if (isJob) return { _tag: "job", request: { ...request, ...(measure && { measure }) } } as const
    if (queue) return { _tag: "queue", request } as const
    const opening = split.isLiteral ? undefined : openingOf(objective)
    if (opening === undefined) return { _tag: "start", request } as const
    const asObjective = offer({ ...split, isLiteral: true })
    const or = { ...opening, hasFlags: flags.length > 0, asObjective }
    return { _tag: "start", request, or } as const
  })

/** Text that `splitFlags` reads back as the same flags and objective, with no doubt. */
export const spell = ({ flags, objective, isLiteral }: Omit<Split, "doubts">): string => {
  const words = flags.map(({ flag, value }) => {
    if (value === undefined) return `--${flag.name}`
    return `--${flag.name} ${flag.takes === "amount" && /^[\w.,$]+$/.test(value) ? value : quoted(value)}`
  })
  const isPlain =
    !isLiteral && !/(?<!\S)[-\u2010-\u2015−]|[\\"'`]$/.test(objective) && !/["'`“]/.test(objective)
  return (isPlain ? [objective, ...words] : [...words, "--", objective]).join(" ").trim()
}

/** Refuses words that may be meant for the unfinished goal, and gives both readings. */
export const bothReadings = ({ command, words, hasFlags, asObjective }: OtherReading): Refusal => {
  const takesWords = command.includes("--")
  const edits = hasFlags ? " /goal --edit changes a goal's checks and budgets." : ""
  return refusal(
    [
      `Nothing was changed, since this can be read in two ways.${edits}`,
      "As a command:",
      takesWords ? `${command} ${words}` : command,
      "As a new goal, in place of any unfinished one:",
      asObjective,
    ].join("\n"),
  )
}

/** A goal named "resume" would supersede the very goal that was meant to go on. */
const refuseSubcommand = (split: Split): Result.Result<void, Refusal> => {
  const { objective, isLiteral } = split
  if (isLiteral) return Result.void
  const literally = `To make it the objective, write /goal ${spell({ ...split, isLiteral: true })}`
  if (meansToDrop(objective)) {
    return refuse(`/goal drop N drops one queued goal, by its number in /goal list. ${literally}`)
  }
  const meant = nearestCommand(objective)
  if (meant === undefined) return Result.void
  const offer = meant === "/goal --edit" ? `${meant} ${spell({ ...split, objective: "" })}` : meant
  const problem =
    toSubcommand(objective) === undefined
      ? `"${objective}" is not a subcommand. Did you mean ${offer.trim()}?`
      : `${meant} takes no flags. /goal --edit changes a goal's checks and budgets.`
  return refuse(`${problem} ${literally}`)
}

const measureOf = ({
  measure,
  plan,
}: Given): Result.Result<MeasureRequest | undefined, Refusal> => {
  if (measure === undefined) return Result.succeed(undefined)
  const { direction, command } = measure
  if (direction === undefined || command === undefined) {
    return refuse(`--${Object.keys(measure)[0]} needs --minimize CMD or --maximize CMD.`)
  }
  if (plan !== undefined) return refuse(`Use --plan or --${direction}, not both.`)
  return Result.succeed({ ...measure, direction, command })
}

const editOf = (split: Split, given: Given): Result.Result<GoalCommand, Refusal> => {
  const { objective, isLiteral, bareBefore } = split
  // Neither the rest of a value nor a flag that Steward does not know may replace the objective.
  const isSpill =
    bareBefore !== undefined && !(bareBefore.takes === "amount" && /\s/.test(objective))
  if (!isLiteral && (isSpill || /^[-–—]/.test(objective))) {
    return refuse(
      `This would make "${preview(objective, 60)}" the objective. Check the flags, and quote a ` +
        "value that has spaces. If it is the objective, put -- before it.",
    )
  }
  if (given.rehearse) return refuse("It is too late for --rehearse: the work has begun.")
  const { checks, protect, repeat, budget = {} } = given
  const changes = { objective: objective || undefined, checks, protect, repeat, budget }
  return Result.succeed({ _tag: "edit", changes })
}

const readFlags = (flags: ReadonlyArray<FlagValue>): Result.Result<Given, Refusal> => {
  if (flags.length > MAX_FLAGS) return refuse(`A goal takes at most ${grouped(MAX_FLAGS)} flags.`)
  let given: Given = {}
  for (const { flag, value } of flags) {
    const name = `--${flag.name}`
    if (flag.takes === "nothing" && value !== undefined) return refuse(`${name} takes no value.`)
    if (flag.takes !== "nothing" && !value?.trim()) {
      return refuse(needsValue(flag))
    }
    const next = flag.add(given, value ?? "")
    if (next === undefined) {
      return refuse(`${name} needs ${flag.wants}, not "${preview(value ?? "", 40)}".`)
    }
    given = next
  }
  return Result.succeed(given)
}

export const GOAL_HELP = `/goal <objective>       work on it until an independent reviewer approves
${FLAGS_HELP}
/goal --edit [objective] [flags]    change the goal and keep its usage; the value none removes
/goal --queue <objective> [flags]   start it when the current goal completes
/goal drop N                        drop the queued goal that /goal list numbers so
/goal status | list | report        look, with no model request
/goal pause | resume [words] | clear   steer
/goal diff | undo                   see what the goal changed; take that back, or undo an undo
/goal restore                       bring back the goal that was last cleared or superseded
/jobs                               see, land or discard what --worktree and --plan started
Flags go before or after the objective. Everything after a leading -- is the objective.`
