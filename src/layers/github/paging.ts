import { Effect, Option, Schema } from "effect"
import type { Called, Client, Fetched, ReadOptions } from "./client.ts"
import { type Identified, Items } from "./wire.ts"

const PAGE_SIZE = 100

export type Item = typeof Identified.Type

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
): Called<Page<A>> => Effect.flatMap(client.get(path, Items, how), (got) => toPage(path, as, got))

export interface ListOptions<A> extends ReadOptions {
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
