import { randomUUID } from "node:crypto"
import { Clock, Effect } from "effect"
import type { JobRequest } from "../../domain/goal/command.ts"
import { JobID, newJob } from "../../domain/job/Job.ts"
import { jobAnnouncement } from "../../domain/localJob/describe.ts"
import {
  hasEnded,
  isUnderWay,
  type JobPlan,
  type LocalJob,
  newLocalJob,
  newStep,
} from "../../domain/localJob/LocalJob.ts"
import { branchFor, impliedSetup, isProjectConfig, portFor } from "../../domain/localJob/place.ts"
import { transition } from "../../domain/localJob/transition.ts"
import { describePlan, nameLaterSteps } from "../../domain/plan/Plan.ts"
import { onReason } from "../../domain/reason.ts"
import { refusal } from "../../domain/Refusal.ts"
import { type Attachment, PLAN_AGENT } from "../../domain/session.ts"
import { preview } from "../../domain/text.ts"
import { JobGit, type Located } from "../../services/JobGit.ts"
import { Notifier } from "../../services/Notifier.ts"
import { Prompts } from "../../services/Prompts.ts"
import { Reviewer } from "../../services/Reviewer.ts"
import { Scheduler } from "../../services/Scheduler.ts"
import { Sessions } from "../../services/Sessions.ts"
import { Settings } from "../../services/Settings.ts"
import { LocalJobStore } from "../../services/store/localJobs.ts"
import { draftGoal, requireRoot, testsFor } from "../goal/start.ts"
import { localJobLoop } from "../loops.ts"
import { tellPerson } from "./ledger.ts"
import { withMeasure } from "./measure.ts"
import { readPlan } from "./plan.ts"

/** Stores a job, and leaves the work to the project's loop. */
export const createJob = Effect.fn("createJob")(
  function* (sessionID: string, request: JobRequest, attachments: ReadonlyArray<Attachment>) {
    const { host, directory } = yield* Sessions
    const { owner, poke } = yield* Scheduler
    const git = yield* JobGit
    const jobs = yield* LocalJobStore
    const settings = yield* Settings

    const { agent } = yield* requireRoot(sessionID)
    if (agent === PLAN_AGENT) {
      return yield* refusal("The plan agent cannot do the work. Switch to another agent first.")
    }
    const now = yield* Clock.currentTimeMillis
    const others = (yield* jobs.recent(host, now)).filter((it) => !hasEnded(it))
    if (others.some(({ job }) => directory.startsWith(job.worktree))) {
      return yield* refusal("This is a job's worktree. Start another job from your own checkout.")
    }
    const found = yield* git.survey(directory)
    const located =
      request.plan === undefined ? undefined : yield* git.locate(directory, found.top, request.plan)
    // A mention attaches its file, and every step would then carry the whole plan.
    const planUri = located && `file://${encodeURI(located.file)}`
    const attached = attachments.filter(({ uri }) => uri !== planUri)
    const draft = yield* draftGoal(sessionID, request, attached)
    if (draft.problem !== undefined) return yield* refusal(`Nothing was started. ${draft.problem}`)
    const { parent: model } = yield* Reviewer.use(({ candidates }) => candidates(sessionID))

    const id = JobID.make(randomUUID().replaceAll("-", "").slice(0, 16))
    const objective = request.objective || `Carry out ${request.plan}`
    const port = portFor(id, others)
    const place = {
      id,
      checkout: found.top,
      branch: branchFor(request.objective || (request.plan ?? ""), id),
      worktree: git.placeOf(found.top, id, port),
    }
    const implied = settings.setup === undefined ? impliedSetup(found) : undefined
    const blank = newLocalJob(
      {
        id,
        host,
        owner,
        directory,
        sessionID,
        port,
        objective,
        checks: draft.goal.checks,
        protect: draft.goal.protect,
        repeat: draft.goal.repeat,
        files: draft.files,
        allowance: request.budget,
        worker: { model: model ?? null, agent: agent ?? null },
        setup: settings.setup ?? implied?.command ?? null,
        plan: null,
        measure: null,
        origin: {
          branch: found.branch,
          commit: found.commit,
          folder: found.folder,
          author: found.author,
        },
        job: { ...newJob(id, place), head: found.commit, remoteUrl: found.remoteUrl },
        steps: [
          newStep({
            key: "objective",
            source: "objective",
            title: preview(objective, 100),
            text: objective,
          }),
        ],
      },
      now,
    )
    const { row, steps } = request.measure
      ? { row: yield* withMeasure(blank, request.measure), steps: undefined }
      : yield* withPlan(blank, request, located, others)

    // While another job's worker runs, git's settings may not be the person's.
    const isAlone = !others.some((it) => it.job.checkout === found.top && isUnderWay(it))
    if (isAlone && git.worktrees.pin) yield* git.worktrees.pin(found.top, "now")
    yield* jobs.insert(row)
    yield* Notifier.use((notifier) => notifier.changed)
    yield* poke(localJobLoop(directory))
    const uncommitted = found.uncommitted.filter(
      (path) => path !== row.plan?.path && !isProjectConfig(found.folder, path.replace(/\/$/, "")),
    )
    const tests = yield* testsFor(draft.goal)
    const facts = {
      steps,
      uncommitted,
      tests,
      lockFile: implied?.lockFile,
      defaults: settings.budget,
    }
    const line = [jobAnnouncement(row, facts), ...draft.notices].join("\n")
    return yield* Effect.as(tellPerson(row, line), line)
  },
  // So that no two jobs take one port, or one plan.
  (creating) => Scheduler.use(({ exclusively }) => exclusively("creating a job", creating)),
)

/** Gives the job its plan's steps, or the one step of writing that plan, with a line about them. */
const withPlan = Effect.fnUntraced(function* (
  blank: LocalJob,
  { plan: typed, keepGoing = false, objective }: JobRequest,
  located: Located | undefined,
  others: ReadonlyArray<LocalJob>,
) {
  if (typed === undefined || located === undefined) return { row: blank, steps: undefined }
  const { render } = yield* Prompts
  const { file, path, isIgnored } = located
  const twin = others.find(
    (it) => it.plan?.file === file && it.origin.branch === blank.origin.branch,
  )
  const empty = { prose: "", criteria: [], links: [], rejections: 0, isAccepted: false }
  const plan: JobPlan = { file, path, keepGoing, ...empty }
  const row: LocalJob = { ...blank, plan, steps: [] }
  const warning = twin
    ? `\nWarning: job ${twin.id.slice(0, 8)} has steps of this plan that are not landed, so they are done again.`
    : ""

  const read = yield* readPlan(row, plan, file).pipe(onReason("missing", undefined))
  if (read === undefined) {
    if (objective === "") {
      return yield* refusal(
        `There is no ${typed}. To have it written first, give an objective too.`,
      )
    }
    if (path === null || isIgnored) {
      return yield* refusal(
        `There is no ${typed}, and git would not track it, so nobody could review it. Name another path.`,
      )
    }
    const text = render("job/draft", {
      path: /^[/~$]/.test(typed) ? `${blank.job.worktree}/${path}` : typed,
      objective,
    })
    const draft = newStep({ key: "draft", source: "draft", title: `Write the plan ${path}`, text })
    return {
      row: { ...row, steps: [draft] },
      steps: `${typed} does not exist, so the first step is to write it.`,
    }
  }

  const statusOf = (key: string, status: "pending" | "skipped") =>
    read.landed.includes(key) ? "skipped" : status
  const steps = read.plan.steps.map((step) => ({
    ...step,
    status: statusOf(step.key, step.status),
  }))
  if (!steps.some(({ status }) => status === "pending")) {
    return yield* refusal(
      `Nothing is left to do: every step of ${typed} is ticked, optional or landed.`,
    )
  }
  const landed =
    read.landed.length === 0 ? "" : ` Landed already, and counted as ticked: ${read.landed.length}.`
  const found = { ...read.plan, steps }
  const lines = [`${typed} has ${describePlan(found)}${landed}`, ...nameLaterSteps(found)]
  return { row: transition(row, read, row.createdAt), steps: lines.join("\n") + warning }
})
