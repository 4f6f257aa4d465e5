// How the project's jobs look: in the footer, in the sidebar and in their menu.
import { stateOf } from "../domain/goal/describe.ts"
import { explainJob, progressOf } from "../domain/localJob/describe.ts"
import { shortID, PARKED } from "../domain/localJob/LocalJob.ts"
import { isJobOver, jobNeedsPerson } from "../domain/standing.ts"
import { money, preview } from "../domain/text.ts"
import type { JobView } from "../rpc.ts"
import { type Line, type Span, span, type Tone } from "./line.ts"
import { type Menu, offer } from "./menus.ts"

const MAX_IN_SIDEBAR = 3

const isComplete = ({ status }: JobView): boolean => status === "complete"

const parkedIn = ({ steps }: JobView) => steps.filter(({ status }) => status === "parked")

const CATEGORIES = ["Needs you", "To land", "Under way", "Ended"] as const

const categoryOf = (job: JobView): (typeof CATEGORIES)[number] => {
  if (jobNeedsPerson(job)) return "Needs you"
  if (isJobOver(job)) return "Ended"
  return isComplete(job) ? "To land" : "Under way"
}

/** `jobs` are oldest first, and each category gets its newest first. */
const byUrgency = (jobs: ReadonlyArray<JobView>): ReadonlyArray<JobView> =>
  CATEGORIES.flatMap((category) => jobs.filter((job) => categoryOf(job) === category).toReversed())

const toneOf = (job: JobView): Tone => {
  if (job.status === "blocked") return "error"
  if (jobNeedsPerson(job)) return "warning"
  return isComplete(job) ? "success" : "info"
}

/** Counts the jobs of the most urgent category. */
export const jobsStatus = (jobs: ReadonlyArray<JobView>): Span | undefined => {
  const [first] = byUrgency(jobs)
  if (first === undefined || isJobOver(first)) return undefined
  const category = categoryOf(first)
  const alike = jobs.filter((job) => categoryOf(job) === category).length
  const words = category === "Needs you" && alike > 1 ? "need you" : category.toLowerCase()
  return span(toneOf(first), `/jobs: ${alike} ${words}`)
}

const jobLines = (job: JobView): ReadonlyArray<Line> => {
  const why = job.reason === PARKED ? "" : explainJob(job)
  return [
    [span("heading", "Job "), span("muted", `${shortID(job)} `), span(toneOf(job), stateOf(job))],
    [span("plain", preview(job.objective, 70))],
    [span("muted", [progressOf(job), money(job.usage.cost)].filter(Boolean).join(", "))],
    ...(why === "" ? [] : [[span("muted", preview(why, 200))]]),
    ...parkedIn(job)
      .slice(0, MAX_IN_SIDEBAR)
      .map(({ title, question }) => [
        span("warning", "? "),
        span("plain", `${preview(title, 40)}: ${preview(question ?? "", 120)}`),
      ]),
  ]
}

export const jobSections = (jobs: ReadonlyArray<JobView>): ReadonlyArray<ReadonlyArray<Line>> => {
  const open = byUrgency(jobs.filter((job) => !isJobOver(job)))
  const sections = open.slice(0, MAX_IN_SIDEBAR).map(jobLines)
  const more = open.length > MAX_IN_SIDEBAR ? `+ ${open.length - MAX_IN_SIDEBAR} more. ` : ""
  const hint: Line = [span("muted", `${more}Open: "Jobs" in the palette`)]
  return sections.map((lines, at) => (at === sections.length - 1 ? [...lines, hint] : lines))
}

export const jobName = (job: JobView): string => `${shortID(job)} ${preview(job.objective, 44)}`

/** A job is chosen by its id. */
export const jobsMenu = (jobs: ReadonlyArray<JobView>): Menu<string> => ({
  title: "Jobs",
  options: byUrgency(jobs).map((job) => ({
    category: categoryOf(job),
    value: job.id,
    title: jobName(job),
    footer: `${job.status} · ${money(job.usage.cost)}`,
  })),
})

export type JobChoice = "read" | "pause" | "resume" | "land" | "discard" | { readonly open: string }

export const jobMenu = (job: JobView): Menu<JobChoice> => {
  const isOver = isJobOver(job)
  // The folder of its sessions is gone with its worktree.
  const open = (sessionID: string | null, title: string) =>
    sessionID === null ? [] : offer(!isOver, { open: sessionID }, title)
  const isHeld = job.status === "paused" || job.status === "blocked"
  // The newest session of all may be one that is still being opened.
  const started = job.steps.flatMap(({ sessionID }) => sessionID ?? [])
  const newest = job.sessions.findLast((id) => started.includes(id))
  const hasWork = job.steps.some(({ commit, isLanded }) => commit !== null && !isLanded)
  return {
    title: jobName(job),
    options: [
      ...parkedIn(job).flatMap(({ title, sessionID }) =>
        open(sessionID, `Answer: ${preview(title, 50)}`),
      ),
      ...open(newest ?? null, "Open its session"),
      ...offer(job.detail !== null, "read", "Read why"),
      ...offer(!isOver && (hasWork || isComplete(job)), "land", "Land"),
      ...offer(!isOver && !isHeld && !isComplete(job), "pause", "Pause"),
      ...offer(isHeld || job.status === "discarded", "resume", "Resume"),
      ...offer(!isOver, "discard", "Discard"),
    ],
  }
}
