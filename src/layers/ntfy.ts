import { createHash } from "node:crypto"
import { Effect, Option, Schema, Stream } from "effect"
import type { PhoneMessage, PhoneReply } from "../domain/phone/Phone.ts"
import { PhoneError, type Topic } from "../services/Phone.ts"
import { type Environment, secretsIn } from "./environment.ts"

const TIMEOUT = "15 seconds"
/** A server sends a keepalive every 45 seconds. */
const LONGEST_SILENCE = "2 minutes"
/** A message has no sender, so this marks Steward's own. A phone shows it as an emoji. */
const OWN_TAG = "robot"
const PRIORITY = { usual: 3, high: 4 }

const SHORTEST_SECRET = 8

const decodeMessage = Schema.decodeUnknownOption(
  Schema.fromJsonString(
    Schema.Struct({
      event: Schema.Literal("message"),
      id: Schema.String,
      time: Schema.Int,
      message: Schema.String,
      tags: Schema.optionalKey(Schema.Array(Schema.String)),
    }),
  ),
)

const replyIn = (line: string): ReadonlyArray<PhoneReply> =>
  Option.toArray(decodeMessage(line))
    .filter(({ tags }) => !tags?.includes(OWN_TAG))
    .map(({ id, time, message }) => ({ id, at: time, text: message }))

const misconfigured = (message: string) => new PhoneError({ reason: "misconfigured", message })

const isDenial = ({ status }: Response): boolean => status === 401 || status === 403

const readSettings = Effect.fnUntraced(function* (env: Environment) {
  const url = URL.parse(env["STEWARD_NTFY_URL"]?.trim() ?? "")
  const [, path, name] = /^(.*\/)([\w-]{1,64})\/?$/.exec(url?.pathname ?? "") ?? []
  if (url === null || !/^https?:$/.test(url.protocol) || name === undefined) {
    return yield* misconfigured(
      "STEWARD_NTFY_URL is not a server and a topic, like https://ntfy.sh/TOPIC. A topic has up to 64 letters, digits, - and _.",
    )
  }
  if (url.username + url.password + url.search !== "") {
    return yield* misconfigured(
      "STEWARD_NTFY_URL takes no password and no query. Put a token in STEWARD_NTFY_TOKEN.",
    )
  }
  const token = env["STEWARD_NTFY_TOKEN"]?.trim() ?? ""
  if (/[^!-~]/.test(token)) {
    return yield* misconfigured("STEWARD_NTFY_TOKEN has a space or a character that no token has.")
  }
  return { origin: url.origin, server: url.origin + path, name, token }
})

export const openTopic = Effect.fnUntraced(function* (
  env: Environment,
): Effect.fn.Return<Topic, PhoneError> {
  const { origin, server, name, token } = yield* readSettings(env)
  const address = server + name
  const asSteward = token === "" ? {} : { authorization: `Bearer ${token}` }

  // The runtime's own error may quote the address.
  const unreachable = () =>
    new PhoneError({
      reason: "unreachable",
      message: `The ntfy server at ${origin} does not answer.`,
    })

  const failureOf = (response: Response): PhoneError => {
    const { status } = response
    const message = `The ntfy server at ${origin} answered with status ${status}.`
    if (isDenial(response)) return new PhoneError({ reason: "denied", message })
    const reason = status === 400 || status === 413 ? "unusable" : "unreachable"
    return new PhoneError({ reason, message })
  }

  /** The connection lasts as long as the scope. No redirect is followed, so the token goes nowhere else. */
  const request = Effect.fnUntraced(function* (url: string, init: RequestInit) {
    const signal = yield* Effect.abortSignal
    return yield* Effect.tryPromise({
      try: () => fetch(url, { ...init, signal, redirect: "manual" }),
      catch: unreachable,
    }).pipe(Effect.timeoutOrElse({ duration: TIMEOUT, orElse: unreachable }))
  })

  const isAllowed = (url: string, init: RequestInit, status: number) =>
    request(url, init).pipe(
      Effect.flatMap((response) =>
        response.status === status || isDenial(response)
          ? Effect.succeed(response.status === status)
          : failureOf(response),
      ),
      Effect.scoped,
    )

  const bodyOf = ({ title, text, needsAnswer, buttons }: PhoneMessage): string =>
    JSON.stringify({
      topic: name,
      title,
      message: text,
      tags: [OWN_TAG],
      priority: needsAnswer ? PRIORITY.high : PRIORITY.usual,
      actions: buttons.map(({ label, reply }) => ({
        action: "http",
        label,
        url: address,
        body: reply,
        clear: true,
      })),
    })

  return {
    name,
    origin,
    digest: createHash("sha256").update(address).digest("hex"),
    hasToken: token !== "",
    secrets: secretsIn(env, SHORTEST_SECRET),
    accessOf: (who) => {
      const headers = who === "steward" ? asSteward : {}
      // The server checks access first, so a message that it must reject tells who may write.
      const rejected = { method: "POST", headers: { ...headers, priority: "none-such" } }
      return Effect.all({
        mayRead: isAllowed(`${address}/auth`, { headers }, 200),
        mayWrite: isAllowed(address, rejected, 400),
      })
    },
    publish: (message) =>
      request(server, { method: "POST", headers: asSteward, body: bodyOf(message) }).pipe(
        Effect.flatMap((response) => (response.ok ? Effect.void : failureOf(response))),
        Effect.scoped,
      ),
    replies: (since) =>
      request(`${address}/json?since=${since || "all"}`, { headers: asSteward }).pipe(
        Effect.flatMap((response) =>
          response.ok && response.body ? Effect.succeed(response.body) : failureOf(response),
        ),
        Effect.map((body) =>
          Stream.fromReadableStream({ evaluate: () => body, onError: unreachable }),
        ),
        Stream.unwrap,
        Stream.timeout(LONGEST_SILENCE),
        Stream.decodeText(),
        Stream.splitLines,
        Stream.map(replyIn),
        Stream.flattenIterable,
      ),
  }
})
