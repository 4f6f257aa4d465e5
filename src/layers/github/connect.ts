import { Array as Arr, Effect, Predicate, Redacted, Schema } from "effect"
import type * as Forge from "../../domain/bot/forge.ts"
import { onReason } from "../../domain/reason.ts"
import { type Connection, GitHubError } from "../../services/GitHub.ts"
import { findAddress, findToken } from "./address.ts"
import { findSignedUrl } from "./attachments.ts"
import { readChanges, readThread } from "./changes.ts"
import { readChecks } from "./checks.ts"
import { type Called, type Client, makeClient } from "./client.ts"
import { listPath, readList } from "./paging.ts"
import { makeTransport, type Request, type Send } from "./transport.ts"
import * as Wire from "./wire.ts"

export const makeCalls = (
  client: Client,
  host: string,
): Omit<Connection, "host" | "login" | "token"> => {
  const findPullRequest = (branch: string): Called<Forge.PullRequest | undefined> =>
    Effect.gen(function* () {
      const owner = client.owner()
      const path = listPath("/pulls", { state: "open", head: `${owner}:${branch}` })
      const pulls = yield* readList(client, path, Wire.PullRequest)
      // The filter names the owner, who may have turned out to be someone else by now.
      if (client.owner() !== owner) return yield* findPullRequest(branch)
      const pull = pulls.find(({ head }) => head.ref === branch)
      return pull && Wire.toPullRequest(pull)
    })

  const get = <A>(path: string, as: Schema.Decoder<A>): Called<A> =>
    Effect.map(client.get(path, as), ({ value }) => value)

  const write = <A>(
    method: Request["method"],
    path: string,
    as: Schema.Decoder<A>,
    data?: object,
  ) => client.write({ method, path, data }, as)

  const patch = (path: string, data: object): Called<void> =>
    Effect.asVoid(write("PATCH", path, Wire.Identified, data))

  return {
    repository: client.repository,
    changes: (cursor) => readChanges(client, cursor),
    canWrite: (login) =>
      login === ""
        ? Effect.succeed(false)
        : get(`/collaborators/${encodeURIComponent(login)}/permission`, Wire.Permission).pipe(
            Effect.map(({ permission }) => ["admin", "write"].includes(permission)),
            onReason("gone", false),
          ),

    issue: (number) => Effect.map(get(`/issues/${number}`, Wire.Issue), Wire.toIssue),
    comments: (number) => Effect.map(readThread(client, number), Arr.map(Wire.toComment)),
    comment: (number, body) =>
      Effect.map(
        write("POST", `/issues/${number}/comments`, Wire.Identified, { body }),
        ({ id }) => id,
      ),
    deleteComment: (id) =>
      write("DELETE", `/issues/comments/${id}`, Schema.Unknown).pipe(
        onReason("gone", undefined),
        Effect.asVoid,
      ),
    closeIssue: (number) =>
      patch(`/issues/${number}`, { state: "closed", state_reason: "completed" }),
    signedUrl: (number, url) => findSignedUrl(client, host, number, url),

    pullRequest: (number) =>
      Effect.map(get(`/pulls/${number}`, Wire.PullRequest), Wire.toPullRequest),
    findPullRequest,
    createPullRequest: ({ branch, base, title, body }) =>
      write("POST", "/pulls", Wire.PullRequest, { head: branch, base, title, body }).pipe(
        Effect.map(Wire.toPullRequest),
        // A duplicate has the same status as any other fault in the request.
        Effect.catchIf(
          (error) => error.reason === "refused",
          (error) =>
            Effect.filterOrFail(findPullRequest(branch), Predicate.isNotUndefined, () => error),
        ),
      ),
    setPullRequestBody: (number, body) => patch(`/pulls/${number}`, { body }),
    reviews: (number) =>
      Effect.map(readList(client, listPath(`/pulls/${number}/reviews`), Wire.Review), (all) =>
        all
          .filter((review) => review.submitted_at && review.state !== "PENDING")
          // A review gets its id when it is begun, which may be long before it is submitted.
          .toSorted((a, b) => Date.parse(a.submitted_at ?? "") - Date.parse(b.submitted_at ?? ""))
          .map(Wire.toReview),
      ),
    inlineComments: (number) =>
      Effect.map(
        readList(client, listPath(`/pulls/${number}/comments`), Wire.InlineComment),
        Arr.map(Wire.toInlineComment),
      ),
    checks: (commit) => readChecks(client, commit),
    merge: (number, head, method) =>
      Effect.asVoid(
        write("PUT", `/pulls/${number}/merge`, Wire.Merged, { sha: head, merge_method: method }),
      ),
  }
}

const FULL_NAME = /^[\w-][\w.-]*\/(?!\.\.?$)[\w.-]+$/

export const connect = Effect.fn("GitHub.connect")(function* (
  fullName: string,
  transports: Map<string, Send>,
) {
  if (!FULL_NAME.test(fullName)) {
    const message = `${JSON.stringify(fullName)} is not a repository name of the form owner/name.`
    return yield* new GitHubError({ reason: "refused", message })
  }
  const address = yield* findAddress
  const { host } = address
  const token = yield* findToken(host)
  const key = `${address.api} ${Redacted.value(token)}`
  const fresh = yield* makeTransport(address, token)
  const send = transports.get(key) ?? fresh
  transports.set(key, send)

  const client = yield* makeClient(address, send, fullName)
  const calls = makeCalls(client, host)
  return { host, login: client.login, token, ...calls } satisfies Connection
})
