import { Clock, Deferred, Effect, Ref } from "effect"
import { HOUR, SECOND } from "../../domain/time.ts"
import type { GitHubError } from "../../services/GitHub.ts"
import { Scheduler } from "../../services/Scheduler.ts"
import { Store } from "../../services/Store.ts"
import { scanLoop } from "../loops.ts"
import { Bot } from "./Bot.ts"
import { updateBot } from "./records.ts"
import { scan } from "./scan.ts"

const RECHECK_INTERVAL = HOUR

/** What a machine's scans and its heartbeat tell each other. */
export interface Scanning {
  readonly isScanner: Ref.Ref<boolean>
  readonly cannotScan: Ref.Ref<boolean>
}

/**
 * Scans when asked to, and regularly while this is the machine that scans. One that cannot scan
 * keeps trying, since nothing else would show that it can again.
 */
export const scanForever = Effect.fnUntraced(function* (
  { isScanner, cannotScan }: Scanning,
  turnedDown: Deferred.Deferred<never, GitHubError>,
) {
  const { directory, config } = yield* Bot
  const scheduler = yield* Scheduler
  const store = yield* Store
  let dueAt = 0
  let recheckedAt = yield* Clock.currentTimeMillis
  let rechecks = 0

  const pass = Effect.gen(function* () {
    const state = yield* store.bots.get(directory)
    const now = yield* Clock.currentTimeMillis
    if (state === undefined || state.paused) return undefined
    if (state.scansDone >= state.scansWanted) {
      if (!(yield* Ref.get(isScanner)) && !(yield* Ref.get(cannotScan))) return undefined
      if (now < dueAt) return dueAt
    }

    const isRecheckDue = now - recheckedAt >= RECHECK_INTERVAL
    if (isRecheckDue) recheckedAt = now
    const { problem, error } = yield* Effect.match(scan(isRecheckDue ? rechecks++ : undefined), {
      onSuccess: (partly) => ({ problem: partly ?? null, error: undefined }),
      onFailure: (failure) => ({
        problem: failure.message,
        error: failure._tag === "GitHubError" ? failure : undefined,
      }),
    })
    if (problem !== null) yield* Effect.logWarning(`The scan in ${directory} failed: ${problem}`)
    // A rate limit is the account's, and so every machine's.
    yield* Ref.set(cannotScan, error !== undefined && error.reason !== "limited")
    const scannedAt = yield* Clock.currentTimeMillis
    dueAt = Math.max(scannedAt + config.everySeconds * SECOND, error?.retryAt ?? 0)
    yield* updateBot(directory, (row) => ({
      ...row,
      scannedAt,
      scanProblem: problem,
      scansDone: state.scansWanted,
    }))
    if (error?.reason === "no-token") yield* Deferred.fail(turnedDown, error)
    return dueAt
  })
  return yield* scheduler.loop(scanLoop(directory), pass)
})
