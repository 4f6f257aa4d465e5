import { existsSync, writeFileSync } from "node:fs"
import { join } from "node:path"
import { Effect, Redacted } from "effect"
import { SECOND } from "../domain/time.ts"
import { OWNER_ONLY_FILE } from "./dataDirectory.ts"
import type { Environment } from "./environment.ts"

const DEFAULT_TAKEOVER_SECONDS = 300
const SHORTEST_TAKEOVER_SECONDS = 5

export interface FleetSettings {
  readonly url: Redacted.Redacted
  readonly takeover: number
  /** What is wrong with them. That holds up the bot, and nothing else. */
  readonly problem: string | undefined
  /** The file that is there once this machine has worked with others. */
  readonly joinedFile: string
}

export const noteJoined = ({ joinedFile }: FleetSettings): Effect.Effect<void> =>
  Effect.try(() => writeFileSync(joinedFile, "", OWNER_ONLY_FILE)).pipe(
    Effect.ignore({ log: true }),
  )

/** Alone, it would take up the same issues as the others. */
const urlIsMissing = (joinedFile: string): string =>
  `This machine has shared its tasks with others, and OpenCode now runs without STEWARD_DATABASE_URL. Set it and restart OpenCode. To work alone from now on, delete ${joinedFile} and restart.`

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
export const fleetSettings = (directory: string, env: Environment): FleetSettings | undefined => {
  const url = env["STEWARD_DATABASE_URL"]?.trim() ?? ""
  const joinedFile = join(directory, "shares-tasks")
  if (url === "" && !existsSync(joinedFile)) return undefined
  const seconds = Number(env["STEWARD_TAKEOVER_SECONDS"] || DEFAULT_TAKEOVER_SECONDS)
  const problem = url === "" ? urlIsMissing(joinedFile) : problemWith(url, seconds)
  return { url: Redacted.make(url), takeover: seconds * SECOND, problem, joinedFile }
}
