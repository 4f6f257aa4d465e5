import { isIP } from "node:net"
import { basename, resolve } from "node:path"
import { fileURLToPath } from "node:url"
import { Effect, FileSystem } from "effect"
import ipaddr from "ipaddr.js"
import type { Media, MediaError } from "../../services/Media.ts"
import { isBelow } from "../environment.ts"
import { MAX_BYTES, refuse, toMediaFile, tooLarge } from "./content.ts"
import { hostOf, type Network, network, type Reply } from "./network.ts"
import * as Node from "../node.ts"

const MAX_REDIRECTS = 5
const TIMEOUT_SECONDS = 60
const REDIRECTS = new Set([301, 302, 303, 307, 308])

/** Leaves out the query, where a signed URL has its secret. */
const shown = (url: URL): string => `${url.origin}${url.pathname}`

const attempt = <A>(url: URL, run: () => Promise<A>): Effect.Effect<A, MediaError> =>
  Effect.tryPromise({
    try: run,
    catch: (cause) =>
      refuse(
        `${shown(url)} could not be fetched: ${cause instanceof Error ? cause.message : String(cause)}`,
      ),
  })

const parseUrl = Effect.fnUntraced(function* (text: string, base?: string) {
  if (!URL.canParse(text, base)) return yield* refuse("The address is not a valid URL.")
  const url = new URL(text, base)
  if (url.protocol !== "https:") {
    return yield* refuse(`Only HTTPS addresses are fetched, not ${url.protocol} ones.`)
  }
  if (url.username !== "" || url.password !== "") {
    return yield* refuse(`${shown(url)} is not fetched, because its address holds credentials.`)
  }
  return url
})

const publicAddresses = Effect.fnUntraced(function* (outside: Network, url: URL) {
  const isPublic = (text: string): boolean => {
    if (!ipaddr.isValid(text)) return false
    const address = ipaddr.parse(text)
    // Outside this block the library also calls unassigned IPv6 space unicast.
    const isGlobal = address.kind() === "ipv4" || address.match(ipaddr.parseCIDR("2000::/3"))
    return isGlobal && address.range() === "unicast"
  }
  const host = hostOf(url)
  const addresses = isIP(host) === 0 ? yield* attempt(url, () => outside.resolve(host)) : [host]
  if (addresses.length > 0 && addresses.every(isPublic)) return addresses
  return yield* refuse(`${shown(url)} is not fetched, because ${host} is not a public address.`)
})

/** Gives undefined as soon as there is too much. */
const readBody = async ({ body }: Reply): Promise<Buffer | undefined> => {
  const chunks: Array<Uint8Array> = []
  let size = 0
  for await (const chunk of body) {
    if ((size += chunk.length) > MAX_BYTES) return undefined
    chunks.push(chunk)
  }
  return Buffer.concat(chunks)
}

/** Gives the bytes, or where to look next. */
const visit = Effect.fnUntraced(function* (outside: Network, url: URL) {
  const addresses = yield* publicAddresses(outside, url)
  const signal = yield* Effect.abortSignal
  const reply = yield* Effect.firstSuccessOf(
    addresses.map((address) => attempt(url, () => outside.get(url, address, signal))),
  )
  if (REDIRECTS.has(reply.status) && reply.location !== undefined) {
    return yield* parseUrl(reply.location, url.href)
  }
  if (reply.status !== 200) return yield* refuse(`${shown(url)} answered HTTP ${reply.status}.`)
  if ((reply.length ?? 0) > MAX_BYTES) return yield* tooLarge(shown(url))
  return (yield* attempt(url, () => readBody(reply))) ?? (yield* tooLarge(shown(url)))
}, Effect.scoped)

export const download = Effect.fnUntraced(
  function* (outside: Network, source: string) {
    const first = yield* parseUrl(source)
    const name = first.pathname.split("/").findLast(Boolean) ?? first.hostname
    let url = first
    for (let redirects = 0; redirects <= MAX_REDIRECTS; redirects++) {
      const found = yield* visit(outside, url)
      if (!(found instanceof URL)) return yield* toMediaFile(name, found)
      url = found
    }
    return yield* refuse(`${shown(first)} redirects more than ${MAX_REDIRECTS} times.`)
  },
  Effect.timeoutOrElse({
    duration: `${TIMEOUT_SECONDS} seconds`,
    orElse: () => refuse(`The download did not end within ${TIMEOUT_SECONDS} seconds.`),
  }),
)

const read = Effect.fnUntraced(
  function* (root: string, source: string) {
    const fs = yield* FileSystem.FileSystem
    const named = yield* Effect.try({
      try: () => (/^file:/i.test(source) ? fileURLToPath(source) : resolve(root, source)),
      catch: () => refuse(`${source} is not the URL of a local file.`),
    })
    // One answer for both, so that it does not tell which files exist elsewhere.
    const absent = refuse(`${source} is not a file inside the worktree.`)
    const path = yield* Effect.mapError(fs.realPath(named), () => absent)
    if (!isBelow(yield* fs.realPath(root), path)) return yield* absent
    const { type, size } = yield* fs.stat(path)
    if (type !== "File") return yield* absent
    if (Number(size) > MAX_BYTES) return yield* tooLarge(source)
    return yield* toMediaFile(basename(named), Buffer.from(yield* fs.readFile(path)))
  },
  Effect.catchTag("PlatformError", ({ message }) => Effect.fail(refuse(message))),
  Effect.provide(Node.layer),
)

export const makeMedia = (outside: Network = network): Media["Service"] => ({
  download: (url) => download(outside, url),
  read,
})
