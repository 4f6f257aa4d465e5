import { once } from "node:events"
import { type AddressInfo, connect, createServer, type Socket } from "node:net"

/** Stands between a machine and the test's PostgreSQL, and can cut the line around a COMMIT. */
export async function startLossyLink(url: string) {
  const target = new URL(url)
  const sockets = new Set<Socket>()
  let toLose: "request" | "reply" | undefined
  const server = createServer((client) => {
    const database = connect(Number(target.port), target.hostname)
    const cut = () => [client, database].forEach((socket) => socket.destroy())
    let isLosingReply = false
    client.on("data", (bytes) => {
      const loss = bytes.includes("COMMIT") ? toLose : undefined
      if (loss !== undefined) toLose = undefined
      isLosingReply ||= loss === "reply"
      if (loss === "request") cut()
      else database.write(bytes)
    })
    // A statement may be prepared first, so it is the word that it was done that is lost.
    database.on("data", (bytes) =>
      isLosingReply && bytes.includes("COMMIT") ? cut() : client.write(bytes),
    )
    for (const socket of [client, database]) sockets.add(socket.on("error", cut).on("close", cut))
  })
  await once(server.listen(0, "127.0.0.1"), "listening")
  return {
    url: url.replace(`:${target.port}/`, `:${(server.address() as AddressInfo).port}/`),
    loseNextCommit: (part: "request" | "reply") => void (toLose = part),
    hasLost: () => toLose === undefined,
    close: () => {
      server.close()
      for (const socket of sockets) socket.destroy()
    },
  }
}
