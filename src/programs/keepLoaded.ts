import { Effect, Schedule } from "effect"
import { isAsleep } from "../domain/goal/Goal.ts"
import { Phone } from "../services/Phone.ts"
import { Project } from "../services/Project.ts"
import { Scheduler } from "../services/Scheduler.ts"
import { Sessions } from "../services/Sessions.ts"
import { type StoreError } from "../services/store/Database.ts"
import { AlarmStore } from "../services/store/alarms.ts"
import { GoalStore } from "../services/store/goals.ts"
import { LocalJobStore } from "../services/store/localJobs.ts"
import { QuestionStore } from "../services/store/questions.ts"
import { BotStore } from "../services/store/tasks.ts"
import { logged } from "./logged.ts"
import { isPhoneInUse } from "./phone/outbox.ts"

const REGULARLY = Schedule.spaced("30 seconds")

const anyOf = <R>(needs: ReadonlyArray<Effect.Effect<boolean, StoreError, R>>) =>
  Effect.map(Effect.all(needs), (found) => found.includes(true))

/** Ends only by failing. */
const holdWhile = Effect.fnUntraced(function* <R>(isNeeded: Effect.Effect<boolean, StoreError, R>) {
  const scheduler = yield* Scheduler
  const sessions = yield* Sessions
  yield* scheduler
    .exclusively(`keep ${sessions.directory} loaded`, Effect.when(sessions.keepLoaded, isNeeded))
    .pipe(Effect.repeat(REGULARLY))
})

/**
 * The host unloads an idle project, and the plugin's timers with it. So a project stays loaded
 * while one of its goals sleeps or it has a bot or a job, and one project stays loaded while any alarm is pending
 * or the phone is in use.
 */
export const keepLoaded = Effect.gen(function* () {
  const { owner, exclusively } = yield* Scheduler
  const { host, directory } = yield* Sessions
  const goalStore = yield* GoalStore
  const botStore = yield* BotStore
  const alarmStore = yield* AlarmStore
  const localJobs = yield* LocalJobStore

  const goalSleeps = Effect.map(goalStore.open(host, directory), (goals) =>
    goals.some((goal) => goal.owner === owner && isAsleep(goal)),
  )
  const hasBot = Effect.map(
    botStore.get(directory),
    (bot) => bot?.owner === owner && (bot.running || bot.configProblem !== null),
  )
  // A step that stands still can be set going from its own session, which is in another folder.
  const hasJob = Effect.map(localJobs.unfinished(host, directory), (jobs) =>
    jobs.some((job) => job.owner === owner && (job.hold === null || job.wish !== null)),
  )
  const isNeededHere = anyOf([goalSleeps, hasBot, hasJob])
  const alarmPends = Effect.map(alarmStore.owners(host), (owners) => owners.includes(owner))
  const isNeededAnywhere = anyOf([alarmPends, isPhoneInUse])
  // A project that cannot be kept, say because its folder is gone, leaves the alarms to another.
  yield* Effect.forEach(
    [holdWhile(isNeededHere), exclusively("alarm keeper", holdWhile(isNeededAnywhere))],
    (hold) => hold.pipe(logged("Keeping the plugin loaded"), Effect.repeat(REGULARLY)),
    { concurrency: "unbounded" },
  )
})

/** An answer is stored and has yet to be delivered here, or may come from the phone. */
const expectsAnswer = Effect.gen(function* () {
  const { host, directory } = yield* Sessions
  const hasPhone = (yield* Phone) !== undefined
  const questions = yield* QuestionStore.use(({ unclosed }) => unclosed(host))
  return questions.some(
    (it) => it.directory === directory && (hasPhone || it.status === "answered"),
  )
})

const hasWork = Effect.gen(function* () {
  const { host, directory } = yield* Sessions
  const project = yield* Project
  const goalStore = yield* GoalStore
  const alarmStore = yield* AlarmStore
  return (
    (yield* project.configText(directory)) !== undefined ||
    (yield* expectsAnswer) ||
    (yield* goalStore.open(host, directory)).some(({ status }) => status !== "queued") ||
    (yield* LocalJobStore.use((jobs) => jobs.unfinished(host, directory))).length > 0 ||
    (yield* alarmStore.openOnHost(host)).some((alarm) => alarm.directory === directory)
  )
})

const update = Effect.gen(function* () {
  const { host, directory } = yield* Sessions
  const project = yield* Project
  yield* project.setListed(host, directory, yield* hasWork)
})

/** Cheap for a project that is on the list, so that it can follow every change. */
export const listIfBusy = Effect.gen(function* () {
  const { host, directory } = yield* Sessions
  const project = yield* Project
  if (!(yield* project.listed(host)).includes(directory)) yield* update
}).pipe(logged("Listing the project"))

/**
 * The host loads nothing after a reboot, so a project with a bot or pending work is kept on a list
 * for `opencode-steward up`. It comes off when it is loaded or unloaded with neither.
 */
export const keepListed = Effect.gen(function* () {
  const settle = logged("Listing the project")(update)
  yield* Effect.acquireRelease(settle, () => settle)
  yield* Effect.schedule(listIfBusy, REGULARLY)
})
