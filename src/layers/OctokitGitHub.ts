import { Effect, Layer, Redacted } from "effect"
import { ChildProcessSpawner } from "effect/process"
import { type Connection, GitHub, GitHubError } from "../services/GitHub.ts"
import { findAddress, findToken } from "./github/address.ts"
import { makeCalls } from "./github/calls.ts"
import { makeClient } from "./github/client.ts"
import { makeTransport, type Send } from "./github/transport.ts"
import * as Node from "./node.ts"

const FULL_NAME = /^[\w-][\w.-]*\/(?!\.\.?$)[\w.-]+$/

const make = Effect.gen(function* () {
  const spawner = yield* ChildProcessSpawner.ChildProcessSpawner
  // A rate limit belongs to the token, so connecting again must not forget it.
  const transports = new Map<string, Send>()

  const connect = Effect.fn("GitHub.connect")(function* (fullName: string) {
    if (!FULL_NAME.test(fullName)) {
      const message = `${JSON.stringify(fullName)} is not a repository name of the form owner/name.`
      return yield* new GitHubError({ reason: "refused", message })
    }
    const address = yield* findAddress
    const { host } = address
    const token = yield* findToken(host).pipe(
      Effect.provideService(ChildProcessSpawner.ChildProcessSpawner, spawner),
    )
    const key = `${address.api} ${Redacted.value(token)}`
    const fresh = yield* makeTransport(address, token)
    const send = transports.get(key) ?? fresh
    transports.set(key, send)

    const { readBody } = yield* Effect.promise(() => import("./github/markdown.ts"))
    const client = yield* makeClient(address, send, fullName)
    const calls = makeCalls(client, host, readBody)
    return { host, login: client.login, token, ...calls } satisfies Connection
  })

  return GitHub.of({ connect })
})

export const layer: Layer.Layer<GitHub> = Layer.provide(Layer.effect(GitHub, make), Node.layer)
