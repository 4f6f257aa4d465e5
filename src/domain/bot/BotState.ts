import { Schema } from "effect"
import type { Spend } from "../budget.ts"
import type { BotConfig } from "./config.ts"
import { Text } from "./fields.ts"

/**
 * Since when, by the server's clock, assignments and mentions of the bot's login or on people's pull
 * requests count, and since when the label does. What people did earlier was not meant for the bot.
 */
const Listening = Schema.Struct({ since: Schema.Finite, label: Text, labelSince: Schema.Finite })
export type Listening = typeof Listening.Type

export const listeningAt = (
  known: Listening | null,
  { label }: Pick<BotConfig, "label">,
  serverTime: number,
): Listening =>
  known?.label === (label ?? null)
    ? known
    : { since: known?.since ?? serverTime, label: label ?? null, labelSince: serverTime }

export const listeningSince = (known: Listening, time: number): Listening => ({
  ...known,
  since: Math.min(known.since, time),
  labelSince: Math.min(known.labelSince, time),
})

/** One project's bot on this machine. */
export const BotState = Schema.Struct({
  /** The project's main checkout. */
  id: Schema.String,
  revision: Schema.Int,
  owner: Schema.String,
  paused: Schema.Boolean,
  /** The config's text at the last `/bot resume`. */
  trusted: Text,
  /** The address of origin when the bot first ran or at the last `/bot resume`. A worker can edit git's. */
  origin: Text,
  /** The config's text that was last in force. */
  config: Text,
  running: Schema.Boolean,
  /** What is wrong with the config, and what stopped the last scan. */
  configProblem: Text,
  scanProblem: Text,
  cursor: Text,
  /** Null until the first scan. */
  listening: Schema.NullOr(Listening),
  /** Null until `once` has run here. `due` has the next scan read every open issue for earlier tasks. */
  pickUp: Schema.NullOr(Schema.Literals(["due", "done"])),
  /** Issues that a scan could not read, for the next one to try again. */
  unread: Schema.Array(Schema.Int),
  scansWanted: Schema.Int,
  scansDone: Schema.Int,
  scannedAt: Schema.NullOr(Schema.Finite),
  spent: Schema.Struct({ day: Schema.String, tokens: Schema.Finite, cost: Schema.Finite }),
})
export type BotState = typeof BotState.Type

export const newBotState = (directory: string, owner: string): BotState => ({
  id: directory,
  revision: 0,
  owner,
  paused: false,
  trusted: null,
  origin: null,
  config: null,
  running: false,
  configProblem: null,
  scanProblem: null,
  cursor: null,
  listening: null,
  pickUp: null,
  unread: [],
  scansWanted: 0,
  scansDone: 0,
  scannedAt: null,
  spent: { day: "", tokens: 0, cost: 0 },
})

/** Days turn at local midnight. */
const dayOf = (now: number): string => new Date(now).toDateString()

const spentToday = ({ spent }: BotState, now: number): BotState["spent"] =>
  spent.day === dayOf(now) ? spent : { day: dayOf(now), tokens: 0, cost: 0 }

export const charged = (state: BotState, spend: Spend, now: number): BotState => {
  const { day, tokens, cost } = spentToday(state, now)
  return { ...state, spent: { day, tokens: tokens + spend.tokens, cost: cost + spend.cost } }
}

export const isOverBudget = (state: BotState, { dailyBudget }: BotConfig, now: number): boolean => {
  const { tokens, cost } = spentToday(state, now)
  return tokens >= dailyBudget.tokens || cost >= (dailyBudget.cost ?? Infinity)
}
