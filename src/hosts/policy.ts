import { Effect } from "effect"
import type { Operation } from "../domain/bot/Task.ts"
import { isRunning } from "../domain/goal/Goal.ts"
import { isToolless, ONE_SHOT_AGENT, REVIEWER_AGENT, type ToolCall } from "../domain/session.ts"
import { MINUTE, SECOND } from "../domain/time.ts"
import { dataDirectory, jobAt } from "../layers/dataDirectory.ts"
import { isBotWorktree } from "../layers/environment.ts"
import { currentGoal } from "../programs/goal/ledger.ts"
import { authorizeRequest, beforeToolCall, noteToolCall } from "../programs/goal/turns.ts"
import { logged } from "../programs/logged.ts"
import { Prompts } from "../services/Prompts.ts"
import { Settings } from "../services/Settings.ts"
import type { Lineage } from "./lineage.ts"
import type { Request } from "./Request.ts"
import type { Services } from "./runtime.ts"
import { type Tool, TOOLS } from "./tools.ts"

/** A retry that a host is about to wait for. */
export interface Retry {
  readonly sessionID: string
  readonly agent: string | undefined
  readonly wait: number
  /** That wait together with the others for the same request. */
  readonly total: number
}

type Guarded<A> = Effect.Effect<A, { readonly message: string }, Services>

/** What the policy adds in a worktree that Steward made. */
export interface Guards {
  readonly tools: ReadonlyArray<Tool>
  /** Defined for a session whose permission requests `judge` settles. */
  readonly workerOf: (sessionID: string) => Guarded<object | undefined>
  /** Undefined leaves the operation to the person's rules. Else it is allowed, or has a `denial`. */
  readonly judge: (
    sessionID: string,
    operation: Operation,
    byUser: "allow" | "ask",
  ) => Guarded<{ readonly denial: string | undefined } | undefined>
  /** Fails, with what the worker should do now, if a call must not be made. */
  readonly inspect: (
    sessionID: string,
    call: Pick<ToolCall, "tool" | "input">,
    operation: Operation | undefined,
  ) => Guarded<void>
  readonly afterCall?: (rootID: string, call: ToolCall) => Guarded<void>
  /** Edits a model request. Gives the root session to stop, if the request must not be made. */
  readonly guide: (request: Request) => Guarded<string | undefined>
}

/** Loaded here, since only worktrees need them. */
const guardsFor = async (lineage: Lineage, directory: string): Promise<Guards | undefined> => {
  const job = jobAt(dataDirectory(), directory)
  if (job) return (await import("./jobGuards.ts")).makeGuards(lineage, directory, job.id)
  if (!isBotWorktree(dataDirectory(), directory)) return undefined
  return (await import("./botGuards.ts")).makeGuards(lineage, directory)
}

const LONGEST_WAIT = MINUTE
/** Long enough for a host's own backoff, after which it gives the provider's whole answer. */
const LONGEST_TOTAL = 90 * SECOND

/** OpenAI's ChatGPT backend refuses a request with no instructions. */
const oneShotSystem = (providerID: string): string =>
  providerID === "openai" ? "Answer exactly as the message asks." : ""

/**
 * What Steward does about a project's model requests, tool calls and retries: the brief, the brakes,
 * isolation and the bot's guards. It is the same on every host, whose folder only translates.
 */
export const makePolicy = Effect.fnUntraced(function* (lineage: Lineage, directory: string) {
  const guards = yield* Effect.promise(() => guardsFor(lineage, directory))

  const applyGoal = Effect.fnUntraced(function* (request: Request, ownMessage: boolean) {
    const { rootID } = yield* lineage.of(request.sessionID)
    const fromRoot = rootID === request.sessionID
    const decision = yield* authorizeRequest({ rootID, fromRoot, agent: request.agent, ownMessage })
    if (decision.brief !== undefined) request.instruct(decision.brief)
    return decision.allowed ? undefined : rootID
  })

  return {
    guards,
    tools: [...TOOLS, ...(guards?.tools ?? [])],

    /** Edits a model request. Gives the root session to stop, if the request must not be made. */
    prepareRequest: Effect.fnUntraced(function* (request: Request, ownMessage: boolean) {
      const { agent, providerID } = request
      // The reviewer and the bot's questions read nothing that a worker can write.
      if (agent === ONE_SHOT_AGENT) request.isolate(oneShotSystem(providerID))
      if (agent === REVIEWER_AGENT) request.isolate((yield* Prompts).render("reviewer/system", {}))
      // Before the goal, so that a task which has to stop gets no request.
      const isGuided = guards !== undefined && agent !== REVIEWER_AGENT
      const stopped = isGuided
        ? yield* logged("Guiding a worker")(guards.guide(request))
        : undefined
      return stopped ?? (yield* logged("Applying the goal")(applyGoal(request, ownMessage)))
    }),

    /** Fails if a call must not be made. `operation` is for a host that has no hook on permissions. */
    authorizeCall: Effect.fnUntraced(function* (
      sessionID: string,
      call: Pick<ToolCall, "tool" | "input">,
      operation?: Operation,
    ) {
      const caller = yield* logged("Finding a tool call's session")(lineage.of(sessionID))
      if (caller !== undefined) yield* beforeToolCall(caller.rootID, call)
      if (guards) yield* guards.inspect(sessionID, call, operation)
    }),

    afterCall: Effect.fnUntraced(function* (rootID: string, call: ToolCall) {
      yield* noteToolCall(rootID, call)
      if (guards?.afterCall) yield* guards.afterCall(rootID, call)
    }),

    /**
     * Whether the host may wait and retry by itself. If not, Steward waits in its place, so that the
     * wait shows, spends no time budget, and is not taken for a model that never answered.
     */
    mayRetry: Effect.fnUntraced(function* ({ sessionID, agent, wait, total }: Retry) {
      const { reviewTimeoutSeconds } = (yield* Settings).timing
      if (agent === REVIEWER_AGENT && total > 0.75 * reviewTimeoutSeconds * SECOND) return false
      if (wait <= LONGEST_WAIT && total <= LONGEST_TOTAL) return true
      if (isToolless(agent)) return false
      const goal = yield* currentGoal((yield* lineage.of(sessionID)).rootID)
      return goal === undefined || !isRunning(goal)
    }),
  }
})

export type Policy = Effect.Success<ReturnType<typeof makePolicy>>
