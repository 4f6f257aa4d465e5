// What each kind of row needs from a person as it stands. The list of questions follows from these.
import type { Task } from "../bot/Task.ts"
import type { Grant } from "../budget.ts"
import { whyStopped } from "../goal/describe.ts"
import { awaitsPerson, type Goal, isRelayed, isRunning } from "../goal/Goal.ts"
import type { GoalChange, GoalEvent } from "../goal/GoalEvent.ts"
import { currentStep, type LocalJob, stateOfJob, PARKED } from "../localJob/LocalJob.ts"
import type { Review } from "../review/Review.ts"
import { hasStopped } from "../standing.ts"
import { preview } from "../text.ts"
import { type Need, NO, RESUME, YES } from "./Question.ts"

const TITLE_LENGTH = 200

const stopped = ({ status }: { readonly status: string }) =>
  ({ kind: status === "blocked" ? "blocked" : "paused", options: [RESUME] }) as const

const ofGoal = (goal: Goal) => ({
  since: goal.updatedAt,
  about: goal.parent?.id ?? goal.id,
  title: preview(goal.parent?.title ?? goal.objective, TITLE_LENGTH),
  directory: goal.parent?.directory ?? goal.directory,
  place: goal.directory,
  sessionID: goal.sessionID,
  host: goal.host,
})

/** False for the many changes that cannot alter what a goal needs. A task speaks for its goals. */
export const mayChangeNeeds = ({ before, after }: GoalChange): boolean =>
  !isRelayed(after) &&
  (!isRunning(before) ||
    !isRunning(after) ||
    awaitsPerson(before) ||
    awaitsPerson(after) ||
    before.termsVersion !== after.termsVersion ||
    before.usage.turns !== after.usage.turns)

/** A job decides what becomes of its goal's stop. `last` is the goal's newest review. */
export const stopNeeds = (goal: Goal, last: Review | undefined): ReadonlyArray<Need> =>
  hasStopped(goal) && goal.parent === null
    ? [
        {
          ...ofGoal(goal),
          ...stopped(goal),
          key: goal.status,
          text: whyStopped(goal, last),
          target: { _tag: "Goal" },
        },
      ]
    : []

const hasLapsed = ({ target }: Need): boolean =>
  target._tag === "Request" && target.requestID === null

/**
 * The host's requests that wait after this event. Only the event has their words, so the rest come
 * from the `known` needs. A request dies with its process, but its answer may be on the way. So it
 * lapses and lasts until the turn ends, and if the worker asks the same again it keeps its code.
 */
export const requestNeeds = (
  { before, after }: GoalChange,
  event: GoalEvent,
  known: ReadonlyArray<Need>,
): ReadonlyArray<Need> => {
  if (!isRunning(after)) return []
  const isSameTurn =
    after.usage.turns === before.usage.turns && after.termsVersion === before.termsVersion
  const kept = known.flatMap((need): ReadonlyArray<Need> => {
    const { target } = need
    if (target._tag !== "Request") return []
    if (target.requestID === null) return isSameTurn ? [need] : []
    if (after.openRequests.includes(target.requestID)) return [need]
    return event._tag === "Adopted" ? [{ ...need, target: { ...target, requestID: null } }] : []
  })
  if (event._tag !== "Asked" || !after.openRequests.includes(event.id)) return kept

  const { id, kind, text = "", askedIn = after.sessionID } = event
  const earlier = kept.find((need) => hasLapsed(need) && need.kind === kind && need.text === text)
  return [
    ...kept.filter((need) => !hasLapsed(need)),
    {
      ...ofGoal(after),
      key: earlier?.key ?? id,
      kind,
      text,
      options: kind === "permission" ? [YES, NO] : (event.options ?? []),
      target: { _tag: "Request", askedIn, requestID: id },
    },
  ]
}

/** `last` is the newest review of the step that is under way, and `grant` what a resume adds. */
export const jobNeeds = (
  row: LocalJob,
  last: Review | undefined,
  grant?: Grant,
): ReadonlyArray<Need> => {
  if (row.outcome === "landed" || row.outcome === "discarded") return []
  const { id: about, directory, sessionID, host, updatedAt: since } = row
  const common = { about, directory, place: directory, sessionID, host, since }
  const parked = row.steps
    .filter(({ status }) => status === "parked")
    .map(({ key, title, questions }): Need => ({
      ...common,
      key: `step ${questions.length} ${key}`,
      kind: "question",
      text: questions.at(-1)?.text ?? "",
      options: [],
      title: preview(title, TITLE_LENGTH),
      target: { _tag: "ParkedStep", key },
    }))
  const state = stateOfJob(row)
  if (!hasStopped(state) || state.reason === PARKED || row.wish?.action === "resume") return parked
  // A worker that is blocked speaks of its own step.
  const step = state.status === "blocked" && row.plan !== null ? currentStep(row) : undefined
  const stop: Need = {
    ...common,
    ...stopped(state),
    key: `${state.status} ${row.job.step.run}`,
    text: whyStopped(
      { ...state, ...(grant && { resumeGrants: grant }) },
      row.hold === null ? last : undefined,
    ),
    title: preview(step?.title ?? row.objective, TITLE_LENGTH),
    target: { _tag: "Job" },
  }
  return [...parked, stop]
}

const wordsOfTask = (task: Task): Pick<Need, "kind" | "text" | "options"> | undefined => {
  const { question } = task
  if (task.phase === "blocked")
    return { ...stopped({ status: "blocked" }), text: task.problem ?? "" }
  if (question === null) return undefined
  if (question.permission !== null) {
    const { action, resources } = question.permission
    return { kind: "permission", text: `${action}: ${resources.join(", ")}`, options: [YES, NO] }
  }
  return question.topic === "goal"
    ? { ...stopped({ status: "paused" }), text: question.text }
    : { kind: "question", text: question.text, options: [] }
}

/** `here` is this machine's checkout, whichever machine holds the task. */
export const taskNeeds = (
  task: Task,
  here: Pick<Need, "host" | "directory">,
): ReadonlyArray<Need> => {
  const words = wordsOfTask(task)
  if (words === undefined) return []
  return [
    {
      ...words,
      ...here,
      key: String(task.epoch),
      since: task.updatedAt,
      target: { _tag: "Task", epoch: task.epoch },
      about: task.id,
      title: `#${task.issue} ${preview(task.request.title, TITLE_LENGTH)}`,
      place: here.directory,
      sessionID: null,
    },
  ]
}
