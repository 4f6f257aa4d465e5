import { explain, stateOf } from "../../domain/goal/describe.ts"
import { canRetry, goalNeedsPerson, isDropped, taskNeedsPerson } from "../../domain/standing.ts"
import type { AlarmView, BotView, GoalView, Overview, TaskView } from "../../rpc.ts"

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
  if (isDropped(goal)) return []
  if (goal.status === "complete") {
    return [{ ...row, section: "Finished", notes: [] }]
  }
  if (goalNeedsPerson(goal)) {
    const notes = [explain(goal), `opencode -s ${goal.sessionID}`]
    return [{ ...row, section: "Needs you", notes }]
  }
  const wait = goal.waitingUntil === null ? "" : `, goes on ${relative(goal.waitingUntil, now)}`
  const notes = [usage.turns > 0 && `turn ${usage.turns} of ${limits.turns}${wait}`]
  return [{ ...row, section: "Under way", notes }]
}

const whereabouts = ({ isHere, machine, phase }: TaskView, bots: Overview["bots"]) => {
  if (isHere) return null
  if (machine === null) return phase !== "closed" && "waits for a machine"
  const holder = bots.flatMap((bot) => bot.machines).find(({ id }) => id === machine)
  return `on ${holder?.name ?? "another machine"}`
}

const taskRow = (task: TaskView, bots: Overview["bots"]): Row => {
  const { directory, issue, phase, problem, pullRequestUrl } = task
  const isResting = phase === "idle" || phase === "closed"
  const row = (state: string, ...notes: Row["notes"]): Row => ({
    section: taskNeedsPerson(task) ? "Needs you" : isResting ? "Finished" : "Under way",
    directory,
    id: `#${issue}`,
    headline: `${state}: ${task.title}`,
    ...(task.isHere && { cost: task.usage.cost }),
    notes: [whereabouts(task, bots), ...notes],
  })
  if (phase === "asking") return row("asks", task.question, "Answer on the issue.")
  if (!isResting) return row(phase, problem, canRetry(task) && `opencode-steward retry ${issue}`)
  const state = task.pullRequestState === null ? phase : `pull request ${task.pullRequestState}`
  return taskNeedsPerson(task)
    ? row(state, problem, pullRequestUrl)
    : row(state, task.pullRequestState === "open" && pullRequestUrl)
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
    .flatMap((work) => ("issue" in work ? taskRow(work, bots) : goalRows(work, now))),
  ...alarms.map((alarm) => alarmRow(alarm, now)),
  ...bots.flatMap((bot) => botRows(bot, tasks, now)),
  ...bots.flatMap(machineRows),
]
