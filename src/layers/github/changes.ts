import { Effect, Option, Schema } from "effect"
import type * as Forge from "../../domain/bot/forge.ts"
import { onReason } from "../../domain/reason.ts"
import type { Client } from "./client.ts"
import { type Item, listPath, type Page, readList, readPage, toPage } from "./client.ts"
import * as Wire from "./wire.ts"

type Issue = typeof Wire.Issue.Type
type Comment = typeof Wire.Comment.Type
type Dated = Item & { readonly updated_at: string }

/** How far a list has been read: its first page's ETag, and the newest change on it. */
const Mark = Schema.Struct({ etag: Schema.String, newest: Schema.Finite })
type Mark = typeof Mark.Type
const Cursor = Schema.fromJsonString(
  Schema.Struct({
    issues: Mark,
    comments: Mark,
    /** Null on a forge that has no such list. */
    inline: Schema.optionalKey(Schema.NullOr(Mark)),
  }),
)

// With the newest first and no `since`, the address is fixed and any change shows on page 1.
const NEWEST_FIRST = { sort: "updated", direction: "desc" }
const ISSUES = listPath("/issues", { state: "all", ...NEWEST_FIRST })
const COMMENTS = listPath("/issues/comments", NEWEST_FIRST)
const INLINE = listPath("/pulls/comments", NEWEST_FIRST)
const OPEN_ISSUES = listPath("/issues", { state: "open", sort: "created", direction: "asc" })

const UNREAD: Mark = { etag: "", newest: 0 }
/** Times are whole seconds, and a change may be listed a little after one stamped later. */
const OVERLAP_MILLIS = 5000

const timeOf = (item: Dated): number => Date.parse(item.updated_at)

/** Gives no page if nothing changed. */
const readHead = Effect.fnUntraced(function* <A extends Dated>(
  client: Client,
  path: string,
  as: Schema.Decoder<A>,
  mark: Mark,
) {
  let fetched = yield* client.getUnless(path, Wire.Items, mark.etag)
  if (fetched === undefined) return { mark, page: undefined, servedAt: NaN }
  let page = yield* toPage(path, as, fetched)
  // While one second fills the page, a further change in it can land on page 2, unseen by the ETag.
  const { servedAt } = fetched
  if (page.next !== undefined && page.items.every((item) => timeOf(item) >= servedAt)) {
    yield* Effect.sleep("1 second")
    fetched = yield* client.get(path, Wire.Items)
    page = yield* toPage(path, as, fetched)
  }
  const newest = Math.max(mark.newest, ...page.items.map(timeOf))
  return { mark: { etag: fetched.etag, newest }, page, servedAt }
})

const readSince = <A extends Dated>(
  client: Client,
  path: string,
  as: Schema.Decoder<A>,
  first: Page<A> | undefined,
  { newest }: Mark,
) =>
  first === undefined
    ? Effect.succeed([])
    : readList(client, path, as, {
        first,
        isPastEnd: (item) => timeOf(item) < newest - OVERLAP_MILLIS,
      })

export const readThread = (client: Client, number: number) =>
  readList(client, listPath(`/issues/${number}/comments`), Wire.Comment)

/**
 * The repository's own list serves many issues with one request, but runs back through years of
 * closed ones. So it is read only while that has cost less than asking for each issue that is left.
 */
const readCommentsOf = Effect.fnUntraced(function* (
  client: Client,
  issues: ReadonlyArray<Issue>,
  first: Page<Comment> | undefined,
) {
  const threads = new Map(issues.map(({ number }) => [number, new Map<number, Comment>()]))
  const keep = (comments: ReadonlyArray<Comment>): void => {
    for (const comment of comments) threads.get(Wire.parentOf(comment))?.set(comment.id, comment)
  }
  const incomplete = (): ReadonlyArray<Issue> =>
    issues.filter((issue) => (threads.get(issue.number)?.size ?? 0) < issue.comments)

  keep(first?.items ?? [])
  for (let next = first?.next, read = 1; next && read < incomplete().length; read += 1) {
    const page: Page<Comment> = yield* readPage(client, next, Wire.Comment)
    keep(page.items)
    next = page.next
  }
  const unread: Array<number> = []
  for (const { number } of incomplete()) {
    const thread = yield* Effect.catchIf(
      readThread(client, number),
      (error) => error.reason !== "limited",
      () => Effect.undefined,
    )
    if (thread === undefined) unread.push(number)
    else keep(thread)
  }
  const comments = [...threads.values()].flatMap((thread) => [...thread.values()])
  return { comments: comments.toSorted((a, b) => a.id - b.id), unread }
})

/** An inline comment need not move its pull request's time, so only this list shows a mention there. */
const readInline = Effect.fnUntraced(
  function* (client: Client, from: Mark | null | undefined) {
    if (from === null) return { mark: null, comments: [] }
    const { mark, page } = yield* readHead(client, INLINE, Wire.InlineComment, from ?? UNREAD)
    const comments = from ? yield* readSince(client, INLINE, Wire.InlineComment, page, from) : []
    return { mark, comments }
  },
  onReason("gone", { mark: null, comments: [] }),
)

export const readChanges = Effect.fnUntraced(function* (client: Client, stored: string | null) {
  // A cursor that does not decode costs a first scan, which loses nothing that is open.
  const from = Option.getOrUndefined(Schema.decodeUnknownOption(Cursor)(stored))
  // Both marks are taken before anything else is read, so what changes meanwhile comes next time.
  // Comments are second, so that none that is still unseen can be older than the next `since`.
  const issueHead = yield* readHead(client, ISSUES, Wire.Issue, from?.issues ?? UNREAD)
  const commentHead = yield* readHead(client, COMMENTS, Wire.Comment, from?.comments ?? UNREAD)
  const inline = yield* readInline(client, from?.inline)

  const issues = yield* from
    ? readSince(client, ISSUES, Wire.Issue, issueHead.page, from.issues)
    : readList(client, OPEN_ISSUES, Wire.Issue)
  const { comments, unread } = from
    ? {
        comments: yield* readSince(client, COMMENTS, Wire.Comment, commentHead.page, from.comments),
        unread: [],
      }
    : yield* readCommentsOf(client, issues, commentHead.page)

  return {
    issues: issues.map(Wire.toIssue),
    comments: comments.map(Wire.toComment),
    inline: inline.comments.map(Wire.toInlineComment),
    ...(!Number.isNaN(issueHead.servedAt) && { at: issueHead.servedAt }),
    unread,
    since: from ? Math.max(from.issues.newest, from.comments.newest) : null,
    cursor: JSON.stringify({
      issues: issueHead.mark,
      comments: commentHead.mark,
      inline: inline.mark,
    }),
  } satisfies Forge.Changes
})
