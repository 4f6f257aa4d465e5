import { Clock, Effect, FiberHandle, Option, Result } from "effect"
import type { BotState } from "../../domain/bot/BotState.ts"
import { WORKFLOW_PATH } from "../../domain/bot/paths.ts"
import { SECOND } from "../../domain/time.ts"
import { Project } from "../../services/Project.ts"
import { Scheduler } from "../../services/Scheduler.ts"
import { Sessions } from "../../services/Sessions.ts"
import { BotStore } from "../../services/store/tasks.ts"
import { Worktrees } from "../../services/Worktrees.ts"
import { logged } from "../logged.ts"
import { botLoop, scanLoop } from "../loops.ts"
import { updateBot } from "./state.ts"

/** Loaded by the first bot, since most projects never have one. */
const load = Effect.promise(() => Promise.all([import("./Bot.ts"), import("./engine.ts")]))

const RETRY_AFTER = 30 * SECOND

const UNTRUSTED =
  ".opencode/automation.json is tracked by git, so it takes effect only as it stood at the last /bot resume. Read it, then run /bot resume."

const MOVED_ORIGIN =
  "The address of origin has changed, and the bot keeps to the earlier one until you run /bot resume."

export const LEFT_TO_ACTIONS = `${WORKFLOW_PATH} runs this bot in Actions, so it is off on this machine. To run it here instead, turn that workflow off and run \`opencode-steward resume\`.`

/** Two bots would each answer every mention. A `resume` or a `once` here asks for this one. */
export const isLeftToActions = (directory: string, state: BotState | undefined) =>
  state?.trusted || state?.pickUp
    ? Effect.succeed(false)
    : Project.use(({ hasWorkflow }) => hasWorkflow(directory))

/** Starts, restarts and stops a project's bot as its config file comes, changes and goes. */
export const superviseBot = Effect.gen(function* () {
  const scheduler = yield* Scheduler
  const { directory } = yield* Sessions
  const project = yield* Project
  const botStore = yield* BotStore
  const worktrees = yield* Worktrees
  const engine = yield* FiberHandle.make()
  let tried: { readonly inputs: string; readonly at: number } | undefined

  const halt = Effect.fnUntraced(function* (configProblem: string | null) {
    yield* FiberHandle.clear(engine)
    if (configProblem !== null) yield* Effect.logError(`The bot is not running: ${configProblem}`)
    yield* updateBot(directory, (row) => ({
      ...row,
      running: false,
      configProblem,
      scansDone: row.scansWanted,
    }))
  })

  const start = Effect.fnUntraced(function* (text: string, state: BotState) {
    if (yield* isLeftToActions(directory, state)) return yield* halt(LEFT_TO_ACTIONS)
    const isTracked = yield* project.isConfigTracked(directory)
    const trusted = isTracked ? state.trusted : text
    if (trusted === null) return yield* halt(UNTRUSTED)
    const config = yield* project.parseConfig(trusted)
    const found = yield* worktrees.origin(directory)
    const origin = state.origin ?? found
    if (worktrees.pin) yield* worktrees.pin(directory, "before-work")
    const [{ Bot }, { connect, runEngine }] = yield* load
    yield* FiberHandle.clear(engine)
    const bot = yield* connect(config, origin)
    yield* updateBot(directory, (row) => ({
      ...row,
      config: trusted,
      origin,
      configProblem: trusted !== text ? UNTRUSTED : origin !== found ? MOVED_ORIGIN : null,
      // Another trigger, author or repository makes another thing of the issues already seen.
      cursor: row.config === trusted ? row.cursor : null,
      // A machine that is not the one to scan would show it for ever.
      scanProblem: null,
      running: true,
    }))
    const running = runEngine.pipe(
      Effect.scoped,
      Effect.provideService(Bot, bot),
      logged("The bot"),
      Effect.annotateLogs("project", directory),
    )
    yield* FiberHandle.run(engine, running)
  })

  const pass = Effect.gen(function* () {
    const read = yield* Effect.result(project.configText(directory))
    const text = Result.getOrElse(read, () => "")
    const stored = yield* botStore.get(directory)
    const isOthers = stored !== undefined && stored.owner !== scheduler.owner
    if (isOthers && (yield* scheduler.isAlive(stored.owner))) return undefined
    if (text === undefined) {
      tried = undefined
      if (stored?.running || stored?.configProblem) yield* halt(null)
      return undefined
    }

    const now = yield* Clock.currentTimeMillis
    const inputs = JSON.stringify([text, stored?.trusted ?? null])
    const isRunning = Option.isSome(yield* FiberHandle.get(engine))
    const isAskedFor = stored !== undefined && stored.scansWanted > stored.scansDone
    const isRepinned = stored?.running === true && stored.origin === null
    const isSettled = isRunning || (!isAskedFor && now - (tried?.at ?? 0) < RETRY_AFTER)
    if (tried?.inputs === inputs && isSettled && !isRepinned) {
      if (isAskedFor) yield* scheduler.poke(scanLoop(directory))
      return undefined
    }
    tried = { inputs, at: now }
    if (!(yield* project.isMainCheckout(directory))) return undefined

    const state = yield* updateBot(directory, (row) =>
      row.owner === (stored?.owner ?? row.owner) ? { ...row, owner: scheduler.owner } : row,
    )
    if (state.owner !== scheduler.owner) return undefined
    yield* Effect.fromResult(read).pipe(
      Effect.andThen(start(text, state)),
      Effect.catch(({ message }) => halt(message)),
    )
    return undefined
  })

  return yield* scheduler.loop(botLoop(directory), pass)
})
