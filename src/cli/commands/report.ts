import { Effect, FileSystem, Option } from "effect"
import { Argument, Command, Flag } from "effect/cli"
import { onReason } from "../../domain/reason.ts"
import { refusal } from "../../domain/Refusal.ts"
import { isInside } from "../../domain/text.ts"
import type { Input } from "../../rpcMethods.ts"
import { answer, misused } from "../output.ts"
import { call } from "../Host.ts"
import { askInCheckout, callHere, projectRoot } from "../project.ts"

/** A job is asked about in its own project, and a goal in any. */
type Subject = { readonly directory: string; readonly jobID: string } | Input<"report">

const newestRunOf = Effect.fnUntraced(function* (issue: number) {
  const tasks = yield* callHere("listTasks", {})
  const sessionID = tasks.findLast((task) => task.issue === issue)?.sessionID
  return sessionID ?? (yield* refusal(`No round for issue #${issue} has run here.`))
})

/** The job or the goal that `id` names. With none: this worktree's job, or else the newest. */
const find = Effect.fnUntraced(function* (id: string | undefined) {
  if (id?.startsWith("ses_")) return { sessionID: id }
  const jobs = yield* askInCheckout((directory) => call(directory, "listJobs", {}))
  // Jobs go first, since the ids of a job's goals start with its own.
  const named = jobs.find((job) =>
    id === undefined ? isInside(job.worktree, process.cwd()) : job.id.startsWith(id),
  )
  if (named) return { directory: named.directory, jobID: id ?? named.id }
  if (id !== undefined) return { goalID: id }
  const newestGoal = { under: yield* projectRoot }
  const job = jobs.at(-1)
  if (job === undefined) return newestGoal
  const goal = yield* askInCheckout((directory) => call(directory, "findGoal", newestGoal)).pipe(
    onReason("refused", undefined),
  )
  const isGoalNewer = goal !== undefined && goal.createdAt > job.createdAt
  return isGoalNewer ? newestGoal : { directory: job.directory, jobID: job.id }
})

const printReceipt = Effect.fnUntraced(function* (subject: Subject) {
  const receipt =
    "jobID" in subject
      ? yield* call(subject.directory, "reportJob", { id: subject.jobID })
      : yield* askInCheckout((directory) => call(directory, "report", subject))
  yield* answer(receipt, receipt.markdown)
})

const writePage = Effect.fnUntraced(function* (subject: Subject, file: string) {
  const fs = yield* FileSystem.FileSystem
  const story =
    "jobID" in subject
      ? yield* call(subject.directory, "story", { jobID: subject.jobID })
      : yield* askInCheckout((directory) => call(directory, "story", subject))
  const { drawPage, readStyles } = yield* Effect.promise(() => import("../page/page.ts"))
  const page = drawPage(story, yield* readStyles)
  yield* Effect.catch(fs.writeFileString(file, page), ({ cause, message }) =>
    refusal(`The page could not be written. ${cause instanceof Error ? cause.message : message}`),
  )
  yield* answer({ id: story.id, file }, `Wrote ${file}`)
})

export const report = Command.make(
  "report",
  {
    goal: Argument.String("id").pipe(
      Argument.withDescription(
        "The start of a goal's or a job's id, or a session's id. Else the newest",
      ),
      Argument.optional,
    ),
    issue: Flag.Int("issue").pipe(
      Flag.withDescription("In place of a goal: the bot's newest round for this issue"),
      Flag.optional,
    ),
    html: Flag.String("html").pipe(
      Flag.withMetavar("FILE"),
      Flag.withDescription("Write one page with the timeline, the diffs and the cost"),
      Flag.optional,
    ),
  },
  Effect.fnUntraced(function* ({ goal, issue, html }) {
    if (Option.isSome(goal) && Option.isSome(issue)) {
      return yield* misused("Give a goal or --issue, not both.")
    }
    const named = Option.isSome(issue) ? Option.some(yield* newestRunOf(issue.value)) : goal
    const subject = yield* find(Option.getOrUndefined(named))
    yield* Option.isSome(html) ? writePage(subject, html.value) : printReceipt(subject)
  }),
).pipe(Command.withDescription("Print a goal's or a job's receipt, or write it as a web page"))
