import { stateOf } from "../domain/goal/describe.ts"
import { isDropped, taskNeedsPerson } from "../domain/standing.ts"
import { preview } from "../domain/text.ts"
import type { AlarmView, BotView, GoalView, JobView, TaskView } from "../rpc.ts"
import * as Goals from "./goalLines.ts"
import { jobSections, jobsStatus } from "./jobs.ts"
import { type Line, type Span, span } from "./line.ts"
import { byUrgency, standingOf, toneOf } from "./tasks.ts"

/** What there is to show: the session's goal and alarms, and the project's jobs and bot. */
export interface Scene {
  readonly goal: GoalView | null
  readonly alarms: ReadonlyArray<AlarmView>
  readonly jobs: ReadonlyArray<JobView>
  readonly bot: BotView | undefined
  readonly tasks: ReadonlyArray<TaskView>
}

const shownGoal = ({ goal }: Scene): GoalView | null =>
  goal === null || isDropped(goal) ? null : goal

const goalStatus = (goal: GoalView, alarm: AlarmView | undefined, now: number): Span => {
  const state =
    goal.reason === "alarm" && alarm !== undefined
      ? `wakes ${Goals.whenOf({ ...alarm, until: null }, now)}`
      : stateOf(goal)
  const turns = goal.status === "active" ? ` ${goal.usage.turns}/${goal.limits.turns}` : ""
  return span(Goals.toneOf(goal), `goal ${state}${turns}`)
}

const botStatus = ({ bot, tasks }: Scene): Span | undefined => {
  const waiting = tasks.filter(taskNeedsPerson).length
  if (waiting > 0) return span("warning", `/bot: ${waiting} need${waiting === 1 ? "s" : ""} you`)
  return bot?.problem ? span("error", "/bot: problem") : undefined
}

/** One short line, with what matters most first, since a narrow terminal clips it. */
export const footer = (scene: Scene, now: number): Line => {
  const goal = shownGoal(scene)
  const [alarm] = scene.alarms
  const parts = [
    goal === null
      ? alarm && span("info", `alarm ${Goals.whenOf(alarm, now)}`)
      : goalStatus(goal, alarm, now),
    jobsStatus(scene.jobs),
    botStatus(scene),
  ]
  return parts
    .filter((part) => part !== undefined)
    .flatMap((part, index) => (index === 0 ? [part] : [span("muted", " · "), part]))
}

const taskLine = (task: TaskView): Line => {
  const [issue, standing] = [`#${task.issue} `, `${standingOf(task)} `]
  const title = preview(task.title, Math.max(35 - issue.length - standing.length, 10))
  return [span("plain", issue), span(toneOf(task), standing), span("muted", title)]
}

const botLines = ({ bot, tasks }: Scene): ReadonlyArray<Line> => {
  const open = byUrgency(tasks.filter(({ phase }) => phase !== "closed"))
  if (bot === undefined || (open.length === 0 && bot.problem === null)) return []
  return [
    [span("heading", "Bot "), span(bot.state === "running" ? "muted" : "warning", bot.state)],
    ...(bot.problem === null ? [] : [[span("error", preview(bot.problem, 200))]]),
    ...Goals.listed(open, taskLine),
  ]
}

/** The sidebar's sections. With nothing going on there are none. */
export const sidebar = (scene: Scene, now: number): ReadonlyArray<ReadonlyArray<Line>> => {
  const goal = shownGoal(scene)
  return [
    ...(goal === null ? [] : Goals.goalSections(goal, now)),
    Goals.alarmLines(scene.alarms, now),
    ...jobSections(scene.jobs),
    botLines(scene),
  ].filter((section) => section.length > 0)
}
