import type { ToolContext } from "@opencode-ai/plugin"
import type { Session } from "@opencode-ai/sdk/v2"
import { Context, Effect, Layer } from "effect"
import { onReason } from "../domain/reason.ts"
import type { BackgroundJob, Message } from "../domain/session.ts"
import { type Hosted, SessionError, Sessions } from "../services/Sessions.ts"
import { chosenVariant } from "./hosting.ts"
import { isFailure, toProviderFailure } from "./opencode1/Activity.ts"
import {
  abort,
  fileParts,
  getSession,
  type Host,
  HOST_FAMILY,
  type HostMessage,
  linePart,
  type PartInput,
  sessionPath,
  textParts,
} from "./opencode1/Host.ts"
import { makeStatusLines } from "./statusLines.ts"

/** Only a tool call can put something to the host's permission rules. */
export const CurrentCall = Context.Reference<ToolContext | undefined>(
  "opencode-steward/opencode1/CurrentCall",
  { defaultValue: () => undefined },
)

/** What the host calls a session until it has a title. */
const UNTITLED = /^New session - [\d-]+T[\d:.]+Z$/
/** Enough to reach back past any status lines to the last step. */
const NEWEST_MESSAGES = 50

const make = Effect.fnUntraced(function* (host: Host) {
  const { activity, call, directory } = host

  /** A prompt that names no agent and model would switch the session to the default ones. */
  const prompt = Effect.fnUntraced(function* (
    { id, agent, model }: Session,
    messageID: string,
    parts: ReadonlyArray<PartInput>,
    quiet: boolean,
  ) {
    const body = {
      messageID,
      parts,
      agent,
      model: model && { providerID: model.providerID, modelID: model.id },
      variant: chosenVariant(model?.variant),
    }
    if (quiet) yield* call("POST", `${sessionPath(id)}/message`, { ...body, noReply: true })
    else yield* activity.prompting(id, call("POST", `${sessionPath(id)}/prompt_async`, body))
  })

  const statusLines = yield* makeStatusLines({
    post: (sessionID, id, line) =>
      Effect.flatMap(getSession(host, sessionID), (it) => prompt(it, id, [linePart(line)], true)),
    seemsBusy: (sessionID) => activity.isRunning(sessionID),
    isBusy: (sessionID) => Effect.sync(() => activity.isRunning(sessionID)),
    awaitIdle: (sessionID) => activity.awaitIdle(sessionID),
  })

  const find = (sessionID: string, messageID: string): Hosted<HostMessage | undefined> =>
    call<HostMessage>("GET", `${sessionPath(sessionID)}/message/${messageID}`).pipe(
      onReason("gone", undefined),
    )

  const deliver = Effect.fnUntraced(function* (sessionID: string, message: Message) {
    const [session, earlier] = yield* Effect.all(
      [getSession(host, sessionID), find(sessionID, message.id)],
      { concurrency: "unbounded" },
    )
    // The host would add the text to the first message again.
    if (earlier !== undefined) return
    const parts = [...textParts(message), ...(yield* fileParts(message.files ?? []))]
    yield* prompt(session, message.id, parts, message.quiet === true)
  })

  const fateOf = Effect.fnUntraced(function* (sessionID: string, messageID: string) {
    const sent = yield* find(sessionID, messageID)
    const path = `${sessionPath(sessionID)}/message?limit=${NEWEST_MESSAGES}`
    const newest = yield* call<ReadonlyArray<HostMessage>>("GET", path)
    if (sent === undefined) return { isPresent: false, isAnswered: false }
    const steps = newest.flatMap(({ info }) =>
      info.role === "assistant" && info.time.created >= sent.info.time.created ? [info] : [],
    )
    const last = steps.at(-1)
    const failure = isFailure(last?.error)
      ? toProviderFailure(last.error, last.time.completed ?? last.time.created)
      : undefined
    const isAnswered = steps.some((it) => it.time.completed !== undefined && !isFailure(it.error))
    return { isPresent: true, isAnswered, failure }
  })

  const runningChildren = (sessionID: string): Hosted<ReadonlyArray<string>> =>
    Effect.suspend(() =>
      activity.running.every((id) => id === sessionID)
        ? Effect.succeed([])
        : Effect.map(call<Array<Session>>("GET", `${sessionPath(sessionID)}/children`), (all) =>
            all.map(({ id }) => id).filter((id) => activity.isRunning(id)),
          ),
    )

  return Sessions.of({
    host: HOST_FAMILY,
    directory,
    get: (sessionID) =>
      Effect.map(getSession(host, sessionID), ({ id, parentID, title, agent }) => ({
        id,
        parentID,
        title: UNTITLED.test(title) ? undefined : title,
        agent,
      })),
    // Until Esc or a failure is in the goal's row, an idle session would look like one to restart.
    isBusy: (sessionID) =>
      Effect.sync(() => activity.isRunning(sessionID) || activity.cutShort.has(sessionID)),
    awaitIdle: (sessionID) => activity.awaitIdle(sessionID),
    // This host has no background shells.
    backgroundJobs: (sessionID) =>
      Effect.map(runningChildren(sessionID), (children) =>
        children.map((): BackgroundJob => ({ kind: "subagent" })),
      ),
    send: (sessionID, message) => statusLines.before(sessionID, deliver(sessionID, message)),
    fateOf,
    showStatus: statusLines.show,
    setTitle: (sessionID, title) => call("PATCH", sessionPath(sessionID), { title }),
    // The host stops a session's subagents with it.
    stop: (sessionID) => abort(host, sessionID),
    permitShell: (_, commands) => permitShell([...commands]),
    grant: (_, id) =>
      call("POST", `/permission/${encodeURIComponent(id)}/reply`, { reply: "once" }),
    // This host unloads no project for being idle.
    keepLoaded: Effect.void,
  })
})

const permitShell = Effect.fnUntraced(function* (patterns: Array<string>) {
  const denied = (message: string) => new SessionError({ reason: "denied", message })
  const context = yield* CurrentCall
  if (context === undefined) return yield* denied("Only a tool call can ask for permission.")
  const metadata = { command: patterns.join("\n") }
  yield* Effect.tryPromise({
    try: () => context.ask({ permission: "bash", patterns, always: patterns, metadata }),
    catch: (cause) => denied(cause instanceof Error ? cause.message : String(cause)),
  })
})

export const layer = (host: Host): Layer.Layer<Sessions> => Layer.effect(Sessions, make(host))
