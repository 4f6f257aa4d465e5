import type { AlarmView, BotView, GoalView, JobView, TaskView } from "../../../src/rpc.ts"

export const NOW = Date.UTC(2030, 0, 10)
const at = (millis: number) => new Date(NOW + millis).toISOString()

const usage = { turns: 3, tokens: 250_000, cachedTokens: 0, minutes: 65, cost: 0.5 }

export const goal = (changes: Partial<GoalView> = {}): GoalView => ({
  id: "goal",
  sessionID: "ses",
  directory: "/project",
  status: "active",
  reason: null,
  detail: null,
  objective: "Do it",
  checks: [],
  protect: [],
  reviewer: null,
  usage,
  limits: { turns: 12, tokens: 500_000, minutes: 480, cost: null },
  lastReview: null,
  waitingUntil: null,
  createdAt: at(0),
  updatedAt: at(0),
  ...changes,
})

export const alarm = (inMillis: number, changes: Partial<AlarmView> = {}): AlarmView => ({
  id: 1,
  sessionID: "ses",
  directory: "/project",
  dueAt: at(inMillis),
  note: null,
  cron: null,
  until: null,
  held: false,
  ...changes,
})

export const bot = (changes: Partial<BotView> = {}): BotView => ({
  directory: "/project",
  state: "running",
  problem: null,
  lastScanAt: at(-5000),
  ...changes,
})

export const task = (issue: number, phase: string, changes: Partial<TaskView> = {}): TaskView => ({
  directory: "/project",
  machine: "here",
  isHere: true,
  repository: "owner/name",
  issue,
  title: "Fix",
  phase,
  round: 1,
  problem: null,
  question: null,
  branch: `issue-${issue}`,
  pullRequest: null,
  pullRequestUrl: null,
  pullRequestState: null,
  sessionID: `run${issue}`,
  sessions: [`run${issue}`],
  usage,
  updatedAt: at(0),
  ...changes,
})

type Step = JobView["steps"][number]

/** A plan whose steps stand as given. Each that has begun has a session, from `step1` on. */
export const job = (statuses: string[], changes: Partial<JobView> = {}): JobView => {
  const steps = statuses.map((status, index): Step => ({
    title: `Part ${index + 1}`,
    status,
    commit: status === "done" ? `commit${index + 1}` : null,
    isLanded: false,
    sessionID: status === "pending" ? null : `step${index + 1}`,
    question: status === "parked" ? "Which font?" : null,
    value: null,
  }))
  const sessions = steps.flatMap(({ sessionID }) => sessionID ?? [])
  return {
    id: "3f2a9c1e00000000",
    kind: "plan",
    measure: null,
    status: "active",
    reason: null,
    detail: null,
    objective: "Carry out PLAN.md",
    branch: "steward/plan-3f2a",
    worktree: "/data/worktree",
    target: "main",
    directory: "/project",
    startedIn: "ses_1",
    sessionID: sessions.at(-1) ?? null,
    sessions,
    usage,
    steps,
    createdAt: at(0),
    updatedAt: at(0),
    ...changes,
  }
}
