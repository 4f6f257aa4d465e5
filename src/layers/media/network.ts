import { lookup } from "node:dns/promises"
import { request } from "node:https"
import { isIP } from "node:net"

export interface Reply {
  readonly status: number
  readonly location: string | undefined
  readonly length: number | undefined
  readonly body: AsyncIterable<Uint8Array>
}

export interface Network {
  readonly resolve: (hostname: string) => Promise<ReadonlyArray<string>>
  /** Asks `address`, and no other, for `url`. Follows no redirect, and hangs up at `signal`. */
  readonly get: (url: URL, address: string, signal: AbortSignal) => Promise<Reply>
}

export const hostOf = (url: URL): string => url.hostname.replace(/^\[|\]$/g, "")

export const network: Network = {
  resolve: async (hostname) => (await lookup(hostname, { all: true })).map((it) => it.address),
  get: (url, address, signal) =>
    new Promise((resolve, reject) => {
      // Connecting by address leaves no second lookup that could give another answer.
      const options = {
        host: address,
        port: url.port || 443,
        path: url.pathname + url.search,
        ...(isIP(hostOf(url)) === 0 ? { servername: url.hostname } : {}),
        headers: { host: url.host, "user-agent": "opencode-steward", accept: "*/*" },
        agent: false,
        signal,
      }
      request(options, (response) => {
        const { location, "content-length": length } = response.headers
        resolve({
          status: response.statusCode ?? 0,
          location,
          length: length === undefined ? undefined : Number(length),
          body: response,
        })
      })
        .on("error", reject)
        .end()
    }),
}
