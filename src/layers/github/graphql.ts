import { Effect, Option, Schema } from "effect"
import { preview } from "../../domain/text.ts"
import { GitHubError } from "../../services/GitHub.ts"
import { type Address, decodeReply, GRAPHQL, type Send } from "./transport.ts"
import { maybe } from "./wire.ts"

// What REST does not tell: an installation's name, classic branch protection and the merge queue.

export interface Operation<A> {
  readonly query: string
  readonly data: Schema.Decoder<A>
}

const operation = <A>(query: string, data: Schema.Decoder<A>): Operation<A> => ({ query, data })

const Answer = Schema.Struct({
  data: Schema.optional(Schema.Unknown),
  errors: Schema.optional(
    Schema.Array(Schema.Struct({ type: maybe(Schema.String), message: Schema.String })),
  ),
})

/** Errors come with status 200, also beside data. They count only if the data is not usable. */
export const askGraphQL = Effect.fnUntraced(function* <A>(
  address: Address,
  send: Send,
  { query, data }: Operation<A>,
  variables: object,
) {
  const reply = yield* send({ method: "POST", path: GRAPHQL, data: { query, variables } })
  const answer = yield* decodeReply(address, GRAPHQL, Answer, reply.data)
  const [error] = answer.errors ?? []
  if (error === undefined || Option.isSome(Schema.decodeUnknownOption(data)(answer.data)))
    return yield* decodeReply(address, GRAPHQL, data, answer.data)
  // A query that the server does not understand has no `data` at all, and one that timed out no type.
  const isLasting =
    error.type === undefined ? answer.data === undefined : !PASSING.has(error.type ?? "")
  return yield* new GitHubError({
    reason: isLasting ? "refused" : "passing",
    message: preview(error.message, 600),
  })
})

const PASSING = new Set(["RATE_LIMITED", "INTERNAL", "SERVICE_UNAVAILABLE"])

export const VIEWER = operation(
  "query Viewer { viewer { login } }",
  Schema.Struct({ viewer: Schema.Struct({ login: Schema.String }) }),
)

const RULE_FIELDS = `requiredApprovingReviewCount requiredStatusCheckContexts
  requiresCodeOwnerReviews requiresConversationResolution`

const Rule = Schema.Struct({
  requiredApprovingReviewCount: maybe(Schema.Int),
  requiredStatusCheckContexts: maybe(Schema.Array(Schema.String)),
  requiresCodeOwnerReviews: Schema.Boolean,
  requiresConversationResolution: Schema.Boolean,
  requiresSignatures: Schema.Boolean,
})

/** An admin is shown `branchProtectionRule`, and everyone else `refUpdateRule`. */
export const PROTECTION = operation(
  `query Protection($owner: String!, $name: String!, $branch: String!, $ref: String!) {
    repository(owner: $owner, name: $name) {
      mergeQueue(branch: $branch) { id }
      ref(qualifiedName: $ref) {
        branchProtectionRule { ${RULE_FIELDS} requiresSignatures: requiresCommitSignatures }
        refUpdateRule { ${RULE_FIELDS} requiresSignatures }
      }
    }
  }`,
  Schema.Struct({
    repository: Schema.Struct({
      mergeQueue: maybe(Schema.Struct({ id: Schema.String })),
      ref: maybe(Schema.Struct({ branchProtectionRule: maybe(Rule), refUpdateRule: maybe(Rule) })),
    }),
  }),
)

export const QUEUE_ENTRY = operation(
  `query QueueEntry($owner: String!, $name: String!, $number: Int!) {
    repository(owner: $owner, name: $name) {
      pullRequest(number: $number) {
        id
        merged
        isInMergeQueue
        timelineItems(last: 1, itemTypes: [REMOVED_FROM_MERGE_QUEUE_EVENT]) {
          nodes { __typename ... on RemovedFromMergeQueueEvent { reason } }
        }
      }
    }
  }`,
  Schema.Struct({
    repository: Schema.Struct({
      pullRequest: Schema.Struct({
        id: Schema.String,
        merged: Schema.Boolean,
        isInMergeQueue: Schema.Boolean,
        timelineItems: Schema.Struct({
          nodes: maybe(Schema.Array(maybe(Schema.Struct({ reason: maybe(Schema.String) })))),
        }),
      }),
    }),
  }),
)

const Done = Schema.Struct({ clientMutationId: maybe(Schema.String) })

export const ENQUEUE = operation(
  `mutation Enqueue($id: ID!, $head: GitObjectID!) {
    enqueuePullRequest(input: { pullRequestId: $id, expectedHeadOid: $head }) { clientMutationId }
  }`,
  Schema.Struct({ enqueuePullRequest: Done }),
)

export const DEQUEUE = operation(
  "mutation Dequeue($id: ID!) { dequeuePullRequest(input: { id: $id }) { clientMutationId } }",
  Schema.Struct({ dequeuePullRequest: Done }),
)

export const TO_DRAFT = operation(
  `mutation ToDraft($id: ID!) {
    convertPullRequestToDraft(input: { pullRequestId: $id }) { clientMutationId }
  }`,
  Schema.Struct({ convertPullRequestToDraft: Done }),
)
