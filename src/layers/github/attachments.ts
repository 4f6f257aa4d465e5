import { Effect } from "effect"
import type { Client } from "./client.ts"
import { listPath, readList } from "./paging.ts"
import * as Wire from "./wire.ts"
import { readMarkup } from "./html.ts"

const ASSET_ID = /[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}/i
const RENDERED = { rendered: true }

const isWithin = (hostname: string, domain: string): boolean =>
  hostname === domain || hostname.endsWith(`.${domain}`)

/** The rendered page names an attachment by an address that has the same id and a signature. */
export const findSignedUrl = Effect.fnUntraced(function* (
  client: Client,
  host: string,
  number: number,
  url: string,
) {
  const asset = ASSET_ID.exec(url)?.[0]
  if (asset === undefined) return url

  const isSigned = (address: string): boolean => {
    if (!URL.canParse(address)) return false
    const { hostname, pathname, search } = new URL(address)
    const isForge =
      isWithin(hostname, host) || hostname === "private-user-images.githubusercontent.com"
    return isForge && pathname.includes(asset) && search !== ""
  }
  const signedIn = (posts: ReadonlyArray<typeof Wire.Rendered.Type>): string | undefined =>
    posts
      .filter((post) => post.body?.includes(url))
      .flatMap((post) => readMarkup(post.body_html ?? "").tags)
      .flatMap(({ addresses }) => addresses.map((address) => address.url))
      .find(isSigned)

  const { value: issue } = yield* client.get(`/issues/${number}`, Wire.Rendered, RENDERED)
  const reviewLists = [`/pulls/${number}/comments`, `/pulls/${number}/reviews`]
  let signed = signedIn([issue])
  for (const path of [`/issues/${number}/comments`, ...(issue.pull_request ? reviewLists : [])])
    signed ??= signedIn(yield* readList(client, listPath(path), Wire.Rendered, RENDERED))
  return signed ?? url
})
