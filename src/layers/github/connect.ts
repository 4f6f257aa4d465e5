import { Effect, Redacted } from "effect"
import { type Connection, GitHubError } from "../../services/GitHub.ts"
import { findAddress, findToken } from "./address.ts"
import { makeCalls } from "./calls.ts"
import { makeClient } from "./client.ts"
import { readBody } from "./markdown.ts"
import { makeTransport, type Send } from "./transport.ts"

const FULL_NAME = /^[\w-][\w.-]*\/(?!\.\.?$)[\w.-]+$/

export const connect = Effect.fn("GitHub.connect")(function* (
  fullName: string,
  transports: Map<string, Send>,
) {
  if (!FULL_NAME.test(fullName)) {
    const message = `${JSON.stringify(fullName)} is not a repository name of the form owner/name.`
    return yield* new GitHubError({ reason: "refused", message })
  }
  const address = yield* findAddress
  const { host } = address
  const token = yield* findToken(host)
  const key = `${address.api} ${Redacted.value(token)}`
  const fresh = yield* makeTransport(address, token)
  const send = transports.get(key) ?? fresh
  transports.set(key, send)

  const client = yield* makeClient(address, send, fullName)
  const calls = makeCalls(client, host, readBody)
  return { host, login: client.login, token, ...calls } satisfies Connection
})
