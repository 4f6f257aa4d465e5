import { explain, stateOf } from "../../domain/goal/describe.ts"
import type { AlarmView, BotView, GoalView, Overview, TaskView } from "../../rpc.ts"
import { needsPerson } from "../outcome.ts"

export const SECTIONS = ["Needs you", "Finished", "Under way", "Alarms", "Bot", "Machines"] as const
export type Section = (typeof SECTIONS)[number]

/** One thing in `status`. Its texts are raw, and may be of any length. */
export interface Row {
  readonly section: Section
  readonly directory: string
  readonly id: string
  readonly headline: string
  readonly cost?: number
  readonly notes: ReadonlyArray<string | null | false>
}

const UNITS = [
  ["day", 86_400],
  ["hour", 3600],
  ["minute", 60],
] as const

const inWords = (seconds: number): string => {
  const [unit, size] = UNITS.find(([, it]) => Math.abs(seconds) >= 2 * it) ?? ["second", 1]
  return new Intl.RelativeTimeFormat("en").format(Math.round(seconds / size), unit)
}

const relative = (time: string, now: number): string => inWords((Date.parse(time) - now) / 1000)

const goalRows = (goal: GoalView, now: number): ReadonlyArray<Row> => {
  const { directory, usage, limits } = goal
  const headline = `${stateOf(goal)}: ${goal.objective}`
  const row = { directory, id: goal.id.slice(0, 8), headline, cost: usage.cost }
  if (goal.status === "cleared" || goal.status === "superseded") return []
  if (goal.status === "complete") {
    return [{ ...row, section: "Finished", notes: [] }]
  }
  if (needsPerson(goal)) {
    const notes = [explain(goal), `opencode -s ${goal.sessionID}`]
    return [{ ...row, section: "Needs you", notes }]
  }
  const wait = goal.waitingUntil === null ? "" : `, goes on ${relative(goal.waitingUntil, now)}`
  const notes = [usage.turns > 0 && `turn ${usage.turns} of ${limits.turns}${wait}`]
  return [{ ...row, section: "Under way", notes }]
}

const taskRow = (task: TaskView): Row => {
  const { directory, issue, phase, problem, pullRequestUrl } = task
  const row = (section: Section, state: string, ...notes: Row["notes"]): Row => ({
    section,
    directory,
    id: `#${issue}`,
    headline: `${state}: ${task.title}`,
    cost: task.usage.cost,
    notes,
  })
  if (phase === "asking") return row("Needs you", "asks", task.question, "Answer on the issue.")
  if (phase === "blocked")
    return row("Needs you", phase, problem, `opencode-steward retry ${issue}`)
  if (phase !== "idle" && phase !== "closed") return row("Under way", phase, problem)
  const state = task.pullRequestState === null ? phase : `pull request ${task.pullRequestState}`
  return problem === null || phase === "closed"
    ? row("Finished", state, task.pullRequestState === "open" && pullRequestUrl)
    : row("Needs you", state, problem, pullRequestUrl)
}

const alarmRow = (alarm: AlarmView, now: number): Row => {
  const when = alarm.held ? "held" : relative(alarm.dueAt, now)
  const how = alarm.until === null ? alarm.cron : `or once ${alarm.until} succeeds`
  return {
    section: "Alarms",
    directory: alarm.directory,
    id: String(alarm.id),
    headline: `${when}${how === null ? "" : ` (${how})`}${alarm.note ? `: ${alarm.note}` : ""}`,
    notes: [],
  }
}

const botRows = (bot: BotView, tasks: Overview["tasks"], now: number): ReadonlyArray<Row> => {
  const { directory, state, problem, lastScanAt } = bot
  const headline = lastScanAt === null ? state : `${state}, scanned ${relative(lastScanAt, now)}`
  const row = { directory, id: "bot", headline }
  if (problem !== null) return [{ ...row, section: "Needs you", notes: [problem] }]
  const isMissed = state !== "off" || tasks.some((task) => task.directory === directory)
  return isMissed ? [{ ...row, section: "Bot", notes: [] }] : []
}

const machineRows = ({ directory, machines }: BotView): ReadonlyArray<Row> =>
  machines.map(({ id, name, isThis, state, silentSeconds, issues, problem }) => {
    const silence = state === "silent" ? `, last heard ${inWords(-silentSeconds)}` : ""
    return {
      section: "Machines",
      directory,
      id: id.slice(0, 8),
      headline: `${name}${isThis ? " (this one)" : ""}: ${state}${silence}`,
      notes: [
        issues.length > 0 && `holds ${issues.map((issue) => `#${issue}`).join(", ")}`,
        !isThis && problem,
      ],
    }
  })

/** Goals and tasks come newest first, and alarms soonest first. */
export const rowsOf = ({ goals, tasks, alarms, bots }: Overview, now: number): Array<Row> => [
  ...[...goals, ...tasks]
    .toSorted((a, b) => b.updatedAt.localeCompare(a.updatedAt))
    .flatMap((work) => ("issue" in work ? taskRow(work) : goalRows(work, now))),
  ...alarms.map((alarm) => alarmRow(alarm, now)),
  ...bots.flatMap((bot) => botRows(bot, tasks, now)),
  ...bots.flatMap(machineRows),
]
