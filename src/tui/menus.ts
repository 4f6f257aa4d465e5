import { canRetry, canStop, taskNeedsPerson } from "../domain/standing.ts"
import { money, preview } from "../domain/text.ts"
import { duration } from "../domain/time.ts"
import type { BotView, TaskView } from "../rpc.ts"
import { compact } from "./line.ts"
import { byUrgency, standingOf } from "./tasks.ts"

export type BotAction = "scan" | "pause" | "resume"
export type TaskAction = "open" | "retry" | "stop" | "read"

export interface Menu<Value> {
  readonly title: string
  readonly options: ReadonlyArray<{
    readonly title: string
    readonly value: Value
    readonly category?: string
    readonly footer?: string
  }>
}

export const offer = <const Value>(isOpen: boolean, value: Value, title: string) =>
  isOpen ? [{ value, title }] : []

const TITLE_LENGTH = 50

export const nameOf = ({ issue, title }: TaskView): string =>
  `#${issue} ${preview(title, TITLE_LENGTH)}`

const categoryOf = (task: TaskView): string => {
  if (taskNeedsPerson(task)) return "Needs you"
  return task.phase === "closed" ? "Finished" : "Open"
}

/** A model with no price still has tokens to show. */
const spendOf = ({ usage, isHere, machine }: TaskView): ReadonlyArray<string> => {
  if (!isHere) return machine === null ? [] : ["elsewhere"]
  if (usage.cost > 0) return [money(usage.cost)]
  return usage.tokens > 0 ? [`${compact(usage.tokens)} tokens`] : []
}

/** A task is chosen by its issue's number. */
export const botMenu = (
  bot: BotView,
  tasks: ReadonlyArray<TaskView>,
  now: number,
): Menu<number | BotAction | "read"> => {
  const category = "Bot"
  const age =
    bot.lastScanAt && `last ${duration(Math.max(now - Date.parse(bot.lastScanAt), 0))} ago`
  const scan = { category, value: "scan", title: "Scan now", footer: age ?? "" } as const
  const pause = { category, value: "pause", title: "Pause scans" } as const
  const resume = { category, value: "resume", title: "Resume" } as const
  const read = { category, value: "read", title: "Read the problem" } as const
  return {
    title: `Bot ${bot.state}`,
    options: [
      ...byUrgency(tasks).map((task) => ({
        category: categoryOf(task),
        value: task.issue,
        title: nameOf(task),
        footer: [standingOf(task), ...spendOf(task)].join(" · "),
      })),
      ...(bot.problem === null ? [] : [read]),
      ...(bot.state === "off" || bot.state === "paused" ? [] : [scan, pause]),
      // Resuming is also how a changed config is accepted.
      ...(bot.state === "running" && bot.problem === null ? [] : [resume]),
    ],
  }
}

export const taskMenu = (task: TaskView): Menu<TaskAction> => {
  const subject = task.question === null ? "problem" : "question"
  return {
    title: nameOf(task),
    options: [
      ...offer(task.sessionID !== null, "open", "Open its session"),
      ...offer((task.question ?? task.problem) !== null, "read", `Read the ${subject}`),
      ...offer(canRetry(task), "retry", "Retry"),
      ...offer(
        canStop(task),
        "stop",
        task.phase === "idle" ? "Stop, and merge nothing" : "Stop this round",
      ),
    ],
  }
}
