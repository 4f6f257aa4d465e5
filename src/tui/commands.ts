import { Clock, Effect, FiberSet } from "effect"
import { parseBotCommand } from "../domain/bot/command.ts"
import { explainJob } from "../domain/localJob/describe.ts"
import { readReply } from "../domain/question/Question.ts"
import { refusal } from "../domain/Refusal.ts"
import { clip, clipMiddle, preview, printable } from "../domain/text.ts"
import { duration } from "../domain/time.ts"
import type { JobView, QuestionView, TaskView } from "../rpc.ts"
import type { Host } from "./Host.ts"
import { jobMenu, jobName, jobsMenu } from "./jobs.ts"
import { type BotAction, botMenu, type Menu, nameOf, taskMenu } from "./menus.ts"

/** Adds `/answer`, `/bot` and "Jobs". A command's failure is shown as a toast. */
export const registerCommands = Effect.fnUntraced(function* (host: Host) {
  const fork = yield* FiberSet.makeRuntime()
  const start = (command: Effect.Effect<unknown, { readonly message: string }>): void =>
    void fork(Effect.catch(command, ({ message }) => toast(host, "error", message)))

  host.addCommand({
    id: "steward.answer",
    title: "Answer",
    description: "Answer a question, a permission request or a pause",
    slash: "answer",
    run: (input) => start(answer(host, input)),
  })
  // This takes over `/bot`, so that it opens a dialog and needs no session.
  host.addCommand({
    id: "steward.bot",
    title: "Bot tasks",
    description: "Open, retry or stop a task; scan, pause or resume",
    slash: "bot",
    run: (input) => start(runBotCommand(host, input)),
  })
  // `/jobs` stays the server's, which has more to say than a menu can.
  host.addCommand({
    id: "steward.jobs",
    title: "Jobs",
    description: "Open a job's session; land, pause, resume or discard it",
    run: () => start(browseJobs(host)),
  })
})

const toast = (host: Host, variant: "info" | "success" | "error", message: string) =>
  Effect.sync(() => host.toast(variant, preview(message, 300)))

const choose = <Value>(host: Host, menu: Menu<Value>) => Effect.promise(() => host.choose(menu))

const SHOWN_LENGTH = 1500

const questionsMenu = (questions: ReadonlyArray<QuestionView>, now: number): Menu<string> => ({
  title: "Waiting for you",
  options: questions.map(({ code, kind, title, text, since }) => ({
    category: preview(title, 60),
    value: code,
    title: `${code} ${preview(text, 50)}`,
    footer: `${kind} · ${duration(Math.max(now - Date.parse(since), 0))}`,
  })),
})

const fullText = ({ text, options }: QuestionView): string =>
  printable(
    [clipMiddle(text, SHOWN_LENGTH), options.length > 0 && `Options: ${options.join(", ")}`]
      .filter(Boolean)
      .join("\n\n"),
  )

const sendAnswer = Effect.fnUntraced(function* (host: Host, reply: { code: string; text: string }) {
  const { accepted, message } = yield* host.call("answer", reply)
  yield* toast(host, accepted ? "success" : "error", message)
})

const browseQuestions = Effect.fnUntraced(function* (host: Host) {
  const questions = yield* host.call("listQuestions", {})
  if (questions.length === 0) return yield* toast(host, "info", "Nothing waits for you.")
  const menu = questionsMenu(questions, yield* Clock.currentTimeMillis)
  const code = yield* choose(host, menu)
  const question = questions.find((it) => it.code === code)
  if (question === undefined) return
  const title = preview(question.title, 50)
  const text = yield* Effect.promise(() => host.ask(title, fullText(question)))
  if (text) yield* sendAnswer(host, { code: question.code, text })
})

/** It needs no session, and reaches every project's questions. */
const answer = Effect.fnUntraced(function* (host: Host, input: string) {
  if (input.trim() === "") return yield* browseQuestions(host)
  const reply = readReply(input) ?? (yield* refusal("Usage: /answer, or /answer CODE TEXT."))
  yield* sendAnswer(host, reply)
})

const NO_BOT = "This project has no bot. Set one up with: opencode-steward init"

const DONE = { scan: "Scanned.", pause: "Scans are paused.", resume: "Scans are on." }

const read = (host: Host, title: string, text: string | null) =>
  Effect.promise(() => host.read(title, clip(printable(text ?? ""), 800)))

const steerBot = Effect.fnUntraced(function* (host: Host, action: BotAction) {
  if (action !== "pause") yield* toast(host, "info", "Scanning…")
  const { problem } = yield* action === "scan"
    ? host.call("scan", {})
    : host.call("steerBot", { action })
  yield* problem === null ? toast(host, "success", DONE[action]) : refusal(problem)
})

const steerTask = Effect.fnUntraced(function* (host: Host, task: TaskView) {
  const { issue, sessionID } = task
  const menu = taskMenu(task)
  if (menu.options.length === 0) return yield* toast(host, "info", `#${issue} has no session here.`)
  const action = yield* choose(host, menu)
  if (action === "read") {
    const { question, problem } = task
    yield* read(
      host,
      nameOf(task),
      question === null ? problem : `Answer with /answer, or on the issue:\n\n${question}`,
    )
  }
  if (action === "open" && sessionID !== null) host.openSession(sessionID)
  if (action === "retry" || action === "stop") {
    yield* host.call("steerTask", { issue, action })
    yield* toast(host, "success", `${action === "retry" ? "Retrying" : "Stopping"} #${issue}.`)
  }
})

const browseTasks = Effect.fnUntraced(function* (host: Host) {
  const { bots, tasks } = yield* host.call("overview", {})
  const [bot] = bots
  if (bot === undefined || (bot.state === "off" && bot.problem === null && tasks.length === 0)) {
    return yield* toast(host, "info", NO_BOT)
  }
  const choice = yield* choose(host, botMenu(bot, tasks, yield* Clock.currentTimeMillis))
  if (choice === "read") return yield* read(host, "The bot's problem", bot.problem)
  if (typeof choice === "string") return yield* steerBot(host, choice)
  const task = tasks.findLast(({ issue }) => issue === choice)
  if (task !== undefined) yield* steerTask(host, task)
})

const runBotCommand = (host: Host, input: string) =>
  Effect.flatMap(Effect.fromResult(parseBotCommand(input)), (command) =>
    command === "status" ? browseTasks(host) : steerBot(host, command),
  )

const NO_JOB = "This repository has no job. /goal --worktree or /goal --plan starts one."

const steerJob = Effect.fnUntraced(function* (host: Host, job: JobView) {
  const menu = jobMenu(job)
  if (menu.options.length === 0) return yield* toast(host, "info", `The job is ${job.status}.`)
  const choice = yield* choose(host, menu)
  if (choice === undefined) return
  if (choice === "read") {
    const text = clipMiddle(printable(explainJob(job)), 800)
    return yield* Effect.asVoid(Effect.promise(() => host.read(jobName(job), text)))
  }
  if (typeof choice !== "string") return host.openSession(choice.open)
  if (choice === "land") yield* toast(host, "info", "Landing…")
  const { message } = yield* host.call("steerJob", { id: job.id, action: choice })
  yield* toast(host, "success", message)
})

const browseJobs = Effect.fnUntraced(function* (host: Host) {
  const { jobs = [] } = yield* host.call("overview", {})
  if (jobs.length === 0) return yield* toast(host, "info", NO_JOB)
  const id = yield* choose(host, jobsMenu(jobs))
  // The list may have been open for long.
  if (id !== undefined) yield* steerJob(host, yield* host.call("findJob", { id }))
})
