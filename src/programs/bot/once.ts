import { Clock, Effect } from "effect"
import { isOverBudget } from "../../domain/bot/BotState.ts"
import { repositoryOf } from "../../domain/bot/forge.ts"
import { awaitedBy } from "../../domain/bot/once.ts"
import { CONFIG_PATH } from "../../domain/bot/paths.ts"
import { refusal } from "../../domain/Refusal.ts"
import { DAY } from "../../domain/time.ts"
import type { OnceStep, OnceView } from "../../domain/views.ts"
import { GitHub } from "../../services/GitHub.ts"
import { Project } from "../../services/Project.ts"
import { Scheduler } from "../../services/Scheduler.ts"
import { Sessions } from "../../services/Sessions.ts"
import { BotStore } from "../../services/store/tasks.ts"
import { Worktrees } from "../../services/Worktrees.ts"
import { showTask } from "../overview.ts"
import { Bot } from "./Bot.ts"
import { requireConfig, scanNow } from "./commands.ts"
import { connect } from "./engine.ts"
import { Fleet } from "./Fleet.ts"
import { leaveBookmark } from "./pickUp.ts"
import { updateBot } from "./state.ts"

// The plugin's half of `opencode-steward once`. The command has the loop and the clock.

const NOT_THE_DEFAULTS = `${CONFIG_PATH} here is not the one on origin's default branch, and only that one is trusted. Check that branch out, or read the file and run \`opencode-steward resume\`.`

const withoutReturns = (text: string | undefined): string | undefined => text?.replaceAll("\r", "")

/** Nobody is there to vouch for a tracked config, so origin has to. The file has no say in that. */
const requireDefaults = Effect.fnUntraced(function* (text: string, knownOrigin: string | null) {
  const { directory } = yield* Sessions
  const { origin, readFromDefault } = yield* Worktrees
  const config = yield* Project.use(({ parseConfig }) => parseConfig(text))
  const url = knownOrigin ?? (yield* origin(directory))
  const fullName = config.repository ?? repositoryOf(url) ?? url
  const { host: forgeHost, token } = yield* GitHub.use((github) => github.connect(fullName))
  const remote = { directory, url, forgeHost, token }
  const trusted = readFromDefault && (yield* readFromDefault(remote, CONFIG_PATH))
  if (withoutReturns(trusted) !== withoutReturns(text)) return yield* refusal(NOT_THE_DEFAULTS)
})

const begin = Effect.gen(function* () {
  const { directory } = yield* Sessions
  const project = yield* Project
  const text = yield* requireConfig
  const { trusted, origin, paused } = yield* updateBot(directory, (row) => ({
    ...row,
    pickUp: row.pickUp ?? "due",
  }))
  if (paused) return yield* refusal("Scans are paused. `opencode-steward resume` starts them.")
  if (trusted !== text && (yield* project.isConfigTracked(directory))) {
    yield* requireDefaults(text, origin)
    yield* updateBot(directory, (row) => ({ ...row, trusted: text }))
  }
  yield* scanNow
})

/** The bot's row and its config, if it runs. */
const findRunning = Effect.gen(function* () {
  const { directory } = yield* Sessions
  const state = yield* BotStore.use((bots) => bots.get(directory))
  if (!state?.running || state.config === null || state.origin === null) {
    return yield* refusal(state?.configProblem ?? state?.scanProblem ?? "The bot is not running.")
  }
  const { config: text, origin } = state
  return { state, origin, config: yield* Project.use(({ parseConfig }) => parseConfig(text)) }
})

/** Without those that another live machine holds, or that are long over. */
const listOwn = Effect.gen(function* () {
  const { host, directory } = yield* Sessions
  const now = yield* Clock.currentTimeMillis
  const { tasks, machines } = yield* Fleet.use(({ list }) => list(host, directory, true))
  const others = machines.filter((it) => !it.isThis && it.state !== "silent").map(({ id }) => id)
  return tasks
    .filter(({ machine }) => machine === null || !others.includes(machine))
    .filter(({ phase, updatedAt }) => phase !== "closed" || now - updatedAt < DAY)
})

const look = Effect.gen(function* () {
  const { state, config } = yield* findRunning
  const now = yield* Clock.currentTimeMillis
  const isSpent = isOverBudget(state, config, now)
  const tasks = yield* Effect.forEach(yield* listOwn, (task) =>
    Effect.map(showTask(task), (view) => ({
      ...view,
      awaits: awaitedBy(task, isSpent, now),
      hasFailed: task.block === "failed",
    })),
  )
  return { problem: state.configProblem ?? state.scanProblem, tasks } satisfies OnceView
})

const end = Effect.fnUntraced(function* (isLeaving: boolean) {
  const { state, config, origin } = yield* findRunning
  const { owner } = yield* Scheduler
  const { leave } = yield* Fleet
  const view = yield* look
  const tasks = yield* listOwn
  yield* Effect.forEach(tasks, leaveBookmark).pipe(
    Effect.onExit(() => (isLeaving && state.owner === owner ? leave : Effect.void)),
    Effect.provideService(Bot, yield* connect(config, origin)),
  )
  return view
})

export const stepOnce = Effect.fn("stepOnce")(function* (step: OnceStep) {
  if (step === "begin") yield* begin
  return yield* step === "end" || step === "leave" ? end(step === "leave") : look
})
