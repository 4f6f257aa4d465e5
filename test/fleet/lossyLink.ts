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
    const lose = () => {
      toLose = undefined
      cut()
    }
    // Statements are prepared, so only the replies name them. COMMIT follows the read of the id.
    let replies = ""
    client.on("data", (bytes) =>
      toLose === "request" && /(INSERT 0|UPDATE) 1[^]*SELECT 1/.test(replies)
        ? lose()
        : database.write(bytes),
    )
    database.on("data", (bytes) => {
      replies = toLose === undefined ? "" : replies + bytes.toString("latin1")
      if (toLose === "reply" && bytes.includes("COMMIT")) lose()
      else client.write(bytes)
    })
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
