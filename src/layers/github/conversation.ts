import { Array as Arr, Effect, Schema } from "effect"
import type { Reactable } from "../../domain/bot/forge.ts"
import type { Connection } from "../../services/GitHub.ts"
import { type Called, type Client, listPath, readList } from "./client.ts"
import { TO_DRAFT } from "./graphql.ts"
import type { Method } from "./transport.ts"
import * as Wire from "./wire.ts"

const REACTABLES: Readonly<Record<Reactable["kind"], string>> = {
  issue: "/issues",
  comment: "/issues/comments",
  inline: "/pulls/comments",
}

const Drafted = Schema.Struct({ node_id: Schema.String, draft: Wire.maybe(Schema.Boolean) })

/** What a colleague does on GitHub besides commenting: edits, reactions, replies and labels. */
export const conversationOn = (client: Client) => {
  const write = (method: Method, path: string, data: object): Called<void> =>
    Effect.asVoid(client.write(method, path, Schema.Unknown, data))
  return {
    editComment: (id, body) => write("PATCH", `/issues/comments/${id}`, { body }),
    react: ({ kind, id }) =>
      write("POST", `${REACTABLES[kind]}/${id}/reactions`, { content: "eyes" }),
    issueEvents: (number) =>
      Effect.map(
        readList(client, listPath(`/issues/${number}/events`), Wire.IssueEvent),
        Arr.flatMap(Wire.toIssueEvents),
      ),
    addLabels: (number, labels) => write("POST", `/issues/${number}/labels`, { labels }),
    editPullRequest: (number, change) => write("PATCH", `/pulls/${number}`, change),
    convertToDraft: (number) =>
      Effect.flatMap(client.read(`/pulls/${number}`, Drafted), ({ node_id: id, draft }) =>
        draft ? Effect.void : Effect.asVoid(client.graphql(TO_DRAFT, { id })),
      ),
    requestReviews: (number, names) =>
      write("POST", `/pulls/${number}/requested_reviewers`, {
        reviewers: names.filter((name) => !name.includes("/")),
        team_reviewers: names.flatMap((name) => name.split("/").slice(1)),
      }),
    isProtected: (branch) =>
      Effect.map(
        client.read(`/branches/${encodeURIComponent(branch)}`, Wire.Branch),
        (found) => found.protected,
      ),
    replyInline: (number, thread, body) =>
      Effect.map(
        client.write("POST", `/pulls/${number}/comments/${thread}/replies`, Wire.Identified, {
          body,
        }),
        ({ id }) => id,
      ),
  } satisfies Partial<Connection>
}
