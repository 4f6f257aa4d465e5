import type { Plugin } from "@opencode/plugin/effect"
import { Effect, Logger, Predicate } from "effect"
import type { ModelRef } from "../../domain/model.ts"
import { type FailureReport, readFailure } from "../../domain/providerFailure.ts"
import type { ProviderFailure } from "../../domain/session.ts"
import { SessionError } from "../../services/Sessions.ts"
import { type Exclusively, makeLocks } from "../locks.ts"

export type HostContext = Plugin.Context
type SessionApi = HostContext["session"]
type CreateInput = NonNullable<Parameters<SessionApi["create"]>[0]>

export type HostSessionID = NonNullable<CreateInput["id"]>
export type HostAgentID = NonNullable<CreateInput["agent"]>
export type HostModel = NonNullable<CreateInput["model"]>
export type HostMessageID = NonNullable<Parameters<SessionApi["prompt"]>[0]["id"]>
export type HostRequestID = Parameters<HostContext["permission"]["reply"]>[0]["requestID"]
export type HostMessage = Effect.Success<ReturnType<SessionApi["context"]>>[number]

// The host brands its ids with schemas that it does not give to plugins.
export const ref = (id: string): { readonly sessionID: HostSessionID } => ({
  sessionID: id as HostSessionID,
})

export const toHostModel = ({ providerID, modelID, variant }: ModelRef): HostModel =>
  ({ providerID, id: modelID, ...(variant !== undefined && { variant }) }) as HostModel

export const DENY_ALL = { action: "*", resource: "*", effect: "deny" } as const

export const HOST_FAMILY = "opencode2"

/** OpenCode 2's plugin API, as the layers use it. */
export interface Host {
  readonly ctx: HostContext
  /** Runs one of the host's effects with the host's own loggers, and types its failure. */
  readonly call: <A>(effect: Effect.Effect<A, unknown>) => Effect.Effect<A, SessionError>
  /** The sessions that were seen to start running, and not yet to stop. */
  readonly running: Set<string>
  /** The sessions that were stopped or failed, until that has been acted on. */
  readonly cutShort: Set<string>
  /** The sessions that Steward itself is interrupting, which the host reports as it does Esc. */
  readonly stopping: Set<string>
  /** Held while a session and its subagents are stopped. Its model requests wait for that. */
  readonly stopLock: Exclusively
  /** When each running shell started, and for which session. */
  readonly shells: Map<string, { readonly sessionID: unknown; readonly startedAt: number }>
}

export const makeHost = Effect.fnUntraced(function* (ctx: HostContext): Effect.fn.Return<Host> {
  const loggers = yield* Logger.CurrentLoggers
  return {
    ctx,
    call: (effect) =>
      effect.pipe(
        Effect.provideService(Logger.CurrentLoggers, loggers),
        Effect.mapError(toSessionError),
      ),
    running: new Set(),
    cutShort: new Set(),
    stopping: new Set(),
    stopLock: makeLocks(),
    shells: new Map(),
  }
})

/** Ends a session's execution in a way that does not count as Esc. */
export const interrupt = Effect.fnUntraced(function* (
  { ctx, call, stopping }: Host,
  sessionID: string,
) {
  stopping.add(sessionID)
  const { interrupted } = yield* call(ctx.session.interrupt(ref(sessionID)))
  // The host answers before the execution has ended. New input may keep the session busy.
  if (interrupted) yield* Effect.timeoutOption(call(ctx.session.wait(ref(sessionID))), "5 seconds")
})

const GONE: ReadonlySet<unknown> = new Set([
  "Session.NotFoundError",
  "FileSystem.DirectoryNotFoundError",
])

const toSessionError = (error: unknown): SessionError => {
  const tag = Predicate.hasProperty(error, "_tag") ? error._tag : undefined
  const text = Predicate.hasProperty(error, "message") ? error.message : undefined
  const message = [text, tag].find((part) => Predicate.isString(part) && part !== "")
  return new SessionError({
    reason: GONE.has(tag) ? "gone" : "failed",
    message: String(message ?? error),
  })
}

export type HostFailure = NonNullable<Extract<HostMessage, { readonly type: "idle" }>["error"]>

const kindOf = (type: string): FailureReport["kind"] => {
  if (/^provider\.[\w-]+-limit$/.test(type)) return "limit"
  if (/^provider\.(?:internal|transport|timeout|invalid-output)$/.test(type)) return "outage"
  return type === "provider.unknown" ? "unknown" : "lasting"
}

/** The host says only "Model unavailable", and the usual cause is a key that was never set. */
const explained = (message: string): string =>
  /^Model unavailable: \S+$/.test(message)
    ? `${message}. Check its name, and that OpenCode has its provider's key.`
    : message

export const failureOf = (
  { type, status, message, retryAfterMs, response }: HostFailure,
  at: number,
): ProviderFailure =>
  readFailure(
    {
      kind: kindOf(type),
      status,
      message: explained(message),
      body: response?.body,
      retryAfterMillis: retryAfterMs,
    },
    at,
  )
