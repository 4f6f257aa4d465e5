import { Effect, Option, Schema } from "effect"
import type * as Forge from "../../domain/bot/forge.ts"
import { GitHubError } from "../../services/GitHub.ts"
import type { Access, Identity } from "./access.ts"
import { askGraphQL, type Operation } from "./graphql.ts"
import type { Address, Method, Reply, Send } from "./transport.ts"
import { decodeReply, followingRedirect, header, isRedirect, serverTime } from "./transport.ts"
import { makeCache } from "./cache.ts"
import * as Wire from "./wire.ts"

const KEPT_CHARACTERS = 1_000_000
const TIMEOUT = "30 seconds"

const readEnd = async (url: string, signal: AbortSignal): Promise<string> => {
  const reply = await fetch(url, { signal, redirect: "error" })
  if (!reply.ok || reply.body === null) return ""
  let text = ""
  for await (const piece of reply.body.pipeThrough(new TextDecoderStream())) {
    text += piece
    if (text.length > 2 * KEPT_CHARACTERS) text = text.slice(-KEPT_CHARACTERS)
  }
  return text
}

/** The end of a log that the forge keeps at a signed address, which is sent no credential. */
const downloadLog = (api: string, address: string): Effect.Effect<string> =>
  address.startsWith("https://") || address.startsWith(`${new URL(api).origin}/`)
    ? Effect.tryPromise((signal) => readEnd(address, signal)).pipe(
        Effect.timeout(TIMEOUT),
        Effect.orElseSucceed(() => ""),
      )
    : Effect.succeed("")

export type Called<A> = Effect.Effect<A, GitHubError>

export interface Fetched<A> {
  readonly value: A
  readonly etag: string
  readonly link: string
  readonly isCached: boolean
  /** NaN if the server did not say. */
  readonly servedAt: number
}

export interface ReadOptions {
  /** Asks for rendered bodies too. Never cached, since the addresses in them expire. */
  readonly rendered?: boolean
  /** What is read cannot change, so a cached copy needs no request. */
  readonly settled?: boolean
}

/** Decoded calls on one repository. Paths start after `/repos/owner/name`. */
export interface Client {
  readonly identity: Identity
  readonly owner: () => string
  readonly name: () => string
  readonly graphql: <A>(operation: Operation<A>, variables: object) => Called<A>
  readonly repository: Called<Forge.Repository>
  readonly get: <A>(path: string, as: Schema.Decoder<A>, how?: ReadOptions) => Called<Fetched<A>>
  readonly read: <A>(path: string, as: Schema.Decoder<A>, how?: ReadOptions) => Called<A>
  /** Undefined if the reply still has this ETag. */
  readonly getUnless: <A>(
    path: string,
    as: Schema.Decoder<A>,
    etag: string,
  ) => Called<Fetched<A> | undefined>
  /** An excerpt of the finished log that `path` redirects to, or "" if there is none to be had. */
  readonly log: (path: string, excerpt: (log: string) => string) => Called<string>
  readonly write: <A>(
    method: Method,
    path: string,
    as: Schema.Decoder<A>,
    data?: object,
  ) => Called<A>
}

const CACHE_CHARACTERS = 16_000_000

const gone = (message: string): GitHubError => new GitHubError({ reason: "gone", message })

export const makeClient = Effect.fnUntraced(function* (
  forge: Address,
  { send, identify }: Access,
  configuredName: string,
) {
  const { api, host } = forge
  const cache = makeCache(CACHE_CHARACTERS)
  let known: Forge.Repository | undefined
  const root = (): string => `/repos/${known?.fullName ?? configuredName}`

  const accept = Effect.fnUntraced(function* <A>(
    path: string,
    as: Schema.Decoder<A>,
    reply: Reply,
    isKept: boolean,
  ) {
    const value = yield* decodeReply(forge, path, as, reply.data)
    const [etag, link] = [header(reply, "etag"), header(reply, "link")]
    if (isKept && etag !== "") cache.set(path, { etag, link, json: JSON.stringify(reply.data) })
    return { value, etag, link, isCached: false, servedAt: serverTime(reply) }
  })

  const readVia = (via: Send) =>
    Effect.fnUntraced(function* <A>(path: string, as: Schema.Decoder<A>, how: ReadOptions = {}) {
      if (how.rendered) {
        const headers = { accept: "application/vnd.github.full+json" }
        return yield* accept(path, as, yield* via({ method: "GET", path, headers }), false)
      }
      const cached = cache.get(path)
      if (cached === undefined)
        return yield* accept(path, as, yield* via({ method: "GET", path }), true)
      const { etag, link, json } = cached
      const headers = { "if-none-match": etag }
      const reply = how.settled ? undefined : yield* via({ method: "GET", path, headers })
      if (reply !== undefined && reply.status !== 304) return yield* accept(path, as, reply, true)
      const value = yield* decodeReply(forge, path, as, JSON.parse(json))
      return { value, etag, link, isCached: true, servedAt: reply ? serverTime(reply) : NaN }
    })

  const following = followingRedirect(forge, send)

  const repository: Called<Forge.Repository> = Effect.gen(function* () {
    const found = Wire.toRepository((yield* readVia(following)(root(), Wire.Repository)).value)
    if (known !== undefined && known.id !== found.id)
      return yield* gone(`${known.fullName} on ${host} is now another repository.`)
    known = found
    return found
  })

  /** A redirect means that the repository was renamed or, failing that, the issue transferred. */
  const inRepository: Send = Effect.fnUntraced(function* (request) {
    const tried = root()
    const reply = yield* send({ ...request, path: tried + request.path })
    if (!isRedirect(reply)) return reply
    yield* repository
    if (root() !== tried) return yield* inRepository(request)
    return yield* gone(`${tried}${request.path.split("?")[0]} was moved to another repository.`)
  })

  /** Asked for once, so that a failing check adds no request to later scans. */
  const log: Client["log"] = Effect.fnUntraced(function* (path, excerpt) {
    const cached = cache.get(path)
    if (cached !== undefined) return cached.json
    const address = yield* send({ method: "GET", path: root() + path }).pipe(
      Effect.map((reply) => header(reply, "location")),
      Effect.catchIf(
        ({ reason }) => reason !== "limited",
        () => Effect.succeed(""),
      ),
    )
    const text = excerpt(yield* downloadLog(api, address))
    cache.set(path, { etag: "", link: "", json: text })
    return text
  })

  const identity = yield* identify
  yield* Effect.mapError(repository, (error) =>
    error.reason === "gone"
      ? gone(`${host} has no repository ${configuredName} that ${identity.login} can see.`)
      : error,
  )

  const get = readVia(inRepository)
  const client: Client = {
    identity,
    owner: () => root().split("/")[2] ?? "",
    name: () => root().split("/")[3] ?? "",
    graphql: (operation, variables) => askGraphQL(forge, send, operation, variables),
    repository,
    get,
    read: (path, as, how) => Effect.map(get(path, as, how), ({ value }) => value),
    getUnless: Effect.fnUntraced(function* <A>(path: string, as: Schema.Decoder<A>, etag: string) {
      if (etag === "") return yield* get(path, as)
      const reply = yield* inRepository({ method: "GET", path, headers: { "if-none-match": etag } })
      return reply.status === 304 ? undefined : yield* accept(path, as, reply, true)
    }),
    log,
    write: (method, path, as, data) =>
      Effect.flatMap(inRepository({ method, path, data }), (reply) =>
        decodeReply(forge, path, as, reply.data),
      ),
  }
  return client
})

const PAGE_SIZE = 100

export type Item = typeof Wire.Identified.Type

export interface Page<A> {
  readonly items: ReadonlyArray<A>
  readonly next: string | undefined
}

export const listPath = (path: string, query: Readonly<Record<string, string>> = {}): string =>
  `${path}?${new URLSearchParams({ ...query, per_page: String(PAGE_SIZE) }).toString()}`

/** Takes only the query from `Link`, so that a reply cannot send the token anywhere else. */
export const linkedPath = (path: string, link: string): string | undefined => {
  const query = /<[^<>?]*(\?[^<>]*)>;\s*rel="next"/.exec(link)?.[1]
  return query && `${path.split("?")[0]}?${new URLSearchParams(query).toString()}`
}

const followingPath = (path: string): string => {
  const [base, search] = path.split("?")
  const query = new URLSearchParams(search)
  query.set("page", String(Number(query.get("page") ?? 1) + 1))
  return `${base}?${query.toString()}`
}

export const decodeEach = <A>(items: ReadonlyArray<unknown>, as: Schema.Decoder<A>): Array<A> =>
  items.flatMap((item) => Option.toArray(Schema.decodeUnknownOption(as)(item)))

export const toPage = Effect.fnUntraced(function* <A>(
  path: string,
  as: Schema.Decoder<A>,
  { value, link, isCached }: Fetched<ReadonlyArray<unknown>>,
) {
  const items = decodeEach(value, as)
  if (items.length < value.length)
    yield* Effect.logWarning(`Skipped ${value.length - items.length} malformed items of ${path}`)
  // A full last page keeps its ETag when another page comes to follow it.
  const mayHaveGrown = isCached && value.length === PAGE_SIZE
  const next = linkedPath(path, link) ?? (mayHaveGrown ? followingPath(path) : undefined)
  return { items, next } satisfies Page<A>
})

export const readPage = <A>(
  client: Client,
  path: string,
  as: Schema.Decoder<A>,
  how?: ReadOptions,
): Called<Page<A>> =>
  Effect.flatMap(client.get(path, Wire.Items, how), (got) => toPage(path, as, got))

interface ListOptions<A> extends ReadOptions {
  /** The first page, if it has been read. */
  readonly first?: Page<A>
  /** Paging ends with the page that has such an item. */
  readonly isPastEnd?: (item: A) => boolean
}

/** Every item of a list, once each, by rising id. */
export const readList = Effect.fnUntraced(function* <A extends Item>(
  client: Client,
  path: string,
  as: Schema.Decoder<A>,
  { first, isPastEnd = () => false, ...how }: ListOptions<A> = {},
) {
  const found = new Map<number, A>()
  const walk = Effect.fnUntraced(function* (start: Page<A> | undefined) {
    const visited = new Set([path])
    let page = start ?? (yield* readPage(client, path, as, how))
    for (let filled = 0; ; page = yield* readPage(client, page.next, as, how)) {
      if (page.items.length > 0) filled += 1
      for (const item of page.items) if (!isPastEnd(item)) found.set(item.id, item)
      if (!page.next || visited.has(page.next) || page.items.some(isPastEnd)) return filled
      visited.add(page.next)
    }
  })
  // An item that leaves the list meanwhile pulls another onto a page that was already read.
  // A second walk finds that one, and is all 304s otherwise.
  if ((yield* walk(first)) > 1) yield* walk(undefined)
  return [...found.values()].toSorted((a, b) => a.id - b.id)
})

export const isUnreadable = ({ reason }: GitHubError): boolean =>
  reason === "refused" || reason === "gone"

/** A page is its items, or an object that is decoded down to the one field that has them. */
type Listing = typeof Wire.Items.Type | Readonly<Record<string, typeof Wire.Items.Type | null>>

const itemsIn = (page: Listing): ReadonlyArray<unknown> =>
  Array.isArray(page) ? page : Object.values(page).flatMap((items) => items ?? [])

/** `isWhole` is false if the list may not be read, or an item of it could not be. */
export const readAll = Effect.fnUntraced(
  function* <A>(
    client: Client,
    first: string,
    as: Schema.Decoder<Listing>,
    item: Schema.Decoder<A>,
  ) {
    const found: Array<unknown> = []
    const visited = new Set<string>()
    for (let path: string | undefined = first; path && !visited.has(path);) {
      visited.add(path)
      const { value, link }: Fetched<Listing> = yield* client.get(path, as)
      found.push(...itemsIn(value))
      path = linkedPath(path, link)
    }
    const items = decodeEach(found, item)
    return { items, isWhole: items.length === found.length }
  },
  Effect.catchIf(isUnreadable, () => Effect.succeed({ items: [], isWhole: false })),
)
