import { createHash } from "node:crypto"
import { existsSync } from "node:fs"
import { DateTime, Effect, Layer, Option } from "effect"
import type { BackgroundJob, Fate, Message } from "../domain/session.ts"
import { printable } from "../domain/text.ts"
import { type Hosted, SessionError, Sessions } from "../services/Sessions.ts"
import {
  failureOf,
  type Host,
  HOST_FAMILY,
  type HostFailure,
  type HostMessage,
  type HostMessageID,
  type HostRequestID,
  type HostSessionID,
  interrupt,
  ref,
} from "./opencode2/Host.ts"
import { makeStatusLines } from "./statusLines.ts"

/** `wait` answers at once for an idle session, and the host has no other way to ask. */
const IDLE_PROBE = "100 millis"
const NEWEST_CHILDREN = 100
/** Stands in for a status line in the history, should a request be built without Steward's filter. */
const PLACEHOLDER = "(status line)"

const make = Effect.fnUntraced(function* (host: Host) {
  const { ctx, call } = host
  const { directory } = ctx.location

  const awaitIdle = (sessionID: string): Hosted => call(ctx.session.wait(ref(sessionID)))
  const isBusy = (sessionID: string): Hosted<boolean> =>
    Effect.map(Effect.timeoutOption(awaitIdle(sessionID), IDLE_PROBE), Option.isNone)
  const statusLines = yield* makeStatusLines({
    post: (sessionID, id, description) => {
      const line = { id: id as HostMessageID, text: PLACEHOLDER, description, resume: false }
      return Effect.asVoid(call(ctx.session.synthetic({ ...ref(sessionID), ...line })))
    },
    seemsBusy: (sessionID) => host.running.has(sessionID),
    isBusy,
    awaitIdle,
  })

  const childrenOf = (sessionID: string): Hosted<ReadonlyArray<string>> =>
    call(ctx.session.list({ parentID: ref(sessionID).sessionID, limit: NEWEST_CHILDREN })).pipe(
      Effect.map(({ data }) => data.map((child) => child.id)),
    )

  // A child that stops wakes its parent, so the parent is stopped once more after them.
  const stopTree = Effect.fnUntraced(function* (
    sessionID: string,
  ): Effect.fn.Return<void, SessionError> {
    yield* interrupt(host, sessionID)
    const children = yield* childrenOf(sessionID)
    if (children.length === 0) return
    yield* Effect.forEach(children, stop, { concurrency: "unbounded", discard: true })
    yield* interrupt(host, sessionID)
  })

  const stop = (sessionID: string): Hosted => host.stopLock(sessionID, stopTree(sessionID))

  // Always steered: queued, a message would let a waiting status line take a request of its own.
  const deliver = (sessionID: string, { id, text, label, files = [], quiet }: Message): Hosted => {
    const message = { ...ref(sessionID), id: id as HostMessageID, text, resume: !quiet }
    return label === undefined
      ? Effect.asVoid(call(ctx.session.prompt({ ...message, files })))
      : Effect.asVoid(call(ctx.session.synthetic({ ...message, description: printable(label) })))
  }

  return Sessions.of({
    host: HOST_FAMILY,
    directory,
    get: (sessionID) =>
      Effect.map(
        call(ctx.session.get(ref(sessionID))),
        ({ id, parentID, title, agent, location, revert }) => ({
          id,
          parentID,
          title,
          agent,
          directory: location.directory,
          hasStagedUndo: revert !== undefined,
        }),
      ),
    // Until Esc or a failure is in the goal's row, an idle session would look like one to restart.
    isBusy: (sessionID) =>
      Effect.map(
        isBusy(sessionID),
        (busy) => busy || host.running.has(sessionID) || host.cutShort.has(sessionID),
      ),
    awaitIdle,
    backgroundJobs: Effect.fnUntraced(function* (sessionID) {
      const children = yield* childrenOf(sessionID)
      const running = yield* Effect.filter(children, isBusy, { concurrency: "unbounded" })
      const shells = [...host.shells.values()].filter((shell) => shell.sessionID === sessionID)
      return [
        ...running.map((): BackgroundJob => ({ kind: "subagent" })),
        ...shells.map(({ startedAt }): BackgroundJob => ({ kind: "shell", startedAt })),
      ]
    }),
    send: (sessionID, message) => statusLines.before(sessionID, deliver(sessionID, message)),
    fateOf: (sessionID, messageID) => fateOf(host, sessionID, messageID),
    showStatus: statusLines.show,
    setTitle: (sessionID, title) => call(ctx.session.update({ ...ref(sessionID), title })),
    stop,
    permitShell: (sessionID, resources) =>
      call(ctx.permission.assert({ ...ref(sessionID), action: "shell", resources })).pipe(
        Effect.mapError(
          (cause) => new SessionError({ reason: "denied", message: cause.message, cause }),
        ),
      ),
    grant: (sessionID, id) =>
      call(
        ctx.permission.reply({
          ...ref(sessionID),
          requestID: id as HostRequestID,
          decision: "once",
        }),
      ),
    keepLoaded: keepLoaded(host),
  })
})

/**
 * The host counts only session events that carry a location as activity. Making and removing a
 * child is the one that leaves the session list alone. Its id is fixed, so that a crash in between
 * leaves one stray session at most, which the next round removes.
 */
const keepLoaded = Effect.fnUntraced(function* ({ ctx, call }: Host) {
  const { directory } = ctx.location
  const digest = createHash("sha256").update(directory).digest("hex").slice(0, 16)
  const id = `ses_steward_${digest}` as HostSessionID
  const { data } = yield* call(ctx.session.list({ directory, parentID: null, limit: 2 }))
  const parent = data.find((session) => session.id !== id)
  const placement = parent === undefined ? { location: { directory } } : { parentID: parent.id }
  yield* call(ctx.session.create({ id, title: "Steward keep-alive", ...placement })).pipe(
    Effect.ensuring(Effect.ignore(call(ctx.session.remove(ref(id))))),
  )
})

export const layer = (host: Host): Layer.Layer<Sessions> => Layer.effect(Sessions, make(host))

/** A step that the person cut short is as much of an answer as they want. */
const isAnswer = (message: HostMessage): boolean =>
  message.type === "assistant" &&
  message.time.completed !== undefined &&
  (message.error === undefined || message.error.type === "aborted")

/** The host takes a message for a session whose folder is gone, and only then fails. */
const lostItsFolder = ({ message }: HostFailure): boolean => {
  const folder = /^Directory not found: (.+)/.exec(message)?.[1]
  return folder !== undefined && !existsSync(folder)
}

const fateOf = Effect.fnUntraced(function* (
  { ctx, call }: Host,
  sessionID: string,
  messageID: string,
): Effect.fn.Return<Fate, SessionError> {
  const messages = yield* call(ctx.session.context(ref(sessionID)))
  const index = messages.findIndex((message) => message.id === messageID)
  const isPresent = index !== -1
  const since = messages.slice(index + 1)
  const last = since.at(-1)
  const error = last?.type === "idle" ? last.error : undefined
  if (error !== undefined && lostItsFolder(error)) {
    return yield* new SessionError({ reason: "gone", message: error.message })
  }
  // An execution that fails early leaves the message in the inbox, behind the older answers.
  const isAnswered = since.some(isAnswer) && (isPresent || error === undefined)
  const failure = last && error && failureOf(error, DateTime.toEpochMillis(last.time.created))
  return { isPresent, isAnswered, failure }
})
