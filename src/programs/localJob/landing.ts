import { Effect } from "effect"
import { headOf, type LocalJob } from "../../domain/localJob/LocalJob.ts"
import { refusal } from "../../domain/Refusal.ts"
import { describeCheck, passed } from "../../domain/review/checks.ts"
import { namePaths } from "../../domain/review/objections.ts"
import { JobGit } from "../../services/JobGit.ts"
import { Prompts } from "../../services/Prompts.ts"
import { Scheduler } from "../../services/Scheduler.ts"
import { runChecks } from "../goal/inspect.ts"
import { worktreeOf, worktreeWithOutput } from "../job/step.ts"
import { dispatch, dispatchAndEndGoal } from "./ledger.ts"
import { withTicks } from "./plan.ts"
import { finishIfApproved } from "./steps.ts"
import { checkTermsOf, prepare } from "./worktree.ts"

/** Takes a landing one move further: a rebase, the checks, or at last the fast-forward. */
export const land = Effect.fn("land")(
  function* (known: LocalJob) {
    const git = yield* JobGit
    const row = yield* finishIfApproved(known)
    const { checkout, branch: own } = row.job
    const { branch } = row.origin
    const head = headOf(row)
    const tip = branch === null ? undefined : yield* git.branchTip(checkout, branch)
    if (branch === null || tip === undefined) {
      const why = branch === null ? "It was started on no branch" : `The branch ${branch} is gone`
      return yield* refusal(`${why}. Take its commits with git merge ${own}`)
    }
    // Also if the person has merged it, or only the record of the last try was lost.
    if (head === row.base || (yield* git.worktrees.contains(checkout, tip, head))) {
      return yield* dispatch(row, { _tag: "Landed" })
    }
    if (tip !== row.base || (!row.isChecked && row.current !== null)) {
      const all = yield* git.commits(checkout, { from: row.base, to: head })
      const missing = yield* git.commits(checkout, { from: tip, to: head })
      const commits = all.filter((commit) => missing.includes(commit))
      const begun = { _tag: "RebaseBegun", onto: tip, commits } as const
      return yield* dispatchAndEndGoal(row, begun)
    }
    if (!row.isChecked) return yield* checkAgain(row)
    yield* git.fastForward(checkout, branch, { from: tip, to: head }, row.plan?.path ?? null)
    return yield* dispatch(row, { _tag: "Landed" })
  },
  (landing, row) =>
    Scheduler.use(({ exclusively }) => exclusively(`landing in ${row.job.checkout}`, landing)).pipe(
      Effect.retry({
        while: (error) => error._tag === "WorktreeError" && error.reason === "moved",
      }),
    ),
)

const checkAgain = Effect.fnUntraced(function* (row: LocalJob) {
  const git = yield* JobGit
  const { render } = yield* Prompts
  if (row.checks.length === 0) return yield* dispatch(row, { _tag: "Checked" })
  yield* prepare(row)
  const checks = yield* runChecks(yield* checkTermsOf(row), row.repeat)
  // A check that changed the files has not passed on the commit's.
  const shelved = yield* git.shelve(yield* worktreeWithOutput(row.job), headOf(row))
  const failed = checks.filter((check) => !passed(check))
  if (failed.length === 0 && shelved === null) return yield* dispatch(row, { _tag: "Checked" })
  const output = failed.map(describeCheck).join("\n\n")
  return yield* dispatch(row, {
    _tag: "StepNeeded",
    title: `Make the checks pass on ${row.origin.branch}`,
    text: render("job/failing", { objective: row.objective, output }),
    shelved,
  })
})

/** Puts the next commit of a rebase on the head, or makes a step of it if it conflicts. */
export const replay = Effect.fnUntraced(function* (row: LocalJob) {
  const git = yield* JobGit
  const { render } = yield* Prompts
  const { checkout } = row.job
  const [old = ""] = row.toReplay
  const parent = headOf(row)
  const step = row.steps.find(({ commit }) => commit === old)
  const picked = yield* git.pick(checkout, old, parent, row.plan?.path ?? null)
  if (picked.conflicts.length > 0) {
    yield* git.keep(worktreeOf(row.job), picked.change)
    const paths = namePaths(picked.conflicts)
    return yield* dispatch(row, {
      _tag: "StepNeeded",
      title: `Resolve conflicts with ${row.origin.branch}`,
      text: render("job/conflict", { paths, text: step?.text ?? row.objective }),
      shelved: picked.change,
    })
  }
  const tree = yield* withTicks(row, step, { tree: picked.tree, parent })
  const commit = yield* git.recommit(checkout, old, tree, parent)
  yield* git.keep(worktreeOf(row.job), commit)
  return yield* dispatch(row, { _tag: "Replayed", commit })
})
