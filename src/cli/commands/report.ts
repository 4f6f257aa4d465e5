import { Effect, Option } from "effect"
import { Argument, Command, Flag } from "effect/cli"
import { refusal } from "../../domain/Refusal.ts"
import { isInside } from "../../domain/text.ts"
import { EXIT, Exited } from "../exit.ts"
import { Host } from "../Host.ts"
import { answer, remark } from "../output.ts"
import { askAround, projectRoot } from "../project.ts"

const newestRunOf = Effect.fnUntraced(function* (issue: number) {
  const host = yield* Host
  const tasks = yield* host.call(yield* projectRoot, "listTasks", {})
  const sessionID = tasks.findLast((task) => task.issue === issue)?.sessionID
  return sessionID ?? (yield* refusal(`No round for issue #${issue} has run here.`))
})

const goalReceipt = Effect.fnUntraced(function* (id: string | undefined) {
  const host = yield* Host
  const wanted = id === undefined ? {} : id.startsWith("ses_") ? { sessionID: id } : { goalID: id }
  return yield* askAround([process.cwd(), yield* projectRoot], (directory) =>
    host.call(directory, "report", wanted),
  )
})

/** Of the job or the goal that `id` names. With none: of this worktree's job, or else the newest. */
const receiptOf = Effect.fnUntraced(function* (id: string | undefined) {
  const host = yield* Host
  if (id?.startsWith("ses_")) return yield* goalReceipt(id)
  const jobs = yield* askAround([yield* projectRoot, process.cwd()], (directory) =>
    host.call(directory, "listJobs", {}),
  )
  // Jobs go first, since the ids of a job's goals start with its own.
  const named = jobs.find((job) =>
    id === undefined ? isInside(job.worktree, process.cwd()) : job.id.startsWith(id),
  )
  if (named) return yield* host.call(named.directory, "reportJob", { id: id ?? named.id })
  const newest = jobs.at(-1)
  if (id !== undefined || newest === undefined) return yield* goalReceipt(id)
  const ofGoal = yield* Effect.catchIf(
    goalReceipt(undefined),
    ({ reason }) => reason === "refused",
    () => Effect.undefined,
  )
  if (ofGoal !== undefined && ofGoal.goal.createdAt > newest.createdAt) return ofGoal
  return yield* host.call(newest.directory, "reportJob", { id: newest.id })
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
  },
  Effect.fnUntraced(function* ({ goal, issue }) {
    if (Option.isSome(goal) && Option.isSome(issue)) {
      yield* remark("Give a goal or --issue, not both.")
      return yield* new Exited({ code: EXIT.usage })
    }
    const named = Option.isSome(issue) ? Option.some(yield* newestRunOf(issue.value)) : goal
    const receipt = yield* receiptOf(Option.getOrUndefined(named))
    yield* answer(receipt, receipt.markdown)
  }),
).pipe(Command.withDescription("Print a goal's or a job's receipt as Markdown"))
