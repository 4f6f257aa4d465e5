import { Array as Arr } from "effect"
import { explain, failingChecks, resumeGrantsLine, stateOf } from "../../domain/goal/describe.ts"
import { progressOf } from "../../domain/localJob/describe.ts"
import { shortID } from "../../domain/localJob/LocalJob.ts"
import {
  canRetry,
  goalNeedsPerson,
  hasStopped,
  isDropped,
  jobNeedsPerson,
  taskNeedsPerson,
  UNATTENDED,
} from "../../domain/standing.ts"
import type {
  AlarmView,
  BotView,
  GoalView,
  JobView,
  Overview,
  QuestionView,
  TaskView,
} from "../../rpc.ts"
import { howToAnswer, jobNotes, workersWords } from "../progress.ts"

export const SECTIONS = [
  "Needs you",
  "Finished",
  "Under way",
  "Queued",
  "Cleared",
  "Alarms",
  "Bot",
  "Machines",
] as const
export type Section = (typeof SECTIONS)[number]

export type Status = Overview & { readonly questions?: ReadonlyArray<QuestionView> }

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

type Questions = ReadonlyArray<QuestionView>

/** A task's view has no id, and its question's title starts with the issue's number. */
const isAbout = (question: QuestionView, work: GoalView | JobView | TaskView): boolean =>
  "issue" in work
    ? question.directory === work.directory && question.title.startsWith(`#${work.issue} `)
    : question.about === work.id

const lastActivity = ({ lastActiveAt, updatedAt }: GoalView | JobView, now: number): string =>
  `last active ${relative(lastActiveAt ?? updatedAt, now)}`

const goalRows = (goal: GoalView, asked: Questions, now: number): ReadonlyArray<Row> => {
  const { directory, usage, limits } = goal
  const row = (section: Section, ...notes: Row["notes"]): ReadonlyArray<Row> => {
    const headline = `${goal.isUnattended ? "not running" : stateOf(goal)}: ${goal.objective}`
    return [{ section, directory, id: shortID(goal), headline, cost: usage.cost, notes }]
  }
  const activity = lastActivity(goal, now)
  if (goal.status === "queued") return []
  if (isDropped(goal)) return row("Cleared", activity)
  if (goal.status === "complete") return row("Finished", activity)
  if (goal.isUnattended) return row("Needs you", UNATTENDED, activity)
  if (goalNeedsPerson(goal)) {
    return row(
      "Needs you",
      ...workersWords(asked),
      explain(goal, ""),
      failingChecks(goal.lastReview?.checks ?? []),
      hasStopped(goal) && `/goal resume continues it. ${resumeGrantsLine(goal)}`,
      activity,
      ...asked.flatMap(howToAnswer),
      `opencode -s ${goal.sessionID}`,
    )
  }
  const wait = goal.waitingUntil === null ? "" : `, goes on ${relative(goal.waitingUntil, now)}`
  return row("Under way", `turn ${usage.turns} of ${limits.turns}${wait}, ${activity}`)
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

const sectionOfJob = (job: JobView): Section => {
  if (job.status === "discarded") return "Cleared"
  if (jobNeedsPerson(job) || job.isUnattended) return "Needs you"
  return job.status === "complete" || job.status === "landed" ? "Finished" : "Under way"
}

const jobRows = (job: JobView, asked: Questions, now: number): ReadonlyArray<Row> => [
  {
    section: sectionOfJob(job),
    directory: job.directory,
    id: shortID(job),
    headline: `job ${job.isUnattended ? "not running" : stateOf(job)}: ${job.objective}`,
    cost: job.usage.cost,
    notes: [
      [progressOf(job), lastActivity(job, now)].filter(Boolean).join(", "),
      hasStopped(job) && failingChecks(job.lastReview?.checks ?? []),
      ...workersWords(asked),
      // What to do comes last, and must outlast the cut of a long note.
      ...(job.isUnattended ? [UNATTENDED] : jobNotes(job).flatMap(endsOf)),
      ...asked.flatMap(howToAnswer),
    ],
  },
]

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

const taskRow = (task: TaskView, bots: Overview["bots"], asked: Questions): Row => {
  const { directory, issue, phase, problem, pullRequestUrl } = task
  const isResting = phase === "idle" || phase === "closed"
  const isUnattended =
    task.isHere && bots.some((bot) => bot.directory === directory && bot.state === "off")
  const row = (state: string, ...notes: Row["notes"]): Row => ({
    section: taskNeedsPerson(task) ? "Needs you" : isResting ? "Finished" : "Under way",
    directory,
    id: `#${issue}`,
    headline: `${state}: ${task.title}`,
    ...(task.isHere && { cost: task.usage.cost }),
    notes: [whereabouts(task, bots), ...notes, ...asked.flatMap(howToAnswer)],
  })
  if (phase === "asking") return row("asks", task.question, "Answer on the issue.")
  if (isUnattended && !isResting && !taskNeedsPerson(task)) {
    return {
      ...row("not running", "Its bot is off. opencode-steward up loads its project."),
      section: "Needs you",
    }
  }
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
  { goals, jobs = [], tasks, alarms, bots, questions = [] }: Status,
  now: number,
): Array<Row> => [
  ...[...goals, ...jobs, ...tasks]
    .toSorted((a, b) => b.updatedAt.localeCompare(a.updatedAt))
    .flatMap((work) => {
      const asked = questions.filter((question) => isAbout(question, work))
      if ("issue" in work) return taskRow(work, bots, asked)
      return "steps" in work ? jobRows(work, asked, now) : goalRows(work, asked, now)
    }),
  ...queuedRows(goals),
  ...alarms.map((alarm) => alarmRow(alarm, now)),
  ...bots.flatMap((bot) => botRows(bot, tasks, now)),
  ...bots.flatMap(machineRows),
]
