import { Redacted } from "effect"
import { SECOND } from "../domain/time.ts"
import type { Environment } from "./environment.ts"

const DEFAULT_TAKEOVER_SECONDS = 300
const SHORTEST_TAKEOVER_SECONDS = 5

export interface FleetSettings {
  readonly url: Redacted.Redacted
  readonly takeover: number
  /** What is wrong with them. That holds up the bot, and nothing else. */
  readonly problem: string | undefined
}

const problemWith = (url: string, seconds: number): string | undefined => {
  // The driver's own complaint would quote the address, password and all.
  if (!/^postgres(ql)?:$/.test(URL.parse(url)?.protocol ?? "")) {
    return "STEWARD_DATABASE_URL is not a postgres:// URL. Special characters in its password must be percent-encoded."
  }
  return Number.isInteger(seconds) && seconds >= SHORTEST_TAKEOVER_SECONDS
    ? undefined
    : `STEWARD_TAKEOVER_SECONDS must be a whole number, ${SHORTEST_TAKEOVER_SECONDS} or more.`
}

/** Undefined on a machine that works alone. */
export const fleetSettings = (env: Environment): FleetSettings | undefined => {
  const url = env["STEWARD_DATABASE_URL"]?.trim()
  if (!url) return undefined
  const seconds = Number(env["STEWARD_TAKEOVER_SECONDS"] || DEFAULT_TAKEOVER_SECONDS)
  return { url: Redacted.make(url), takeover: seconds * SECOND, problem: problemWith(url, seconds) }
}
