import { Effect, Schedule } from "effect"
import { type BotCommand, describeBot } from "../../domain/bot/command.ts"
import { refusal } from "../../domain/Refusal.ts"
import { canRetry, canStop } from "../../domain/standing.ts"
import { Project } from "../../services/Project.ts"
import { Scheduler } from "../../services/Scheduler.ts"
import { Sessions } from "../../services/Sessions.ts"
import { BotStore } from "../../services/store/tasks.ts"
import { Worktrees } from "../../services/Worktrees.ts"
import { botLoop } from "../loops.ts"
import { Fleet } from "./Fleet.ts"
import { inform } from "./ledger.ts"
import { updateBot } from "./state.ts"

const SCAN_POLL = "25 millis"
const SCAN_PATIENCE = "10 minutes"

export const requireConfig = Effect.gen(function* () {
  const { directory } = yield* Sessions
  const project = yield* Project
  const text = yield* project.configText(directory)
  if (text === undefined) {
    return yield* refusal("This project has no bot: there is no .opencode/automation.json.")
  }
  if (yield* project.isMainCheckout(directory)) return text
  return yield* refusal("The bot runs only at the top of a repository's main checkout.")
})

/** Asks for a scan through the row, since another process may be the one that runs the bot. */
export const scanNow = Effect.gen(function* () {
  const { directory } = yield* Sessions
  const scheduler = yield* Scheduler
  const botStore = yield* BotStore
  const { withoutWaiting } = yield* Fleet
  yield* requireConfig
  const asked = yield* updateBot(directory, (row) =>
    row.paused ? row : { ...row, scansWanted: row.scansWanted + 1 },
  )
  if (asked.paused) return { problem: "Scans are paused. /bot resume starts them again." }
  // The supervisor passes this on once it has seen the config as it is now.
  yield* scheduler.poke(botLoop(directory))
  const done = yield* botStore.get(directory).pipe(
    Effect.repeat({
      until: (row) => row === undefined || row.paused || row.scansDone >= asked.scansWanted,
      schedule: Schedule.spaced(SCAN_POLL),
    }),
    withoutWaiting,
    Effect.timeoutOrElse({
      duration: SCAN_PATIENCE,
      orElse: () => refusal(`The scan has not finished within ${SCAN_PATIENCE}.`),
    }),
  )
  return { problem: done?.configProblem ?? done?.scanProblem ?? null }
})

export const pauseBot = Effect.gen(function* () {
  const { directory } = yield* Sessions
  yield* requireConfig
  yield* updateBot(directory, (row) => ({ ...row, paused: true }))
})

/** Also the person's word that the config, origin and git's settings, as they now stand, are theirs. */
export const resumeBot = Effect.gen(function* () {
  const { directory } = yield* Sessions
  const project = yield* Project
  const trusted = yield* requireConfig
  yield* project.parseConfig(trusted)
  const worktrees = yield* Worktrees
  const origin = yield* worktrees.origin(directory)
  if (worktrees.pin) yield* worktrees.pin(directory, "now")
  yield* updateBot(directory, (row) => ({
    ...row,
    paused: false,
    trusted,
    origin: row.origin === origin ? origin : null,
  }))
  return yield* scanNow
})

export const listTasks = Effect.gen(function* () {
  const { host, directory } = yield* Sessions
  const botStore = yield* BotStore
  const bot = yield* botStore.get(directory)
  const hasBot = Boolean(bot?.running || bot?.configProblem)
  return (yield* Fleet.use(({ list }) => list(host, directory, hasBot))).tasks
})

/** What `/retry` and `/stop` on the issue do, for a person at this machine. */
export const steerTask = Effect.fnUntraced(function* (issue: number, command: "retry" | "stop") {
  const task = (yield* listTasks).findLast((it) => it.issue === issue)
  if (task === undefined) return yield* refusal(`There is no task for issue #${issue}.`)
  if (!(command === "retry" ? canRetry : canStop)(task)) {
    return yield* refusal(
      `The task for #${issue} is ${task.phase}, so there is nothing to ${command}.`,
    )
  }
  const { withoutWaiting } = yield* Fleet
  return yield* withoutWaiting(inform(task, { _tag: "Commanded", command }))
})

/** Moves this machine's tasks from SQLite into the fleet's database. */
export const moveQueue = Effect.gen(function* () {
  const botStore = yield* BotStore
  const scheduler = yield* Scheduler
  const report = yield* Fleet.use(({ moveIn }) => moveIn)
  // Other machines' scans have passed over whatever was said to these tasks meanwhile.
  for (const { id } of yield* botStore.all) {
    yield* updateBot(id, (row) => ({ ...row, scansWanted: row.scansWanted + 1 }))
    yield* scheduler.poke(botLoop(id))
  }
  return report
})

/** Carries out `/bot`, and gives the bot's state afterwards. */
export const runBotCommand = Effect.fnUntraced(function* (command: BotCommand) {
  const { directory } = yield* Sessions
  const botStore = yield* BotStore
  yield* requireConfig
  if (command === "scan") yield* scanNow
  if (command === "pause") yield* pauseBot
  if (command === "resume") yield* resumeBot
  return describeBot(yield* botStore.get(directory), yield* listTasks)
})
