import { Effect, Schedule } from "effect"
import { type BotCommand, describeBot } from "../../domain/bot/command.ts"
import { control } from "../../domain/bot/inbox.ts"
import { refusal } from "../../domain/Refusal.ts"
import { canRetry, canStop } from "../../domain/standing.ts"
import { Project } from "../../services/Project.ts"
import { Scheduler } from "../../services/Scheduler.ts"
import { Sessions } from "../../services/Sessions.ts"
import { Store } from "../../services/Store.ts"
import { Worktrees } from "../../services/Worktrees.ts"
import { botLoop } from "../loops.ts"
import { informTask, updateBot, withoutWaiting } from "./records.ts"

const SCAN_POLL = "25 millis"
const SCAN_PATIENCE = "10 minutes"

const requireConfig = Effect.gen(function* () {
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
  const store = yield* Store
  yield* requireConfig
  const asked = yield* updateBot(directory, (row) =>
    row.paused ? row : { ...row, scansWanted: row.scansWanted + 1 },
  )
  if (asked.paused) return { problem: "Scans are paused. /bot resume starts them again." }
  // The supervisor passes this on once it has seen the config as it is now.
  yield* scheduler.poke(botLoop(directory))
  const done = yield* store.bots.get(directory).pipe(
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
  const store = yield* Store
  if (store.fleet !== undefined) {
    const bot = yield* store.bots.get(directory)
    // A project with no bot has no business with the shared database.
    if (!bot?.running && !bot?.configProblem) return []
  }
  return yield* withoutWaiting(store.tasks.all(host, directory))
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
  return yield* withoutWaiting(informTask(task, (row) => control(row, command)))
})

/** Moves this machine's tasks from SQLite into the fleet's database. */
export const moveQueue = Effect.gen(function* () {
  const store = yield* Store
  const scheduler = yield* Scheduler
  if (store.fleet === undefined) {
    return yield* refusal("OpenCode is running without STEWARD_DATABASE_URL. Set it, and restart.")
  }
  const report = yield* withoutWaiting(store.fleet.moveIn)
  // Other machines' scans have passed over whatever was said to these tasks meanwhile.
  for (const { id } of yield* store.bots.all) {
    yield* updateBot(id, (row) => ({ ...row, scansWanted: row.scansWanted + 1 }))
    yield* scheduler.poke(botLoop(id))
  }
  return report
})

/** Carries out `/bot`, and gives the bot's state afterwards. */
export const runBotCommand = Effect.fnUntraced(function* (command: BotCommand) {
  const { directory } = yield* Sessions
  const store = yield* Store
  yield* requireConfig
  if (command === "scan") yield* scanNow
  if (command === "pause") yield* pauseBot
  if (command === "resume") yield* resumeBot
  return describeBot(yield* store.bots.get(directory), yield* listTasks)
})
