import type { Budget } from "../budget.ts"
import { readNumber } from "../localJob/metric.ts"
import { MAX_REPEAT } from "../review/checks.ts"
import { readCount, readDollars, readMinutes } from "./amounts.ts"

export interface MeasureRequest {
  readonly direction: "minimize" | "maximize"
  readonly command: string
  readonly holdout?: string
  readonly target?: number
  readonly tries?: number
}

const MAX_TRIES = 1000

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
  readonly measure?: Partial<MeasureRequest>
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
  /** True if many other programs have such a flag, so that an objective often speaks of it. */
  readonly isCommon?: boolean
  /** True if a goal that took the flag for text would lack a check or a limit. */
  readonly isSafeguard?: boolean
  /** Gives undefined for a wrong value. */
  readonly add: (given: Given, value: string) => Given | undefined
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

const withMeasure = (given: Given, terms: Partial<MeasureRequest>): Given => ({
  ...given,
  measure: { ...given.measure, ...terms },
})

const measureFlag = (direction: MeasureRequest["direction"], help: string): Flag => ({
  name: direction,
  takes: "command",
  metavar: "CMD",
  help,
  wants: "to be the only --minimize or --maximize",
  mistakenFor: [direction.replace("z", "s")],
  add: (given, command) =>
    given.measure?.command === undefined ? withMeasure(given, { direction, command }) : undefined,
})

/** Every flag of `/goal` and of `opencode-steward run`. The parser and the help are made from it. */
export const FLAGS: ReadonlyArray<Flag> = [
  {
    name: "check",
    isSafeguard: true,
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
    isSafeguard: true,
    takes: "path",
    metavar: "GLOB",
    help: "Must not change (repeatable)",
    mistakenFor: ["protected"],
    add: addTo("protect"),
  },
  {
    name: "max-turns",
    isSafeguard: true,
    takes: "amount",
    metavar: "N",
    help: "The budget of turns",
    wants: "a whole number above 0",
    mistakenFor: ["turns", "max-rounds", "max-iterations"],
    add: setBudget("turns", (value) => readCount(value, "turn")),
  },
  {
    name: "max-tokens",
    isSafeguard: true,
    takes: "amount",
    metavar: "N",
    help: "The budget of tokens, such as 500k or 2m",
    wants: "a whole number above 0, such as 500k, 2m or 2,000,000",
    mistakenFor: ["tokens", "token-budget"],
    add: setBudget("tokens", (value) => readCount(value, "token")),
  },
  {
    name: "max-minutes",
    isSafeguard: true,
    takes: "amount",
    metavar: "N",
    help: "The budget of active time, such as 90 or 1h30m",
    wants: "a number above 0, such as 90, 8h or 1h30m",
    mistakenFor: ["minutes", "max-min", "max-time", "max-duration", "max-hours"],
    add: setBudget("minutes", readMinutes),
  },
  {
    name: "max-cost",
    isSafeguard: true,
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
    isCommon: true,
    takes: "path",
    metavar: "FILE",
    help: "Do a plan's steps in a worktree, one commit each",
    wants: "one file, given once",
    add: (given, plan) => (given.plan === undefined ? { ...given, plan } : undefined),
  },
  {
    name: "keep-going",
    isCommon: true,
    takes: "nothing",
    help: "Set aside a step that needs you, and go on",
    add: (given) => ({ ...given, keepGoing: true }),
  },
  measureFlag("minimize", "Keep only the tries that lower the number it prints"),
  measureFlag("maximize", "Keep only the tries that raise it"),
  {
    name: "target",
    isCommon: true,
    takes: "amount",
    metavar: "N",
    help: "The number at which to stop",
    wants: "a number in the measure's own unit, such as 250 or 0.9",
    add: (given, value) => {
      const target = readNumber(value.trim())
      return target === undefined ? undefined : withMeasure(given, { target })
    },
  },
  {
    name: "tries",
    isCommon: true,
    takes: "amount",
    metavar: "N",
    help: "How many tries to make (20)",
    wants: `a whole number from 1 to ${MAX_TRIES}`,
    add: (given, value) => {
      const tries = readCount(value.trim(), "trie") ?? Infinity
      return tries > MAX_TRIES ? undefined : withMeasure(given, { tries })
    },
  },
  {
    name: "holdout",
    takes: "command",
    metavar: "CMD",
    help: "A second measure, hidden from the worker, that must not get worse",
    wants: "to be given once",
    add: (given, holdout) =>
      given.measure?.holdout === undefined ? withMeasure(given, { holdout }) : undefined,
  },
  { name: "edit", takes: "nothing", add: (given) => ({ ...given, edit: true }) },
  { name: "queue", takes: "nothing", add: (given) => ({ ...given, queue: true }) },
]

export const needsValue = ({ name }: Flag): string =>
  `--${name} needs a value, with any quotes closed.`

export const FLAGS_HELP: string = FLAGS.filter(({ help }) => help !== undefined)
  .map(({ name, metavar = "", help }) => `  ${`--${name} ${metavar}`.padEnd(22)}${help}`)
  .join("\n")
