import { createPrivateKey } from "node:crypto"
import { createAppAuth } from "@octokit/auth-app"
import { Clock, Effect, Option, Redacted, Schema, SynchronizedRef } from "effect"
import { GitHubError } from "../../services/GitHub.ts"
import type { Access, Identity } from "./access.ts"
import { type Address, decodeReply, followingRedirect } from "./transport.ts"
import { makeTransport, serverTime } from "./transport.ts"
import * as Wire from "./wire.ts"

const Installation = Schema.Struct({
  id: Schema.Int,
  app_slug: Schema.String,
  permissions: Schema.Struct({ workflows: Schema.optional(Schema.String) }),
})
const InstallationToken = Schema.Struct({ token: Schema.NonEmptyString, expires_at: Wire.Time })

interface Minted {
  readonly token: Redacted.Redacted
  readonly renewAt: number
}

const ADVICE =
  "Check that GITHUB_APP_ID and GITHUB_APP_PRIVATE_KEY are of the same App, and that this machine's clock is right."
const PEM = /-----BEGIN ((?:RSA )?PRIVATE KEY)-----([^-]+)-----END \1-----/

const unusable = (message: string): GitHubError => new GitHubError({ reason: "no-token", message })

/** Shells, `.env` files and secret stores turn a key's line ends into spaces, CRLF or `\n`. */
const readKey = Option.liftThrowable((text: string): string => {
  const [, label, body = ""] = PEM.exec(text) ?? []
  const pem = `-----BEGIN ${label}-----\n${body.replace(/\\[nr]|\s/g, "")}\n-----END ${label}-----\n`
  return createPrivateKey(pem).export({ type: "pkcs8", format: "pem" }).toString()
})

/** Access as a GitHub App's installation on the repository, with tokens that are renewed. */
export const asApp = Effect.fnUntraced(function* (
  address: Address,
  fullName: string,
  id: string,
  key: string,
) {
  if (!/^[\w.]+$/.test(id)) {
    return yield* unusable("GITHUB_APP_ID must be the App ID or the client ID on the App's page.")
  }
  const privateKey = Option.getOrUndefined(readKey(key))
  if (privateKey === undefined) {
    return yield* unusable(
      "GITHUB_APP_PRIVATE_KEY must be the whole text of the App's .pem file, and not its path.",
    )
  }
  const auth = createAppAuth({ appId: /^\d+$/.test(id) ? Number(id) : id, privateKey })
  const signed = Effect.tryPromise({
    try: async () => Redacted.make((await auth({ type: "app" })).token),
    catch: () => unusable("GITHUB_APP_PRIVATE_KEY is not an RSA key, as an App's is."),
  })
  const sendAsApp = followingRedirect(
    address,
    yield* makeTransport(address, { token: signed, advice: ADVICE }),
  )

  // Asked for each token, since installing the App again gives it another id.
  const installation = Effect.gen(function* () {
    const path = `/repos/${fullName}/installation`
    const { data } = yield* Effect.mapError(sendAsApp({ method: "GET", path }), (error) =>
      error.reason === "gone" ? unusable(`App ${id} is not installed on ${fullName}.`) : error,
    )
    return yield* decodeReply(address, path, Installation, data)
  })

  const mint = Effect.gen(function* () {
    const path = `/app/installations/${(yield* installation).id}/access_tokens`
    const reply = yield* Effect.mapError(sendAsApp({ method: "POST", path }), (error) =>
      // Such as a suspended App, which is no fault of the task that needed the token.
      error.reason === "refused" || error.reason === "gone" ? unusable(error.message) : error,
    )
    const { token, expires_at } = yield* decodeReply(address, path, InstallationToken, reply.data)
    const now = yield* Clock.currentTimeMillis
    const lifetime = Date.parse(expires_at) - (serverTime(reply) || now)
    // Half of its hour is left for the longest fetch or push.
    return { token: Redacted.make(token), renewAt: now + lifetime / 2 } satisfies Minted
  })

  const current = yield* SynchronizedRef.make<Minted | undefined>(undefined)
  const token = SynchronizedRef.modifyEffect(
    current,
    Effect.fnUntraced(function* (last: Minted | undefined) {
      const now = yield* Clock.currentTimeMillis
      const minted = last !== undefined && now < last.renewAt ? last : yield* mint
      return [minted.token, minted] as const
    }),
  )
  const discard = SynchronizedRef.set(current, undefined)

  return {
    send: yield* makeTransport(address, { token, discard, advice: ADVICE }),
    token,
    identify: Effect.map(installation, ({ app_slug, permissions }): Identity => ({
      login: `${app_slug}[bot]`,
      mayPushWorkflows: permissions.workflows === "write",
    })),
  } satisfies Access
})
