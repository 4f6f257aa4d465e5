import { printable } from "../domain/text.ts"
import { duration, SECOND } from "../domain/time.ts"

/** A role that the user's theme has a colour for. */
export type Tone = "heading" | "plain" | "muted" | "info" | "success" | "warning" | "error"

export interface Span {
  readonly tone: Tone
  readonly text: string
}

/** Spans side by side. The last one wraps under itself. */
export type Line = ReadonlyArray<Span>

/** All that is drawn is made here, so none of it can hold a terminal escape. */
export const span = (tone: Tone, text: string): Span => ({ tone, text: printable(text) })

const BAR_WIDTH = 12

export const bar = (used: number, limit: number): Line => {
  const share = Math.min(used / limit, 1)
  // Only a spent budget fills its bar.
  const filled = share === 1 ? BAR_WIDTH : Math.min(Math.round(share * BAR_WIDTH), BAR_WIDTH - 1)
  const tone = share === 1 ? "error" : share >= 0.8 ? "warning" : "info"
  return [span(tone, "█".repeat(filled)), span("muted", "░".repeat(BAR_WIDTH - filled))]
}

const COMPACT = new Intl.NumberFormat("en-US", { notation: "compact", maximumFractionDigits: 1 })

export const compact = (amount: number): string => COMPACT.format(amount)

export const countdown = (time: string, now: number): string => {
  const left = Date.parse(time) - now
  return left < SECOND ? "now" : `in ${duration(left)}`
}
