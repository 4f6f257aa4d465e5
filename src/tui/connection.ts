import type { Plugin } from "@opencode/plugin/tui"
import { Effect, Predicate } from "effect"
import { type Refusal, refusal } from "../domain/Refusal.ts"
import { StewardRpc } from "../rpc.ts"

export type Context = Plugin.Context

const clientOf = (ctx: Context) => ctx.client.rpc(StewardRpc)

type Client = ReturnType<typeof clientOf>

/** The plugin's server half, as this TUI reaches it. */
export interface Connection {
  readonly events: Client["events"]
  /** The project that the TUI was started in. A bot session's own directory is its worktree. */
  readonly project: () => string
  readonly call: <A>(
    request: (rpc: Client, options: Parameters<Client["scan"]>[1]) => Promise<A>,
  ) => Effect.Effect<A, Refusal>
}

export const connect = (ctx: Context): Connection => {
  const rpc = clientOf(ctx)
  const project = (): string => ctx.data.location.default().directory
  return {
    events: rpc.events,
    project,
    call: (request) =>
      Effect.tryPromise({
        try: (signal) => request(rpc, { signal, location: { directory: project() } }),
        catch: (error) =>
          refusal(String(Predicate.hasProperty(error, "message") ? error.message : error)),
      }),
  }
}

/** The root of the session on screen. */
export const currentSession = (ctx: Context): string | undefined => {
  const route = ctx.ui.router.current()
  return route.type === "session" ? ctx.data.session.root(route.sessionID) : undefined
}

/** Undoes a registration with the host when the plugin unloads. */
export const registered = (register: () => () => void) =>
  Effect.acquireRelease(Effect.sync(register), (unregister) => Effect.sync(unregister))
