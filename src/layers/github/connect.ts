import { Array as Arr, Effect, Predicate, Redacted, Schema } from "effect"
import type { Reactable } from "../../domain/bot/forge.ts"
import { onReason } from "../../domain/reason.ts"
import { type Connection, GitHubError } from "../../services/GitHub.ts"
import { secretsIn } from "../environment.ts"
import * as Node from "../node.ts"
import { type Access, findAccess } from "./access.ts"
import { readChanges, readThread } from "./changes.ts"
import { makeChecksReader } from "./checks.ts"
import { type Called, type Client, type Item, listPath, makeClient, readList } from "./client.ts"
import { TO_DRAFT } from "./graphql.ts"
import { readMarkup } from "./html.ts"
import { findMissingPermissions } from "./permissions.ts"
import { mergeQueueOf, readBranchRules } from "./protection.ts"
import { findAddress, type Method } from "./transport.ts"
import * as Wire from "./wire.ts"

const FULL_NAME = /^[\w-][\w.-]*\/(?!\.\.?$)[\w.-]+$/
/** A test's password is often a plain word, which a pull request has to be able to use. */
const SHORTEST_SECRET = 16

const REACTABLES: Readonly<Record<Reactable["kind"], string>> = {
  issue: "/issues",
  comment: "/issues/comments",
  inline: "/pulls/comments",
}

const Drafted = Schema.Struct({ node_id: Schema.String, draft: Wire.maybe(Schema.Boolean) })

export const connect = Effect.fn("GitHub.connect")(function* (
  fullName: string,
  accesses: Map<string, Access>,
) {
  if (!FULL_NAME.test(fullName)) {
    const message = `${JSON.stringify(fullName)} is not a repository name of the form owner/name.`
    return yield* new GitHubError({ reason: "refused", message })
  }
  const address = yield* findAddress
  const { host } = address
  const access = yield* findAccess(address, fullName, accesses)
  const client = yield* makeClient(address, access, fullName)
  const { repository, read, write } = client

  const findPullRequest: Connection["findPullRequest"] = Effect.fnUntraced(function* (branch) {
    const owner = client.owner()
    const path = listPath("/pulls", { state: "open", head: `${owner}:${branch}` })
    const pulls = yield* readList(client, path, Wire.PullRequest)
    // The filter names the owner, who may have turned out to be someone else by now.
    if (client.owner() !== owner) return yield* findPullRequest(branch)
    const pull = pulls.find(({ head }) => head.ref === branch)
    return pull && Wire.toPullRequest(pull)
  })

  const patch = (path: string, data: object): Called<void> =>
    Effect.asVoid(write("PATCH", path, Wire.Identified, data))
  /** For a write whose reply nobody reads. */
  const send = (method: Method, path: string, data?: object): Called<void> =>
    Effect.asVoid(write(method, path, Schema.Unknown, data))
  const post = (path: string, body: string): Called<number> =>
    Effect.map(write("POST", path, Wire.Identified, { body }), ({ id }) => id)
  const list = <A extends Item>(path: string, as: Schema.Decoder<A>) =>
    readList(client, listPath(path), as)

  return {
    host,
    login: client.identity.login.toLowerCase(),
    token: yield* access.token,
    currentToken: access.token,
    secrets: secretsIn(process.env, SHORTEST_SECRET).map((it) => Redacted.make(it)),
    missingPermissions: findMissingPermissions(client),
    repository,
    changes: (cursor) => readChanges(client, cursor),
    canWrite: (login) =>
      login === ""
        ? Effect.succeed(false)
        : read(`/collaborators/${encodeURIComponent(login)}/permission`, Wire.Permission).pipe(
            Effect.map(({ permission }) => ["admin", "write"].includes(permission)),
            onReason("gone", false),
          ),

    issue: (number) => Effect.map(read(`/issues/${number}`, Wire.Issue), Wire.toIssue),
    comments: (number) => Effect.map(readThread(client, number), Arr.map(Wire.toComment)),
    comment: (number, body) => post(`/issues/${number}/comments`, body),
    editComment: (id, body) => send("PATCH", `/issues/comments/${id}`, { body }),
    react: ({ kind, id }) =>
      send("POST", `${REACTABLES[kind]}/${id}/reactions`, { content: "eyes" }),
    issueEvents: (number) =>
      Effect.map(
        list(`/issues/${number}/events`, Wire.IssueEvent),
        Arr.flatMap(Wire.toIssueEvents),
      ),
    addLabels: (number, labels) => send("POST", `/issues/${number}/labels`, { labels }),
    deleteComment: (id) =>
      send("DELETE", `/issues/comments/${id}`).pipe(onReason("gone", undefined)),
    closeIssue: (number) =>
      patch(`/issues/${number}`, { state: "closed", state_reason: "completed" }),
    signedUrl: (number, url) => findSignedUrl(client, host, number, url),

    pullRequest: (number) =>
      Effect.map(read(`/pulls/${number}`, Wire.PullRequest), Wire.toPullRequest),
    findPullRequest,
    createPullRequest: ({ branch: head, isDraft: draft, ...rest }) =>
      write("POST", "/pulls", Wire.PullRequest, { head, ...rest, ...(draft && { draft }) }).pipe(
        Effect.map(Wire.toPullRequest),
        // A duplicate has the same status as any other fault in the request.
        Effect.catchIf(
          (error) => error.reason === "refused",
          (error) =>
            Effect.filterOrFail(findPullRequest(head), Predicate.isNotUndefined, () => error),
        ),
      ),
    setPullRequestBody: (number, body) => patch(`/pulls/${number}`, { body }),
    editPullRequest: (number, change) => send("PATCH", `/pulls/${number}`, change),
    convertToDraft: (number) =>
      Effect.flatMap(read(`/pulls/${number}`, Drafted), ({ node_id: id, draft }) =>
        draft ? Effect.void : Effect.asVoid(client.graphql(TO_DRAFT, { id })),
      ),
    requestReviews: (number, names) =>
      send("POST", `/pulls/${number}/requested_reviewers`, {
        reviewers: names.filter((name) => !name.includes("/")),
        team_reviewers: names.flatMap((name) => name.split("/").slice(1)),
      }),
    replyInline: (number, thread, body) =>
      post(`/pulls/${number}/comments/${thread}/replies`, body),
    reviews: (number) =>
      Effect.map(list(`/pulls/${number}/reviews`, Wire.Review), (all) =>
        all
          .filter((review) => review.submitted_at && review.state !== "PENDING")
          // A review gets its id when it is begun, which may be long before it is submitted.
          .toSorted((a, b) => Date.parse(a.submitted_at ?? "") - Date.parse(b.submitted_at ?? ""))
          .map(Wire.toReview),
      ),
    inlineComments: (number) =>
      Effect.map(
        list(`/pulls/${number}/comments`, Wire.InlineComment),
        Arr.map(Wire.toInlineComment),
      ),
    checks: makeChecksReader(client),
    isProtected: (branch) =>
      Effect.map(
        read(`/branches/${encodeURIComponent(branch)}`, Wire.Branch),
        (found) => found.protected,
      ),
    branchRules: (branch) => readBranchRules(client, branch),
    mergeQueue: mergeQueueOf(client),
    merge: (number, head, method) =>
      Effect.asVoid(
        write("PUT", `/pulls/${number}/merge`, Wire.Merged, { sha: head, merge_method: method }),
      ),
  } satisfies Connection
}, Effect.provide(Node.layer))

const ASSET_ID = /[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}/i
const RENDERED = { rendered: true }

const isWithin = (hostname: string, domain: string): boolean =>
  hostname === domain || hostname.endsWith(`.${domain}`)

/** The rendered page names an attachment by an address that has the same id and a signature. */
const findSignedUrl = Effect.fnUntraced(function* (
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

  const issue = yield* client.read(`/issues/${number}`, Wire.Rendered, RENDERED)
  const reviewLists = [`/pulls/${number}/comments`, `/pulls/${number}/reviews`]
  let signed = signedIn([issue])
  for (const path of [`/issues/${number}/comments`, ...(issue.pull_request ? reviewLists : [])])
    signed ??= signedIn(yield* readList(client, listPath(path), Wire.Rendered, RENDERED))
  return signed ?? url
})
