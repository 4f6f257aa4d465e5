import { canWrite, type Pull } from "./records.ts"
import type { HostedRepository } from "./repository.ts"

export interface Protection {
  /** A ruleset unless this is set. Only GraphQL shows classic protection to a non-admin. */
  isClassic?: boolean
  approvals?: number
  checks?: string[]
  upToDate?: boolean
  codeOwners?: boolean
  signatures?: boolean
  mergeQueue?: boolean
}

const PASSED = ["success", "neutral", "skipped"]

function approvalsOf(repo: HostedRepository, pull: Pull): number {
  const decisive = repo.reviews(pull.number).filter(({ state }) => state !== "COMMENTED")
  return [...new Map(decisive.map(({ author, state }) => [author, state]))].filter(
    ([author, state]) => state === "APPROVED" && canWrite(repo.permissionOf(author ?? "")),
  ).length
}

/** Whether a signature is there. Whose it is, a test finds out with `git verify-commit`. */
const isAllSigned = ({ bare }: HostedRepository, { base, head }: Pull): boolean =>
  bare
    .git("rev-list", `${base}..${head}`)
    .trim()
    .split("\n")
    .every((commit) => /^gpgsig/m.test(bare.git("cat-file", "commit", commit)))

/** `mergeable_state` of a pull request that has no conflict. */
export function mergeStateOf(repo: HostedRepository, pull: Pull) {
  const rules = repo.protections.get(pull.base) ?? {}
  const results = new Map<string, string>([
    ...repo.checkRuns(pull.head).map(({ name, result }) => [name, result] as const),
    ...repo.statuses(pull.head).map(({ context, state }) => [context, state] as const),
  ])
  const hasPassed = (name: string) => PASSED.includes(results.get(name) ?? "")
  if (rules.upToDate && repo.bare.messagesBetween(pull.head, pull.base).length > 0) return "behind"
  const isBlocked =
    approvalsOf(repo, pull) < (rules.approvals ?? 0) ||
    !(rules.checks ?? []).every(hasPassed) ||
    (rules.signatures && !isAllSigned(repo, pull))
  if (isBlocked) return "blocked"
  return [...results.keys()].every(hasPassed) ? "clean" : "unstable"
}

export const meetsRules = (repo: HostedRepository, pull: Pull): boolean =>
  ["clean", "unstable"].includes(mergeStateOf(repo, pull))

/** As `GET /rules/branches/{branch}` lists them. */
export function rulesetOf(repo: HostedRepository, branch: string) {
  const rules = repo.protections.get(branch)
  if (rules === undefined || rules.isClassic) return []
  return [
    {
      type: "pull_request",
      parameters: {
        required_approving_review_count: rules.approvals ?? 0,
        require_code_owner_review: rules.codeOwners ?? false,
        dismiss_stale_reviews_on_push: false,
        require_last_push_approval: false,
        required_review_thread_resolution: false,
      },
    },
    {
      type: "required_status_checks",
      parameters: {
        required_status_checks: (rules.checks ?? []).map((context) => ({ context })),
        strict_required_status_checks_policy: rules.upToDate ?? false,
      },
    },
    ...(rules.signatures ? [{ type: "required_signatures" }] : []),
    ...(rules.mergeQueue ? [{ type: "merge_queue" }] : []),
  ].map((rule) => ({ ...rule, ruleset_id: 1, ruleset_source_type: "Repository" }))
}
