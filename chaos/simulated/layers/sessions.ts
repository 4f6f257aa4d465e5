import { Effect, type Layer } from "effect"
import { SessionError, Sessions } from "../../../src/services/Sessions.ts"
import { fakeSessions, withMethods } from "../../../src/testing/index.ts"
import type { Process } from "../Process.ts"
import type { Session } from "../Session.ts"

export const lostInHost = () =>
  new SessionError({ reason: "failed", message: "The host did not answer." })

export const sessionsLayer = (process: Process, directory: string): Layer.Layer<Sessions> => {
  const { world } = process
  const find = (id: string): Effect.Effect<Session, SessionError> => {
    const session = world.sessions.get(id)
    if (session !== undefined) return Effect.succeed(session)
    return Effect.fail(new SessionError({ reason: "gone", message: `There is no ${id}.` }))
  }
  const read = <A>(name: string, id: string, answer: (session: Session) => A) =>
    process.read(name, () => Effect.map(find(id), answer), lostInHost)
  const write = (name: string, id: string, act: (session: Session) => void) =>
    process.write(name, () => Effect.map(find(id), act), lostInHost)

  return withMethods(Sessions, () => ({
    get: (id) =>
      read("reading a session", id, ({ title }) => ({
        id,
        title,
        parentID: undefined,
        agent: "build",
      })),
    isBusy: (id) => read("asking if it is busy", id, (session) => session.isExecuting),
    awaitIdle: (id) =>
      process.read(
        "waiting for idle",
        () => Effect.flatMap(find(id), (session) => process.host.awaitIdle(session)),
        lostInHost,
      ),
    send: (sessionID, { id, text }) =>
      Effect.suspend(() => {
        const sentAt = world.sessions.get(sessionID)?.transcript.length
        return write(
          `a message, ${id.slice(-8)}: ${text.replaceAll("\n", " ").slice(0, 70)}`,
          sessionID,
          (session) => process.host.deliver(session, { kind: "message", id, text, sentAt }),
        )
      }),
    fateOf: (sessionID, id) =>
      read("looking for a message", sessionID, (session) => session.fateOf(id)),
    showStatus: () => process.write("a status line", () => Effect.void),
    setTitle: (id, title) =>
      write(`the title ${title}`, id, (session) => void (session.title = title)),
    stop: (id) =>
      process.write(
        `stopping ${id}`,
        () => Effect.asVoid(Effect.flatMap(find(id), (session) => process.host.interrupt(session))),
        lostInHost,
      ),
  }))(fakeSessions(directory))
}
