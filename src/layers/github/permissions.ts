import { Effect, Schema } from "effect"
import type * as Forge from "../../domain/bot/forge.ts"
import type { Called, Client } from "./client.ts"

// GitHub tells few tokens what they may do, and a repository's `permissions` are the account's.

const FORBIDDEN = new Set([403, 404, 410])

/** GitHub looks at the permission before it looks at the request. */
const isAllowed = (call: Called<unknown>): Called<boolean> =>
  Effect.matchEffect(call, {
    onSuccess: () => Effect.succeed(true),
    onFailure: (error) =>
      error.status === undefined || error.reason === "passing" || error.reason === "no-token"
        ? Effect.fail(error)
        : Effect.succeed(!FORBIDDEN.has(error.status)),
  })

/** No request for a workflow file is safely invalid, so this makes a tree that is in no commit. */
const WORKFLOW_TREE = {
  tree: [{ path: ".github/workflows/trial.yml", mode: "100644", type: "blob", content: "\n" }],
}

/** Tries each thing that the bot does. A write is tried with an empty request, which makes nothing. */
export const findMissingPermissions = Effect.fnUntraced(function* (client: Client) {
  const commit = `/commits/${encodeURIComponent((yield* client.repository).defaultBranch)}`
  const mayRead = (path: string) => isAllowed(client.read(`${path}?per_page=1`, Schema.Unknown))
  const mayPost = (path: string, data: object = {}) =>
    isAllowed(client.write("POST", path, Schema.Unknown, data))
  const { mayPushWorkflows } = client.identity

  const trials: ReadonlyArray<readonly [Forge.Permission, Called<boolean>]> = [
    ["Contents", mayPost("/git/refs")],
    ["Issues", mayPost("/issues")],
    ["Pull requests", mayPost("/pulls")],
    [
      "Workflows",
      mayPushWorkflows === undefined
        ? mayPost("/git/trees", WORKFLOW_TREE)
        : Effect.succeed(mayPushWorkflows),
    ],
    ["Checks", mayRead(`${commit}/check-runs`)],
    ["Commit statuses", mayRead(`${commit}/status`)],
    ["Actions", mayRead("/actions/runs")],
  ]
  const refused = yield* Effect.filter(trials, ([, trial]) => Effect.map(trial, (may) => !may))
  return refused.map(([permission]) => permission)
})
