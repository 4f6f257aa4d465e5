import { Effect } from "effect"
import { failed, type Finding, ok, warning } from "../../domain/Finding.ts"
import { GUESSABLE, isGuessable, isProtected } from "../../domain/phone/messages.ts"
import { Phone, type Topic } from "../../services/Phone.ts"

const NAME = "phone"
const RESTART = "Correct it in OpenCode's environment, and restart OpenCode."
const IS_PRIVATE_ROUTE = /^https:|^http:\/\/(?:localhost|127\.[\d.]+|\[::1\])(?::\d+)?$/

const examineTopic = Effect.fnUntraced(function* (topic: Topic) {
  const { origin, hasToken } = topic
  const anyone = yield* topic.accessOf("anyone")
  if (isGuessable(topic.name, anyone)) {
    const fix = "Take a long random name, as from `openssl rand -hex 16`, or protect the topic."
    return failed(NAME, GUESSABLE, fix)
  }
  const own = yield* topic.accessOf("steward")
  if (!own.mayRead || !own.mayWrite) {
    const who = hasToken ? "The token may not" : "Without a token, Steward may not"
    const fix = "Set STEWARD_NTFY_TOKEN to a token that may do both, and restart OpenCode."
    return failed(NAME, `${who} both read and write the topic at ${origin}.`, fix)
  }
  const detail = isProtected(anyone)
    ? `A protected topic at ${origin}. Replies can steer the work and grant permissions.`
    : `An open topic at ${origin}. Whoever knows its name can steer the work, but grant no permission.`
  return IS_PRIVATE_ROUTE.test(origin)
    ? ok(NAME, detail)
    : warning(
        NAME,
        `${detail} Its name, the token and every message travel unencrypted.`,
        "Use https.",
      )
})

/** Asks the server what it allows, and sends the phone nothing. */
export const examinePhone: Effect.Effect<ReadonlyArray<Finding>> = Effect.gen(function* () {
  const phone = yield* Phone
  if (phone === undefined) return []
  const finding = yield* Effect.catch(Effect.flatMap(phone, examineTopic), ({ reason, message }) =>
    Effect.succeed(
      failed(
        NAME,
        message,
        reason === "misconfigured"
          ? RESTART
          : "Check the server and STEWARD_NTFY_URL. Messages wait for it.",
      ),
    ),
  )
  return [finding]
})
