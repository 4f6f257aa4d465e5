import { Effect } from "effect"
import { isRunning } from "../domain/goal/Goal.ts"
import { isToolless, ONE_SHOT_AGENT, REVIEWER_AGENT } from "../domain/session.ts"
import { MINUTE, SECOND } from "../domain/time.ts"
import { currentGoal } from "../programs/goal/ledger.ts"
import { clearRequest } from "../programs/goal/turns.ts"
import { Prompts } from "../services/Prompts.ts"
import { Settings } from "../services/Settings.ts"
import type { Lineage } from "./lineage.ts"

/** A request of the agent loop, as hooks may change it on either host. */
export interface Request {
  readonly sessionID: string
  readonly agent: string
  readonly providerID: string
  readonly instruct: (text: string) => void
  /** Puts data before the conversation, where it has no instruction's standing. */
  readonly inform: (text: string) => void
  readonly hide: (tool: string) => void
  /** Replaces the whole system prompt. The worker can write AGENTS.md, and the host would add it. */
  readonly isolate: (system: string) => void
}

/** OpenAI's ChatGPT backend refuses a request with no instructions. */
const oneShotSystem = (providerID: string): string =>
  providerID === "openai" ? "Answer exactly as the message asks." : ""

/** The reviewer and the bot's questions read nothing that a worker can write. */
export const isolateOwn = Effect.fnUntraced(function* (request: Request) {
  if (request.agent === ONE_SHOT_AGENT) request.isolate(oneShotSystem(request.providerID))
  if (request.agent === REVIEWER_AGENT)
    request.isolate((yield* Prompts).render("reviewer/system", {}))
})

/** Gives the root session, if the goal forbids this request. */
export const applyGoal = Effect.fnUntraced(function* (
  lineage: Lineage,
  request: Request,
  ownMessage: boolean,
) {
  const { rootID } = yield* lineage.of(request.sessionID)
  const fromRoot = rootID === request.sessionID
  const clearance = yield* clearRequest({ rootID, fromRoot, agent: request.agent, ownMessage })
  if (clearance.brief !== undefined) request.instruct(clearance.brief)
  return clearance.allowed ? undefined : rootID
})

/** A retry that a host is about to wait for. */
export interface Retry {
  readonly sessionID: string
  readonly agent: string | undefined
  readonly wait: number
  /** That wait together with the others for the same request. */
  readonly total: number
}

const LONGEST_WAIT = MINUTE
/** Long enough for a host's own backoff, after which it gives the provider's whole answer. */
const LONGEST_TOTAL = 90 * SECOND

/**
 * Whether the host may wait and retry by itself. If not, Steward waits in its place, so that the
 * wait shows, spends no time budget, and is not taken for a model that never answered.
 */
export const hostMayRetry = Effect.fnUntraced(function* (
  lineage: Lineage,
  { sessionID, agent, wait, total }: Retry,
) {
  const { reviewTimeoutSeconds } = (yield* Settings).timing
  if (agent === REVIEWER_AGENT && total > 0.75 * reviewTimeoutSeconds * SECOND) return false
  if (wait <= LONGEST_WAIT && total <= LONGEST_TOTAL) return true
  if (isToolless(agent)) return false
  const goal = yield* currentGoal((yield* lineage.of(sessionID)).rootID)
  return goal === undefined || !isRunning(goal)
})
