import { Effect, Predicate, Record, Schema, SchemaAST } from "effect"
import { ClaimKind } from "../domain/goal/Goal.ts"
import { Positive, PositiveInt } from "../domain/settings.ts"
import { loadAlarms } from "./commands.ts"
import type { Services } from "./runtime.ts"

export interface Caller {
  readonly sessionID: string
  readonly rootID: string
}

export interface Tool<Input = never> {
  readonly name: string
  readonly description: string
  readonly input: Schema.Codec<unknown, unknown>
  readonly run: (
    input: Input,
    caller: Caller,
  ) => Effect.Effect<string, { readonly message: string }, Services>
}

export const tool = <Input>(
  definition: Tool<Input> & { readonly input: Schema.Codec<Input, unknown> },
): Tool => definition

const isBlank = (value: unknown): boolean =>
  value === null || value === 0 || (Predicate.isString(value) && value.trim() === "")

/**
 * Under a strict schema a model must fill in every argument, and gives "", 0, [] or null for those
 * that it does not mean. A required argument is left as it is, for its own error.
 */
export const withoutPlaceholders = ({ input: { ast } }: Tool, args: unknown): unknown => {
  if (!SchemaAST.isObjects(ast) || !Predicate.isObject(args)) return args ?? {}
  const isRequired = (key: string): boolean =>
    ast.propertySignatures.some(({ name, type }) => name === key && !SchemaAST.isOptional(type))
  const entries = Object.entries(args).flatMap(([key, given]) => {
    const value = Array.isArray(given) ? given.filter((item) => !isBlank(item)) : given
    const isEmpty = Array.isArray(value) ? value.length === 0 : isBlank(value)
    return isEmpty && !isRequired(key) ? [] : [[key, value] as const]
  })
  // A zero that stands alone was meant.
  const zeros = Object.entries(args).filter(([, value]) => value === 0)
  return Object.fromEntries(entries.length === 0 ? zeros : entries)
}

const loadGoalTools = Effect.promise(() => import("../programs/goal/tools.ts"))

const optional = Schema.optionalKey
const NoArguments = Schema.Struct({})

/** Sent with every request of every session, so each word here has to earn its place. */
export const TOOLS: ReadonlyArray<Tool> = [
  tool({
    name: "get_goal",
    description: "Show this session's goal, its state and its budget.",
    input: NoArguments,
    run: (_, { rootID }) => Effect.flatMap(loadGoalTools, ({ getGoal }) => getGoal(rootID)),
  }),
  tool({
    name: "set_goal",
    description:
      "Start a goal, only when the user asks for one. Work then continues until a reviewer approves. checks: shell commands that must pass.",
    input: Schema.Struct({
      objective: Schema.String,
      checks: optional(Schema.Array(Schema.String)),
      max_turns: optional(PositiveInt),
      max_tokens: optional(PositiveInt),
      max_minutes: optional(Positive),
    }),
    run: (input, { sessionID }) =>
      Effect.flatMap(loadGoalTools, ({ setGoal }) =>
        setGoal(sessionID, {
          objective: input.objective,
          checks: input.checks ?? [],
          budget: Record.filter(
            { turns: input.max_turns, tokens: input.max_tokens, minutes: input.max_minutes },
            Predicate.isNotUndefined,
          ),
        }),
      ),
  }),
  tool({
    name: "update_goal",
    description:
      "Claim that the goal is complete (give evidence), blocked (give the reason), or active again after being blocked. Runs its checks and an independent review.",
    input: Schema.Struct({
      status: ClaimKind,
      evidence: optional(Schema.String),
      reason: optional(Schema.String),
    }),
    run: ({ status, evidence, reason }, { sessionID }) =>
      Effect.flatMap(loadGoalTools, ({ updateGoal }) =>
        updateGoal(sessionID, status, [reason, evidence].filter(Boolean).join("\n")),
      ),
  }),
  tool({
    name: "set_alarm",
    description:
      "Wake this session later, at no cost; set it, then end your turn. Give one of: duration_seconds; at (ISO time); cron (repeats); until (shell command, retried every 15 s until it exits 0, for duration_seconds or 24 h). note comes back on waking.",
    input: Schema.Struct({
      duration_seconds: optional(Schema.Finite),
      at: optional(Schema.String),
      cron: optional(Schema.String),
      until: optional(Schema.String),
      note: optional(Schema.String),
    }),
    run: (input, { sessionID }) =>
      Effect.flatMap(loadAlarms, ({ setAlarm }) => setAlarm(sessionID, input)),
  }),
  tool({
    name: "list_alarms",
    description: "List this session's pending alarms.",
    input: NoArguments,
    run: (_, { sessionID }) =>
      Effect.flatMap(loadAlarms, ({ listAlarms }) => listAlarms(sessionID)),
  }),
  tool({
    name: "cancel_alarm",
    description: "Cancel a pending alarm.",
    input: Schema.Struct({ id: Schema.Int }),
    run: ({ id }, { sessionID }) =>
      Effect.flatMap(loadAlarms, ({ cancelAlarm }) => cancelAlarm(sessionID, id)),
  }),
]
