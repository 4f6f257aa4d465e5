import { Array as Arr } from "effect"
import { explain, stateOf } from "../../domain/goal/describe.ts"
import { progressOf } from "../../domain/localJob/describe.ts"
import { shortID } from "../../domain/localJob/LocalJob.ts"
import {
  canRetry,
  goalNeedsPerson,
  isDropped,
  jobNeedsPerson,
  taskNeedsPerson,
} from "../../domain/standing.ts"
import type { AlarmView, BotView, GoalView, JobView, Overview, TaskView } from "../../rpc.ts"
import { jobNotes } from "../progress.ts"

export const SECTIONS = [
  "Needs you",
  "Finished",
  "Under way",
  "Queued",
  "Alarms",
  "Bot",
  "Machines",
] as const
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
  if (isDropped(goal) || goal.status === "queued") return []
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

/** Each session's queue, in the order in which it starts. */
const queuedRows = (goals: Overview["goals"]): ReadonlyArray<Row> => {
  const queued = goals.filter(({ status }) => status === "queued")
  return Object.values(Arr.groupBy(queued, ({ sessionID }) => sessionID)).flatMap((queue) =>
    queue.map((goal, place): Row => {
      const ahead =
        queue[place - 1] ??
        goals.findLast((it) => it.sessionID === goal.sessionID && it.queue?.length)
      return {
        section: "Queued",
        directory: goal.directory,
        id: shortID(goal),
        headline: `queued: ${goal.objective}`,
        notes: [ahead !== undefined && `after ${shortID(ahead)}`],
      }
    }),
  )
}

const jobRows = (job: JobView): ReadonlyArray<Row> => {
  if (job.status === "discarded") return []
  const isDone = job.status === "complete" || job.status === "landed"
  return [
    {
      section: jobNeedsPerson(job) ? "Needs you" : isDone ? "Finished" : "Under way",
      directory: job.directory,
      id: shortID(job),
      headline: `job ${stateOf(job)}: ${job.objective}`,
      cost: job.usage.cost,
      // What to do comes last, and must outlast the cut of a long note.
      notes: [progressOf(job), ...jobNotes(job).flatMap(endsOf)],
    },
  ]
}

const endsOf = (note: string): ReadonlyArray<string> => {
  const lines = note.split("\n")
  return lines.length === 1 ? lines : [lines.slice(0, -1).join(" "), ...lines.slice(-1)]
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

/** Goals, jobs and tasks come newest first, and alarms soonest first. */
export const rowsOf = (
  { goals, jobs = [], tasks, alarms, bots }: Overview,
  now: number,
): Array<Row> => [
  ...[...goals, ...jobs, ...tasks]
    .toSorted((a, b) => b.updatedAt.localeCompare(a.updatedAt))
    .flatMap((work) => {
      if ("issue" in work) return taskRow(work, bots)
      return "steps" in work ? jobRows(work) : goalRows(work, now)
    }),
  ...queuedRows(goals),
  ...alarms.map((alarm) => alarmRow(alarm, now)),
  ...bots.flatMap((bot) => botRows(bot, tasks, now)),
  ...bots.flatMap(machineRows),
]
