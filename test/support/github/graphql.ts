import { meetsRules } from "./protection.ts"
import { found, Refusal } from "./records.ts"
import type { GitHubStandIn } from "./server.ts"
import type { LoggedRequest, Reply } from "./traffic.ts"

export const GRAPHQL_PATH = "/api/graphql"

type Variables = Record<"owner" | "name" | "branch" | "id" | "head", string> & { number: number }
type Resolver = (github: GitHubStandIn, variables: Variables, login: string) => unknown

const repositoryOf = (github: GitHubStandIn, { owner, name }: Variables) =>
  found(github.findRepository(`${owner}/${name}`))

function pullOf(github: GitHubStandIn, { id }: Variables) {
  const all = github.repositories.flatMap((repo) => repo.pulls().map((pull) => ({ repo, pull })))
  return found(all.find(({ pull }) => `N_${pull.id}` === id))
}

/** By the operation's name. The queries themselves are checked against GitHub's schema. */
const OPERATIONS: Record<string, Resolver> = {
  Viewer: (_github, _variables, login) => ({ viewer: { login } }),
  Protection: (github, variables, login) => {
    const repo = repositoryOf(github, variables)
    const rules = repo.protections.get(variables.branch)
    const rule = rules?.isClassic && {
      requiredApprovingReviewCount: rules.approvals ?? null,
      requiredStatusCheckContexts: rules.checks ?? [],
      requiresCodeOwnerReviews: rules.codeOwners ?? false,
      requiresConversationResolution: false,
      requiresSignatures: rules.signatures ?? false,
    }
    const isAdmin = repo.permissionOf(login) === "admin"
    const ref = {
      branchProtectionRule: (isAdmin && rule) || null,
      refUpdateRule: (!isAdmin && rule) || null,
    }
    return {
      repository: {
        mergeQueue: rules?.mergeQueue ? { id: "MQ_1" } : null,
        ref: repo.branches().includes(variables.branch) ? ref : null,
      },
    }
  },
  QueueEntry: (github, variables) => {
    const pull = repositoryOf(github, variables).pull(variables.number)
    const removal = { __typename: "RemovedFromMergeQueueEvent", reason: pull.droppedBecause }
    const pullRequest = {
      id: `N_${pull.id}`,
      merged: pull.merged !== undefined,
      isInMergeQueue: pull.state === "open" && pull.isQueued === true,
      timelineItems: { nodes: removal.reason === undefined ? [] : [removal] },
    }
    return { repository: { pullRequest } }
  },
  Enqueue: (github, variables) => {
    const { repo, pull } = pullOf(github, variables)
    if (pull.head !== variables.head || pull.isQueued || !meetsRules(repo, pull))
      throw new Refusal(422, "Pull request cannot be added to the merge queue")
    pull.isQueued = true
    return { enqueuePullRequest: { clientMutationId: null } }
  },
  ToDraft: (github, variables) => {
    pullOf(github, variables).pull.isDraft = true
    return { convertPullRequestToDraft: { clientMutationId: null } }
  },
  Dequeue: (github, variables) => {
    const { repo, pull } = pullOf(github, variables)
    repo.dropFromQueue(pull.number, "manual")
    return { dequeuePullRequest: { clientMutationId: null } }
  },
}

export const operationOf = ({ body }: Pick<LoggedRequest, "body">): string =>
  /^\w+ (\w+)/.exec(String(body["query"]))?.[1] ?? ""

export function answerGraphQL(github: GitHubStandIn, request: LoggedRequest, login: string): Reply {
  try {
    const resolve = found(OPERATIONS[operationOf(request)])
    return {
      status: 200,
      json: { data: resolve(github, request.body["variables"] as Variables, login) },
    }
  } catch (error) {
    if (!(error instanceof Refusal)) throw error
    const type = error.status === 404 ? "NOT_FOUND" : "UNPROCESSABLE"
    return { status: 200, json: { data: null, errors: [{ type, message: error.message }] } }
  }
}
