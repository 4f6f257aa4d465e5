import { Result } from "effect"
import { type Refusal, refusal } from "../Refusal.ts"
import { preview } from "../text.ts"
import type { BotState } from "./BotState.ts"
import type { Task } from "./Task.ts"

const COMMANDS = ["status", "scan", "pause", "resume"] as const
export type BotCommand = (typeof COMMANDS)[number]

export const parseBotCommand = (input: string): Result.Result<BotCommand, Refusal> =>
  Result.fromNullishOr(
    COMMANDS.find((name) => name === (input.trim().toLowerCase() || "status")),
    () => refusal("Usage: /bot, /bot scan, /bot pause or /bot resume."),
  )

const describeTask = ({ issue, phase, request, pull, problem }: Task): string =>
  [
    `#${issue} ${phase}: ${preview(request.title, 60)}`,
    pull === null ? "" : ` (pull request #${pull.number}, ${pull.state})`,
    problem === null ? "" : `\n  ${preview(problem, 300)}`,
  ].join("")

export const describeBot = (state: BotState | undefined, tasks: ReadonlyArray<Task>): string => {
  const scans = state?.paused ? "Scans are paused." : "Scans are on."
  return [
    state?.running ? `The bot is running. ${scans}` : "The bot is not running.",
    ...[state?.configProblem, state?.scanProblem].filter((problem) => typeof problem === "string"),
    ...tasks.filter(({ phase }) => phase !== "closed").map(describeTask),
  ].join("\n")
}
