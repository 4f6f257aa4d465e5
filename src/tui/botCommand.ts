import { Clock, Effect } from "effect"
import { parseBotCommand } from "../domain/bot/command.ts"
import { refusal } from "../domain/Refusal.ts"
import { clip, printable } from "../domain/text.ts"
import type { TaskView } from "../rpc.ts"
import { dialogsOf } from "./dialogs.ts"
import type { Host } from "./Host.ts"
import { type BotAction, botMenu, nameOf, taskMenu } from "./menus.ts"

const NO_BOT = "This project has no bot. Set one up with: opencode-steward init"

const DONE = { scan: "Scanned.", pause: "Scans are paused.", resume: "Scans are on." }

/** Takes over `/bot`, so that it opens a dialog and needs no session. */
export const registerBotCommand = Effect.fnUntraced(function* (host: Host) {
  const { call } = host
  const { toast, choose, start } = yield* dialogsOf(host)

  const read = (title: string, text: string | null) =>
    Effect.promise(() => host.read(title, clip(printable(text ?? ""), 800)))

  const steerBot = Effect.fnUntraced(function* (action: BotAction) {
    if (action !== "pause") yield* toast("info", "Scanning…")
    const { problem } = yield* action === "scan" ? call("scan", {}) : call("steerBot", { action })
    yield* problem === null ? toast("success", DONE[action]) : refusal(problem)
  })

  const steerTask = Effect.fnUntraced(function* (task: TaskView) {
    const { issue, sessionID } = task
    const menu = taskMenu(task)
    if (menu.options.length === 0) return yield* toast("info", `#${issue} has no session here.`)
    const action = yield* choose(menu)
    if (action === "read") {
      const { question, problem } = task
      yield* read(
        nameOf(task),
        question === null ? problem : `Answer with /answer, or on the issue:\n\n${question}`,
      )
    }
    if (action === "open" && sessionID !== null) host.openSession(sessionID)
    if (action === "retry" || action === "stop") {
      yield* call("steerTask", { issue, action })
      yield* toast("success", `${action === "retry" ? "Retrying" : "Stopping"} #${issue}.`)
    }
  })

  const browse = Effect.gen(function* () {
    const { bots, tasks } = yield* call("overview", {})
    const [bot] = bots
    if (bot === undefined || (bot.state === "off" && bot.problem === null && tasks.length === 0)) {
      return yield* toast("info", NO_BOT)
    }
    const choice = yield* choose(botMenu(bot, tasks, yield* Clock.currentTimeMillis))
    if (choice === "read") return yield* read("The bot's problem", bot.problem)
    if (typeof choice === "string") return yield* steerBot(choice)
    const task = tasks.findLast(({ issue }) => issue === choice)
    if (task !== undefined) yield* steerTask(task)
  })

  const perform = (input: string) =>
    Effect.flatMap(Effect.fromResult(parseBotCommand(input)), (command) =>
      command === "status" ? browse : steerBot(command),
    )

  host.addCommand({
    id: "steward.bot",
    title: "Bot tasks",
    description: "Open, retry or stop a task; scan, pause or resume",
    slash: "bot",
    run: (input) => start(perform(input)),
  })
})
