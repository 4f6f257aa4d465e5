import { Effect, Schema } from "effect"
import type * as Forge from "../../domain/bot/forge.ts"
import type { Connection } from "../../services/GitHub.ts"
import { type Client, isUnreadable, listPath, readAll } from "./client.ts"
import { DEQUEUE, ENQUEUE, PROTECTION, QUEUE_ENTRY } from "./graphql.ts"
import { Items, maybe } from "./wire.ts"

const Rule = Schema.Struct({
  type: Schema.String,
  parameters: maybe(
    Schema.Struct({
      required_approving_review_count: maybe(Schema.Int),
      require_code_owner_review: maybe(Schema.Boolean),
      required_review_thread_resolution: maybe(Schema.Boolean),
      required_status_checks: maybe(Schema.Array(Schema.Struct({ context: Schema.String }))),
    }),
  ),
})

const nameOf = (client: Client) => ({ owner: client.owner(), name: client.name() })

/** Rulesets and classic protection together. A plan or a server without one refuses to tell. */
export const readBranchRules = Effect.fnUntraced(function* (client: Client, branch: string) {
  const path = listPath(`/rules/branches/${encodeURIComponent(branch)}`)
  const { items: rules } = yield* readAll(client, path, Items, Rule)
  const found = yield* client
    .graphql(PROTECTION, { ...nameOf(client), branch, ref: `refs/heads/${branch}` })
    .pipe(Effect.catchIf(isUnreadable, () => Effect.undefined))
  const { ref, mergeQueue } = found?.repository ?? {}
  const classic = ref?.branchProtectionRule ?? ref?.refUpdateRule
  const terms = rules.flatMap(({ parameters }) => parameters ?? [])
  const has = (type: string): boolean => rules.some((rule) => rule.type === type)
  const checks = terms.flatMap((it) => it.required_status_checks ?? []).map((it) => it.context)

  return {
    approvals: Math.max(
      classic?.requiredApprovingReviewCount ?? 0,
      ...terms.map((it) => it.required_approving_review_count ?? 0),
    ),
    checks: [...new Set([...checks, ...(classic?.requiredStatusCheckContexts ?? [])])],
    needsCodeOwner:
      classic?.requiresCodeOwnerReviews === true ||
      terms.some((it) => it.require_code_owner_review),
    needsResolvedThreads:
      classic?.requiresConversationResolution === true ||
      terms.some((it) => it.required_review_thread_resolution),
    needsSignatures: classic?.requiresSignatures === true || has("required_signatures"),
    hasMergeQueue: Boolean(mergeQueue) || has("merge_queue"),
  } satisfies Forge.BranchRules
})

/** Joining and leaving look first, so that either can be repeated. */
export const mergeQueueOf = (client: Client): NonNullable<Connection["mergeQueue"]> => {
  const entry = (number: number) =>
    Effect.map(
      client.graphql(QUEUE_ENTRY, { ...nameOf(client), number }),
      ({ repository }) => repository.pullRequest,
    )
  return {
    join: Effect.fnUntraced(function* (number, head) {
      const { id, merged, isInMergeQueue } = yield* entry(number)
      if (!merged && !isInMergeQueue) yield* client.graphql(ENQUEUE, { id, head })
    }),
    leave: Effect.fnUntraced(function* (number) {
      const { id, isInMergeQueue } = yield* entry(number)
      if (isInMergeQueue) yield* client.graphql(DEQUEUE, { id })
    }),
    whyDropped: (number) =>
      Effect.map(entry(number), ({ merged, isInMergeQueue, timelineItems }) =>
        merged || isInMergeQueue ? undefined : (timelineItems.nodes?.[0]?.reason ?? ""),
      ),
  }
}
