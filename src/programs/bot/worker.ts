import { Effect } from "effect"
import type { BotConfig } from "../../domain/bot/config.ts"
import { type Policy, rule } from "../../domain/bot/guards.ts"
import { inert } from "../../domain/bot/posts.ts"
import type { Operation, Task } from "../../domain/bot/Task.ts"
import type { Fields } from "../../domain/bot/TaskEvent.ts"
import { awaitsPerson, isEnded, isRunning } from "../../domain/goal/Goal.ts"
import { goalIDOf, sessionIDOf } from "../../domain/job/Job.ts"
import { refusal } from "../../domain/Refusal.ts"
import { Project } from "../../services/Project.ts"
import { Prompts } from "../../services/Prompts.ts"
import { Sessions } from "../../services/Sessions.ts"
import { GoalStore } from "../../services/store/goals.ts"
import { BotStore, TaskStore } from "../../services/store/tasks.ts"
import { commit, dispatch } from "../goal/ledger.ts"
import { dispatchWithGoal } from "./ledger.ts"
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
  if (!link) return undefined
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

/** The system prompt's text for a task's session. If it cannot be read, the task stops. */
export const guidanceFor = (rootID: string, { task, config }: Assignment) =>
  Effect.catchTag(guidance("all", task.directory, config), "ProjectError", ({ message }) =>
    Effect.as(rootID === sessionIDOf(task.job) ? holdStep(task, message) : Effect.void, undefined),
  )
