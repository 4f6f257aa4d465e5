import { Effect, Schedule } from "effect"
import type { BotConfig, Capability } from "../../domain/bot/config.ts"
import { type Policy, rule } from "../../domain/bot/guards.ts"
import { inert } from "../../domain/bot/posts.ts"
import type { Operation, Task } from "../../domain/bot/Task.ts"
import { isStopped } from "../../domain/bot/Task.ts"
import type { Fields } from "../../domain/bot/TaskEvent.ts"
import * as Words from "../../domain/bot/words.ts"
import { wakes } from "../../domain/bot/workRules.ts"
import { awaitsPerson, isEnded, isRunning, isRelayed } from "../../domain/goal/Goal.ts"
import { goalIDOf, sessionIDOf } from "../../domain/job/Job.ts"
import { parseModel } from "../../domain/model.ts"
import { refusal } from "../../domain/Refusal.ts"
import { preview } from "../../domain/text.ts"
import { Agents } from "../../services/Agents.ts"
import { GitHub } from "../../services/GitHub.ts"
import { Media } from "../../services/Media.ts"
import { Project } from "../../services/Project.ts"
import { Prompts } from "../../services/Prompts.ts"
import { Scheduler } from "../../services/Scheduler.ts"
import { Sessions } from "../../services/Sessions.ts"
import { GoalStore } from "../../services/store/goals.ts"
import { BotStore, TaskStore } from "../../services/store/tasks.ts"
import { commit, dispatch } from "../goal/ledger.ts"
import { goalOf } from "../job/step.ts"
import { jobLoop } from "../loops.ts"
import { asOwner, dispatchWithGoal } from "./ledger.ts"
import { guidance } from "./material.ts"

export interface Assignment {
  readonly task: Task
  readonly config: BotConfig
}

/** The task that a root session was started for, if it is one of the bot's. */
export const assignmentOf = Effect.fnUntraced(function* (rootID: string) {
  const goalStore = yield* GoalStore
  const taskStore = yield* TaskStore
  const botStore = yield* BotStore
  const project = yield* Project
  const goal = yield* goalStore.current(rootID)
  const link = goal?.parent
  if (!link || link.isLocal) return undefined
  const task = yield* taskStore.get(link.id)
  const text = (yield* botStore.get(link.directory))?.config
  if (task === undefined || !text)
    return yield* refusal("The record of this session's task is unreadable.")
  // A machine that has just woken makes no further request for a task that it has lost.
  if (task.machine !== taskStore.machine && !isEnded(goal)) {
    yield* dispatch(goal, { _tag: "Cleared" })
  }
  return { task, config: yield* project.parseConfig(text) } satisfies Assignment
})

/** A goal that has ended brakes nothing, so after a `/stop` its worker would still have its last words. */
export const isSilenced = Effect.fnUntraced(function* (rootID: string) {
  const goal = yield* GoalStore.use((goals) => goals.current(rootID))
  if (goal === undefined || !isRelayed(goal) || !isEnded(goal) || goal.personWrote) return false
  const { task } = (yield* assignmentOf(rootID)) ?? {}
  return task !== undefined && isStopped(task)
})

/** Puts a question to the issue and the goal to rest, as one write. Tells whether it could. */
export const suspend = Effect.fnUntraced(function* (
  rootID: string,
  known: Task,
  asked: Fields<"QuestionAsked" | "PermissionAsked">,
) {
  const kind = asked._tag === "QuestionAsked" ? "question" : "permission"
  const change = yield* dispatchWithGoal(known, {
    when: ({ phase }, goal) =>
      (phase === "working" || phase === "sleeping" || phase === "preparing") &&
      goal.sessionID === rootID &&
      isRunning(goal) &&
      !awaitsPerson(goal),
    task: asked,
    goal: ({ id }) => commit(id, { _tag: "Suspended", kind }),
  })
  return change !== undefined
})

export const askIssue = Effect.fn("askIssue")(function* (rootID: string, question: string) {
  const { render } = yield* Prompts
  const assignment = yield* assignmentOf(rootID)
  if (assignment === undefined) return yield* refusal("This session is not working on an issue.")
  if (question.trim() === "") return yield* refusal("The question is empty.")
  const text = inert(question)
  const asked = yield* suspend(rootID, assignment.task, { _tag: "QuestionAsked", text })
  if (asked) return render("round/asked", {})
  return yield* refusal("The task is already waiting for an answer, or its round is over.")
})

/** Gives a message if the operation is denied. The host forgets its own requests at a restart. */
export const judgeOperation = Effect.fnUntraced(function* (
  rootID: string,
  { task, config }: Assignment,
  operation: Operation,
  { byUser, isWorkFile }: { readonly byUser: "allow" | "ask" } & Pick<Policy, "isWorkFile">,
) {
  const { render } = yield* Prompts
  const ruling = rule(operation, byUser, {
    grants: sessionIDOf(task.job) === rootID ? task.round.grants : [],
    autoApproveFiles: config.autoApproveRepositoryFiles,
    isWorkFile,
  })
  if (ruling === "allow") return undefined
  if (ruling !== "ask") return render(`round/${ruling}`, {})
  const asked = yield* suspend(rootID, task, { _tag: "PermissionAsked", operation })
  return render(asked ? "round/permission" : "round/unasked", {})
})

/** Blocks a task and pauses its goal, as one write. Tells whether the goal was running. */
const holdStep = Effect.fnUntraced(function* (task: Task, message: string) {
  const change = yield* dispatchWithGoal(task, {
    when: (_, goal) => goal.id === goalIDOf(task.job) && isRunning(goal),
    task: { _tag: "StepHeld", problem: message },
    goal: ({ id }) => commit(id, { _tag: "Paused", reason: "user", detail: message }),
  })
  return change !== undefined
})

/** Also stops the session, which no hook of the plugin may be there to do. */
export const holdAndStop = Effect.fnUntraced(function* (task: Task, message: string) {
  const sessions = yield* Sessions
  if (yield* holdStep(task, message)) yield* sessions.stop(sessionIDOf(task.job))
})

/** If the bot is not running, nobody hands out slots. */
const SLOT_PATIENCE = "10 seconds"

/** Holds a woken task's first request until the bot has given it a slot, or has put it aside. */
export const awaitSlot = Effect.fnUntraced(function* ({ task }: Assignment) {
  const goal = task.phase === "sleeping" ? yield* goalOf(task.job) : undefined
  if (goal === undefined || !wakes(task, goal)) return
  yield* Scheduler.use(({ poke }) => poke(jobLoop(task.directory)))
  yield* TaskStore.use((tasks) => tasks.get(task.id)).pipe(
    Effect.repeat({
      until: (row) => row?.epoch !== task.epoch,
      schedule: Schedule.spaced("25 millis"),
    }),
    Effect.timeoutOption(SLOT_PATIENCE),
  )
})

/** The system prompt's text for a task's session. If it cannot be read, the task stops. */
export const guidanceFor = (rootID: string, { task, config }: Assignment) =>
  Effect.catchTag(guidance("all", task.directory, config), "ProjectError", ({ message }) =>
    Effect.as(rootID === sessionIDOf(task.job) ? holdStep(task, message) : Effect.void, undefined),
  )

const MAX_SOURCES = 8
const TIMEOUT = "5 minutes"

/** Has a separate session with no tools look at attachments, so the worker's model never changes. */
export const inspectMedia = Effect.fn("inspectMedia")(function* (
  rootID: string,
  sources: ReadonlyArray<string>,
  question: string,
) {
  const agents = yield* Agents
  const { render } = yield* Prompts
  const assignment = yield* assignmentOf(rootID)
  if (assignment === undefined) return yield* refusal("This session is not working on an issue.")
  if (sources.length === 0 || sources.length > MAX_SOURCES) {
    return yield* refusal(`Give 1 to ${MAX_SOURCES} sources.`)
  }
  const { task, config } = assignment
  const files = yield* Effect.forEach(sources, (source) => load(task, source))
  const needs = [...new Set(files.map((file) => file.needs))]

  const model = modelFor(needs, config)
  if (model === undefined) {
    const text = Words.noModelFor(needs.filter((need) => need !== "text").join(" and "))
    yield* suspend(rootID, task, { _tag: "QuestionAsked", text })
    return render("round/no-viewer", {})
  }
  const viewer = yield* agents.openViewer(rootID, parseModel(model))
  yield* asOwner(task).record({ _tag: "SessionOpened", sessionID: viewer.sessionID })
  return yield* viewer
    .ask(
      question,
      files.map((file) => file.attachment),
    )
    .pipe(
      Effect.timeoutOrElse({
        duration: TIMEOUT,
        orElse: () => refusal(`No answer within ${TIMEOUT}.`),
      }),
    )
}, Effect.scoped)

const modelFor = (needs: ReadonlyArray<Capability>, config: BotConfig): string | undefined =>
  [config, config.mediaModel].find((it) =>
    needs.every((need) => need === "text" || it?.capabilities.includes(need)),
  )?.model

const load = Effect.fnUntraced(function* (task: Task, source: string) {
  const media = yield* Media
  const isUrl = /^(?!file:)[a-z][a-z\d+.-]+:/i.test(source)
  if (!isUrl) return yield* media.read(task.job.worktree, source)
  // The whole address has to be there, or the worker could send anything anywhere in a query.
  const thread = [
    task.request.body,
    ...task.quotes.map(({ text }) => text),
    ...task.dialogue.filter(({ from }) => from !== null).map(({ text }) => text),
  ]
  const isInThread = thread.some((text) => urlsIn(text).includes(source))
  if (!isInThread)
    return yield* refusal(`${preview(source, 200)} is not an address from the issue's thread.`)
  return yield* media.download(yield* signed(task, source))
})

const urlsIn = (text: string): ReadonlyArray<string> =>
  (text.match(/[a-z]+:\/\/[^\s<>"'`)\]]+/gi) ?? []).flatMap((url) => [
    url,
    url.replace(/[.,;:!?]+$/, ""),
  ])

/** A private repository's attachments are reached through a signed address, with no credential. */
const signed = Effect.fnUntraced(function* (task: Task, url: string) {
  const forge = yield* (yield* GitHub).connect(task.repository)
  if (!(yield* forge.repository).isPrivate) return url
  const onIssue = yield* forge.signedUrl(task.issue, url)
  return onIssue === url && task.pull !== null
    ? yield* forge.signedUrl(task.pull.number, url)
    : onIssue
})
