import { Context, type Effect, Predicate, Schema, Stream } from "effect"
import { Sse } from "effect/encoding"
import { parseModel } from "../domain/model.ts"
import { preview } from "../domain/text.ts"
import type { Input, Method, Output } from "../rpcMethods.ts"

export class HostError extends Schema.TaggedError<HostError>()("HostError", {
  /** `unloaded` is a host that answers, but does not have the plugin running in that project. */
  reason: Schema.Literals(["unreachable", "unloaded", "refused"]),
  problem: Schema.String,
  fix: Schema.optionalKey(Schema.String),
}) {
  override get message(): string {
    return this.fix === undefined ? this.problem : `${this.problem}\n${this.fix}`
  }
}

type Asked<A = void> = Effect.Effect<A, HostError>

/** All talk with OpenCode. It is found, or started, at the first call. */
export class Host extends Context.Service<
  Host,
  {
    /** The name under which the plugin lists this kind of host's projects. */
    readonly family: string
    readonly about: Asked<{
      readonly url: string
      readonly version: string
      /** The oldest version that Steward runs on, if this one is older still. */
      readonly needs: string | undefined
      /** True if this command started it for itself, so that it ends with the command. */
      readonly isOwn?: boolean
    }>
    /** Calls one of Steward's methods in a project, which loads that project. */
    readonly call: <M extends Method>(
      directory: string,
      method: M,
      input: Input<M>,
    ) => Asked<Output<M>>
    /** As `provider/model`. */
    readonly defaultModel: (directory: string) => Asked<string | undefined>
    /** Gives the new session's id. */
    readonly newSession: (directory: string, title: string, model?: string) => Asked<string>
    /** Types `/goal <text>` into a session. */
    readonly goal: (sessionID: string, text: string) => Asked
    /** What a session does from now on, a line at a time. It ends if the connection does. */
    readonly activity: (sessionID: string) => Asked<Stream.Stream<string>>
    /** Waits until the goal that `activity` follows is worth another look. */
    readonly beforeNextLook: Effect.Effect<void>
    /** Waits until the session's model has stopped. */
    readonly idle: (sessionID: string) => Asked
  }
>()("opencode-steward/cli/Host") {}

export const call = <M extends Method>(directory: string, method: M, input: Input<M>) =>
  Host.use((host) => host.call(directory, method, input))

/** Loads a project, and fails unless Steward runs in it. A fleet's database may be away. */
export const ping = (directory: string): Effect.Effect<unknown, HostError, Host> =>
  call(directory, "listAlarms", {})

/** `provider/model#variant`, as both hosts take it for a new session. */
export const toHostModel = (name: string) => {
  const [model = "", variant] = name.split("#")
  const { providerID, modelID } = parseModel(model)
  return { providerID, id: modelID, variant }
}

/** Gives `oldest` if `version` is older still. */
export const shortfall = (version: string, oldest: string): string | undefined =>
  version.localeCompare(oldest, "en", { numeric: true }) < 0 ? oldest : undefined

/** What `describe` makes of the JSON of each server-sent event that may be about a session. */
export const linesAbout = <E>(
  feed: Stream.Stream<Uint8Array, E>,
  sessionID: string,
  describe: (json: string) => ReadonlyArray<string>,
): Stream.Stream<string> =>
  feed.pipe(
    Stream.decodeText(),
    // An event may carry a whole attachment.
    Stream.pipeThroughChannel(Sse.decode({ maxEventSize: Infinity })),
    Stream.map(({ data }) => (data.includes(sessionID) ? describe(data) : [])),
    Stream.flattenIterable,
    Stream.ignore,
  )

export const describeToolCall = (name: string, input: Readonly<Record<string, unknown>>): string =>
  `  ${preview(`${name} ${Object.values(input).find(Predicate.isString) ?? ""}`, 76)}`
