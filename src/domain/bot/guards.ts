import type { Operation, Round } from "./Task.ts"

const AGENT_CONFIG = /(^|\/)(\.opencode(\/|$)|opencode\.jsonc?$|\.config\/opencode(\/|$))/i
const AGENT_INSTRUCTIONS = /(^|\/)(\.claude\/|\.agents\/|(AGENTS|CLAUDE)\.md$)/i
const WORKFLOWS = /^\.(github|gitea|forgejo)\/(workflows|actions)\//i

/** Files that would run with the repository's secrets, or steer the next agent. */
export const needsPermissionToPublish = (path: string): boolean =>
  WORKFLOWS.test(path) || AGENT_CONFIG.test(path) || AGENT_INSTRUCTIONS.test(path)

const WRAPPERS = String.raw`(?:(?:\w+=\S*|env|command|exec|sudo|nohup|time|nice|xargs|timeout|eval|(?:ba|z)?sh|-\S+|\d\S*)\s+)*`
const GIT_OPTIONS = String.raw`(?:(?:-[cC]|--git-dir|--work-tree|--namespace)\s+\S+\s+|-\S+\s+)*?`
const PUBLISHES = new RegExp(
  String.raw`^${WRAPPERS}(?:\S*/)?(?:gh|git\s+${GIT_OPTIONS}(?:push|send-pack))(?:\s|$)`,
)
/** Enough to hold any real command's name and options, and to bound the pattern's work. */
const COMMAND_HEAD = 400

const publishes = (command: string): boolean =>
  PUBLISHES.test(
    command
      .replace(/["'\\]/g, "")
      .trim()
      .slice(0, COMMAND_HEAD),
  )

const FILE_ACTIONS: ReadonlySet<string> = new Set(["read", "edit", "glob", "grep"])

export type Ruling = "allow" | "ask" | "forbidden" | "denied"

export interface Policy {
  readonly grants: Round["grants"]
  readonly autoApproveFiles: boolean
  /** Whether a path is one of the worktree's own files, and not git's. */
  readonly isWorkFile: (resource: string) => boolean
}

/** The bot's rules, on top of what the user's own have made of an operation short of denying it. */
export const rule = (operation: Operation, byUser: "allow" | "ask", policy: Policy): Ruling => {
  const { action, resources } = operation
  if (action === "shell" && resources.some(publishes)) return "forbidden"
  const editsConfig = action === "edit" && resources.some((path) => AGENT_CONFIG.test(path))
  if (byUser === "allow" && !editsConfig) return "allow"

  const grants = policy.grants.filter((grant) => grant.action === action)
  const isGranted = (resource: string): boolean =>
    grants.some((grant) => grant.allowed && grant.resources.includes(resource))
  // A request that names nothing is covered only by a decision on one like it.
  const isRepeat = (grant: Operation): boolean =>
    (grant.resources.length > 0 || resources.length === 0) &&
    grant.resources.every((resource) => resources.includes(resource))
  const wasDecided = (allowed: boolean): boolean =>
    grants.some((grant) => grant.allowed === allowed && isRepeat(grant))
  const isEach = (holds: (resource: string) => boolean): boolean =>
    resources.length > 0 && resources.every(holds)
  if (isEach(isGranted) || (resources.length === 0 && wasDecided(true))) return "allow"
  if (wasDecided(false)) return "denied"

  const isForFiles = policy.autoApproveFiles && FILE_ACTIONS.has(action) && !editsConfig
  return isForFiles && isEach(policy.isWorkFile) ? "allow" : "ask"
}
