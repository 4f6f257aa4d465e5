import { Effect, Redacted } from "effect"
import { ChildProcess, ChildProcessSpawner } from "effect/process"
import { GitHubError } from "../../services/GitHub.ts"
import type { Called } from "./client.ts"
import { askGraphQL, VIEWER } from "./graphql.ts"
import { type Address, decodeReply, followingRedirect, header } from "./transport.ts"
import { makeTransport, type Send, setting } from "./transport.ts"
import * as Wire from "./wire.ts"

export interface Identity {
  readonly login: string
  /** Whether it may push workflow files, where the forge states that. */
  readonly mayPushWorkflows: boolean | undefined
}

/** One account's way in to one forge. */
export interface Access {
  readonly send: Send
  readonly token: Called<Redacted.Redacted>
  readonly identify: Called<Identity>
}

const QUIET = { stdin: "ignore", stderr: "ignore" } as const

const howToLogIn = (host: string): string =>
  `Set GITHUB_TOKEN or GH_TOKEN, or run \`gh auth login --hostname ${host}\`.`

const storedToken = (host: string) =>
  ChildProcessSpawner.ChildProcessSpawner.use((spawner) =>
    spawner.string(ChildProcess.make("gh", ["auth", "token", "--hostname", host], QUIET)),
  ).pipe(
    Effect.timeout("15 seconds"),
    Effect.map((output) => output.trim()),
    Effect.orElseSucceed(() => ""),
  )

const findToken = Effect.fnUntraced(function* (host: string) {
  const token = setting("GITHUB_TOKEN") || setting("GH_TOKEN") || (yield* storedToken(host))
  if (/^[!-~]+$/.test(token)) return Redacted.make(token)
  const fault =
    token === ""
      ? `There is no token for ${host}.`
      : `The token for ${host} has a space or another character that no token has.`
  return yield* new GitHubError({ reason: "no-token", message: `${fault} ${howToLogIn(host)}` })
})

const identifyPerson = Effect.fnUntraced(function* (address: Address, send: Send) {
  const reply = yield* followingRedirect(address, send)({ method: "GET", path: "/user" })
  const { login } = yield* decodeReply(address, "/user", Wire.User, reply.data)
  // Only a classic token has scopes.
  const scopes = header(reply, "x-oauth-scopes").match(/[^\s,]+/g)
  return { login, mayPushWorkflows: scopes?.includes("workflow") } satisfies Identity
})

/** An installation's token, which that of Actions is too, can learn its name only from GraphQL. */
const identifyInstallation = (address: Address, send: Send): Called<Identity> =>
  Effect.map(askGraphQL(address, send, VIEWER, {}), ({ viewer }) => ({
    login: viewer.login.replace(/(\[bot\])?$/, "[bot]"),
    mayPushWorkflows: undefined,
  }))

const withToken = Effect.fnUntraced(function* (address: Address, given: Redacted.Redacted) {
  const token = Effect.succeed(given)
  const send = yield* makeTransport(address, { token, advice: howToLogIn(address.host) })
  const identify = Effect.catchIf(
    identifyPerson(address, send),
    ({ status }) => status === 403,
    // If that fails too, it was no installation's token, and the first answer says what is wrong.
    (refusal) =>
      Effect.mapError(identifyInstallation(address, send), (error) =>
        error.reason === "passing" || error.reason === "limited" ? error : refusal,
      ),
  )
  return { send, token, identify } satisfies Access
})

/** The App that the environment names, or else its token. `known` has those opened before. */
export const findAccess = Effect.fnUntraced(function* (
  address: Address,
  fullName: string,
  known: Map<string, Access>,
) {
  const once = Effect.fnUntraced(function* (secret: string, open: Called<Access>) {
    const key = `${address.api} ${secret}`
    const access = known.get(key) ?? (yield* open)
    known.set(key, access)
    return access
  })
  const [id, key] = [setting("GITHUB_APP_ID"), setting("GITHUB_APP_PRIVATE_KEY")]
  if (id !== "" || key !== "") {
    const { asApp } = yield* Effect.promise(() => import("./app.ts"))
    return yield* once(`${fullName} ${id} ${key}`, asApp(address, fullName, id, key))
  }
  const token = yield* findToken(address.host)
  return yield* once(Redacted.value(token), withToken(address, token))
})
