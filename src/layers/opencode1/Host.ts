import type { PluginInput } from "@opencode-ai/plugin"
import type { FilePartInput, Message, Part, Session, TextPartInput } from "@opencode-ai/sdk/v2"
import { Effect, Predicate, type Scope } from "effect"
import { type Attachment, type Message as Prompt, OWN_CONNECTION } from "../../domain/session.ts"
import { printable } from "../../domain/text.ts"
import { SessionError } from "../../services/Sessions.ts"
import { toMediaFile } from "../media/content.ts"
import { shared } from "../shared.ts"
import { Activity } from "./Activity.ts"

export const HOST_FAMILY = "opencode1"

export interface HostMessage {
  readonly info: Message
  readonly parts: Array<Part>
}

type Method = "GET" | "POST" | "PATCH" | "DELETE"

/** The client that plugins are given lags behind the server's routes, and its transport does not. */
interface Transport {
  readonly request: (options: {
    readonly method: Method
    readonly url: string
    readonly body: unknown
    readonly headers: Record<string, string>
  }) => Promise<{ readonly data?: unknown; readonly error?: unknown; readonly response: Response }>
}

/** An instance hears only its own project's events, yet alarms and the bot reach into others. */
interface Process {
  readonly activity: Activity
  /** The worktrees where an instance has the bot's guards in place. */
  readonly guarded: Set<string>
}

/** OpenCode 1's API, as the layers use it. */
export interface Host extends Process {
  readonly directory: string
  /** A path that names a session is served in that session's project, and loads it. */
  readonly call: <A = void>(
    method: Method,
    path: string,
    body?: object,
  ) => Effect.Effect<A, SessionError>
}

export const makeHost = Effect.fnUntraced(function* ({
  client,
  directory,
}: PluginInput): Effect.fn.Return<Host, never, Scope.Scope> {
  const transport: Transport = Reflect.get(client, "_client")
  const headers = { "Content-Type": "application/json", ...OWN_CONNECTION }
  const process = yield* shared(
    HOST_FAMILY,
    Effect.sync((): Process => ({ activity: new Activity(), guarded: new Set() })),
  )
  const call = <A>(method: Method, url: string, body?: object): Effect.Effect<A, SessionError> =>
    Effect.tryPromise({
      try: () => transport.request({ method, url, body, headers }),
      catch: (cause) => new SessionError({ reason: "failed", message: String(cause), cause }),
    }).pipe(
      Effect.flatMap(({ data, error, response }) =>
        response.ok ? Effect.succeed(data as A) : toSessionError(response.status, error),
      ),
    )
  return { ...process, directory, call }
})

const toSessionError = (status: number, body: unknown): SessionError => {
  const detail = Predicate.hasProperty(body, "data") ? body.data : body
  return new SessionError({
    reason: status === 404 ? "gone" : "failed",
    message: Predicate.hasProperty(detail, "message") ? String(detail.message) : `HTTP ${status}`,
  })
}

export const sessionPath = (sessionID: string): string =>
  `/session/${encodeURIComponent(sessionID)}`

export const getSession = ({ call }: Host, sessionID: string) =>
  call<Session>("GET", sessionPath(sessionID))

export const toast = ({ call }: Host, message: string, variant: "info" | "error" = "info") =>
  Effect.ignore(call("POST", "/tui/show-toast", { title: "Steward", message, variant }), {
    log: true,
  })

export const abort = ({ activity, call }: Host, sessionID: string) =>
  activity.stopping(sessionID, call("POST", `${sessionPath(sessionID)}/abort`))

export type PartInput = TextPartInput | FilePartInput

const UNTYPED = "data:application/octet-stream;base64,"

/** The host believes the type that it is told, and inlines `text/plain`. */
const withType = (uri: string): Effect.Effect<string> => {
  if (!uri.startsWith(UNTYPED)) return Effect.succeed(uri)
  const data = uri.slice(UNTYPED.length)
  if (data.startsWith(btoa("%PDF-1"))) return Effect.succeed(`data:application/pdf;base64,${data}`)
  return Effect.match(toMediaFile("", Buffer.from(data, "base64")), {
    onSuccess: ({ attachment }) => attachment.uri,
    onFailure: () => uri,
  })
}

export const fileParts = (files: ReadonlyArray<Attachment>): Effect.Effect<Array<FilePartInput>> =>
  Effect.forEach(files, ({ uri, name }) =>
    Effect.map(withType(uri), (url): FilePartInput => ({
      type: "file",
      url,
      mime: /^data:([^;,]+)/.exec(url)?.[1] ?? "text/plain",
      filename: name,
    })),
  )

/** Shown to the person, and never sent to a model. */
export const linePart = (line: string): TextPartInput => ({
  type: "text",
  text: printable(line),
  ignored: true,
})

/** A synthetic part is sent to the model, and not shown. */
export const textParts = ({ text, label }: Prompt): ReadonlyArray<TextPartInput> =>
  label === undefined
    ? [{ type: "text", text }]
    : [linePart(label), { type: "text", text, synthetic: true }]
