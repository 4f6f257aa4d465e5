import { Effect, Predicate, Schema } from "effect"
import type * as Forge from "../../domain/bot/forge.ts"
import type { Connection } from "../../services/GitHub.ts"
import { findSignedUrl } from "./attachments.ts"
import { readChanges, readThread } from "./changes.ts"
import { readChecks } from "./checks.ts"
import type { Called, Client } from "./client.ts"
import type { ReadBody } from "./markdown.ts"
import { listPath, readList } from "./paging.ts"
import * as Wire from "./wire.ts"

export const makeCalls = (
  client: Client,
  host: string,
  read: ReadBody,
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

  const patch = (path: string, data: object): Called<void> =>
    Effect.asVoid(client.write({ method: "PATCH", path, data }, Wire.Identified))

  return {
    repository: client.repository,
    changes: (cursor) => readChanges(client, read, cursor),
    canWrite: (login) =>
      login === ""
        ? Effect.succeed(false)
        : client
            .get(`/collaborators/${encodeURIComponent(login)}/permission`, Wire.Permission)
            .pipe(
              Effect.map(({ value }) => ["admin", "write"].includes(value.permission)),
              Effect.catchIf(
                (error) => error.reason === "gone",
                () => Effect.succeed(false),
              ),
            ),

    issue: (number) =>
      Effect.map(client.get(`/issues/${number}`, Wire.Issue), ({ value }) =>
        Wire.toIssue(value, read),
      ),
    comments: (number) =>
      Effect.map(readThread(client, number), (all) => all.map((one) => Wire.toComment(one, read))),
    comment: (number, body) =>
      client
        .write(
          { method: "POST", path: `/issues/${number}/comments`, data: { body } },
          Wire.Identified,
        )
        .pipe(Effect.map(({ id }) => id)),
    deleteComment: (id) =>
      client.write({ method: "DELETE", path: `/issues/comments/${id}` }, Schema.Unknown).pipe(
        Effect.catchIf(
          (error) => error.reason === "gone",
          () => Effect.void,
        ),
        Effect.asVoid,
      ),
    closeIssue: (number) =>
      patch(`/issues/${number}`, { state: "closed", state_reason: "completed" }),
    signedUrl: (number, url) => findSignedUrl(client, host, number, url),

    pullRequest: (number) =>
      Effect.map(client.get(`/pulls/${number}`, Wire.PullRequest), ({ value }) =>
        Wire.toPullRequest(value),
      ),
    findPullRequest,
    createPullRequest: ({ branch, base, title, body }) =>
      client
        .write(
          { method: "POST", path: "/pulls", data: { head: branch, base, title, body } },
          Wire.PullRequest,
        )
        .pipe(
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
          .map((review) => Wire.toReview(review, read)),
      ),
    inlineComments: (number) =>
      Effect.map(
        readList(client, listPath(`/pulls/${number}/comments`), Wire.InlineComment),
        (all) => all.map((one) => Wire.toInlineComment(one, read)),
      ),
    checks: (commit) => readChecks(client, commit),
    merge: (number, head, method) =>
      Effect.asVoid(
        client.write(
          {
            method: "PUT",
            path: `/pulls/${number}/merge`,
            data: { sha: head, merge_method: method },
          },
          Wire.Merged,
        ),
      ),
  }
}
