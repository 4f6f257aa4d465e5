import { once } from "node:events"
import { createServer } from "node:http"
import type { AddressInfo } from "node:net"
import { createOpencodeClient } from "@opencode-ai/sdk"
import { Effect } from "effect"
import { expect, it } from "vitest"
import { makeHost } from "../../../src/layers/opencode1/Host.ts"

it("loses no call to a host that drops the connections it has kept", async () => {
  const used = new WeakSet()
  await using server = createServer(({ socket }, response) => {
    if (used.has(socket)) return socket.destroy()
    used.add(socket)
    response.setHeader("content-type", "application/json").end("true")
  })
  await once(server.listen(0, "127.0.0.1"), "listening")
  const baseUrl = `http://127.0.0.1:${(server.address() as AddressInfo).port}`
  const input = { client: createOpencodeClient({ baseUrl }), directory: "/project" }

  const answers = await makeHost(input as never).pipe(
    Effect.flatMap(({ call }) => Effect.replicateEffect(call("POST", "/tui/publish", {}), 5)),
    Effect.scoped,
    Effect.runPromise,
  )
  expect(answers).toEqual(Array(5).fill(true))
})
