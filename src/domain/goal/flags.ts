import type { Budget } from "../budget.ts"
import { MAX_REPEAT } from "../review/checks.ts"
import { readCount, readDollars, readMinutes } from "./amounts.ts"

/** What a command's flags have said. What they left unsaid is absent. */
export interface Given {
  readonly checks?: ReadonlyArray<string>
  readonly protect?: ReadonlyArray<string>
  readonly repeat?: number
  readonly rehearse?: boolean
  readonly budget?: Partial<Budget>
  readonly worktree?: boolean
  readonly plan?: string
  readonly keepGoing?: boolean
  readonly edit?: boolean
  readonly queue?: boolean
}

export interface Flag {
  readonly name: string
  /** Tells a value from the words of a sentence, when the flag stands inside one. */
  readonly takes: "nothing" | "command" | "path" | "amount"
  /** The value's name in the help. */
  readonly metavar?: string
  /** Absent for a flag that only `/goal` has, and that has a line of its own in the help. */
  readonly help?: string
  /** What a value has to be, for the error. */
  readonly wants?: string
  /** Names that people guess, beyond slips of the finger. */
  readonly mistakenFor?: ReadonlyArray<string>
  /** Gives undefined for a wrong value. Absent for a flag whose name is only reserved. */
  readonly add?: (given: Given, value: string) => Given | undefined
}

const isNone = (value: string): boolean => value.toLowerCase() === "none"

const addTo =
  (key: "checks" | "protect") =>
  (given: Given, value: string): Given => ({
    ...given,
    [key]: isNone(value) ? [] : [...(given[key] ?? []), value],
  })

const setBudget =
  (key: keyof Budget, read: (value: string) => number | null | undefined) =>
  (given: Given, value: string): Given | undefined => {
    const amount = value.length > 40 ? undefined : read(value.trim())
    if (amount === undefined) return undefined
    return { ...given, budget: { ...given.budget, [key]: amount } }
  }

/** Every flag of `/goal` and of `opencode-steward run`. The parser and the help are made from it. */
export const FLAGS: ReadonlyArray<Flag> = [
  {
    name: "check",
    takes: "command",
    metavar: "CMD",
    help: "Must pass before any review (repeatable)",
    mistakenFor: ["verify"],
    add: addTo("checks"),
  },
  {
    name: "repeat",
    takes: "amount",
    metavar: "N",
    help: "Each check must pass N times running",
    wants: `a whole number from 1 to ${MAX_REPEAT}`,
    add: (given, value) => {
      const repeat = isNone(value) ? 1 : readCount(value.trim(), "time")
      return repeat === undefined || repeat > MAX_REPEAT ? undefined : { ...given, repeat }
    },
  },
  {
    name: "rehearse",
    takes: "nothing",
    help: "Run the checks once before the work",
    add: (given) => ({ ...given, rehearse: true }),
  },
  {
    name: "protect",
    takes: "path",
    metavar: "GLOB",
    help: "Must not change (repeatable)",
    mistakenFor: ["protected"],
    add: addTo("protect"),
  },
  {
    name: "max-turns",
    takes: "amount",
    metavar: "N",
    help: "The budget of turns",
    wants: "a whole number above 0",
    mistakenFor: ["turns", "max-rounds", "max-iterations"],
    add: setBudget("turns", (value) => readCount(value, "turn")),
  },
  {
    name: "max-tokens",
    takes: "amount",
    metavar: "N",
    help: "The budget of tokens, such as 500k or 2m",
    wants: "a whole number above 0, such as 500k, 2m or 2,000,000",
    mistakenFor: ["tokens", "token-budget"],
    add: setBudget("tokens", (value) => readCount(value, "token")),
  },
  {
    name: "max-minutes",
    takes: "amount",
    metavar: "N",
    help: "The budget of active time, such as 90 or 1h30m",
    wants: "a number above 0, such as 90, 8h or 1h30m",
    mistakenFor: ["minutes", "max-min", "max-time", "max-duration", "max-hours"],
    add: setBudget("minutes", readMinutes),
  },
  {
    name: "max-cost",
    takes: "amount",
    metavar: "USD",
    help: "The budget of money, or none",
    wants: "a number of dollars above 0, such as 5 or 2.50",
    mistakenFor: ["cost", "budget", "max-budget", "max-spend", "max-usd", "max-dollars"],
    add: setBudget("cost", (value) => (isNone(value) ? null : readDollars(value))),
  },
  {
    name: "worktree",
    takes: "nothing",
    help: "Work on a branch and in a folder of its own",
    add: (given) => ({ ...given, worktree: true }),
  },
  {
    name: "plan",
    takes: "path",
    metavar: "FILE",
    help: "Do a plan's steps in a worktree, one commit each",
    wants: "one file, given once",
    add: (given, plan) => (given.plan === undefined ? { ...given, plan } : undefined),
  },
  {
    name: "keep-going",
    takes: "nothing",
    help: "Set aside a step that needs you, and go on",
    add: (given) => ({ ...given, keepGoing: true }),
  },
  { name: "edit", takes: "nothing", add: (given) => ({ ...given, edit: true }) },
  { name: "queue", takes: "nothing", add: (given) => ({ ...given, queue: true }) },

  // Reserved. As an objective's text, each would start other work than was asked for.
  { name: "minimize", takes: "command" },
  { name: "maximize", takes: "command" },
  { name: "target", takes: "amount" },
  { name: "tries", takes: "amount" },
  { name: "holdout", takes: "command" },
]

export const needsValue = ({ name }: Flag): string =>
  `--${name} needs a value, with any quotes closed.`

export const notThereYet = ({ name }: Flag): string =>
  `This version of Steward has no --${name} yet.`

export const FLAGS_HELP: string = FLAGS.filter(({ help }) => help !== undefined)
  .map(({ name, metavar = "", help }) => `  ${`--${name} ${metavar}`.padEnd(22)}${help}`)
  .join("\n")
