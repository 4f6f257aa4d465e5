import { Effect, Redacted } from "effect"
import { headOf, type LocalJob, shortID, workFolderOf } from "../../domain/localJob/LocalJob.ts"
import { JobGit } from "../../services/JobGit.ts"
import { Settings } from "../../services/Settings.ts"
import { type Remote, Worktrees } from "../../services/Worktrees.ts"
import type { CheckTerms } from "../goal/inspect.ts"
import type { Owner } from "../job/owner.ts"
import { readyWorktree } from "../job/start.ts"
import { removeWorktree, stopSession, worktreeOf, worktreeWithOutput } from "../job/step.ts"
import { asOwner, dispatch, tellPerson } from "./ledger.ts"

/** Where submodules and LFS content come from, with the person's own credentials. */
export const remoteOf = ({ job }: LocalJob): Remote => ({
  directory: job.checkout,
  url: job.remoteUrl ?? job.checkout,
  forgeHost: "",
  token: Redacted.make(""),
})

/** Makes the worktree if it is not there, and sets it up. Gives what a step's work is compared with. */
export const prepare = Effect.fnUntraced(function* (row: LocalJob, owner: Owner = asOwner(row)) {
  const { include } = yield* JobGit
  return yield* readyWorktree(owner, {
    remote: remoteOf(row),
    base: Effect.succeed(row.base),
    tip: Effect.undefined,
    review: "step",
    furnish: include(worktreeOf(row.job)),
    setup:
      row.setup === null
        ? undefined
        : { command: row.setup, directory: workFolderOf(row), shellOf: row.sessionID },
  })
})

/** The job as if it were in a second worktree beside its own, where no worker ever is. */
export const twinOf = (row: LocalJob): LocalJob => {
  const { worktree, branch } = row.job
  const job = {
    worktree: `${worktree}-best`,
    branch: `${branch}-best`,
    sessions: [],
    isSetUp: false,
  }
  return { ...row, job: { ...row.job, ...job } }
}

/** For checks that run outside a step, with the shell of the session that started the job. */
export const checkTermsOf = (row: LocalJob) =>
  Settings.useSync(({ timing }): CheckTerms => ({
    directory: workFolderOf(row),
    sessionID: row.sessionID,
    checks: row.checks,
    timing,
  }))

/** Keeps the files that belong to no commit, and then puts the head's in their place. */
export const tidy = Effect.fnUntraced(function* (row: LocalJob) {
  const git = yield* JobGit
  const { staleFiles, job } = row
  if (staleFiles !== null && (yield* git.isThere(worktreeOf(job)))) {
    const session = job.sessions.at(-1)
    if (session !== undefined) yield* stopSession(session)
    // A kill while it was being made leaves a folder that only looks like a worktree.
    yield* remake(row, staleFiles.standOn)
    const worktree = yield* worktreeWithOutput(job)
    if (!staleFiles.isKept) {
      const commit = yield* git.shelve(worktree, staleFiles.standOn)
      yield* dispatch(row, { _tag: "FilesKept", commit })
      if (commit !== null && staleFiles.ofStep === null) {
        const line = `Job ${shortID(row)}: unreviewed changes in its worktree are kept as commit ${commit.slice(0, 12)}.`
        yield* tellPerson(row, line)
      }
    }
    const { withIgnored = false } = staleFiles
    if (withIgnored) yield* asOwner(row).record({ _tag: "WorktreeMade" })
    yield* git.reset(worktree, headOf(row), withIgnored)
  }
  yield* dispatch(row, { _tag: "FilesReplaced" })
})

/** Makes the worktree and its branch, if they are not there. The next step sets it up. */
export const remake = Effect.fnUntraced(function* (row: LocalJob, commit: string) {
  const worktrees = yield* Worktrees
  if (yield* worktrees.ensure(worktreeOf(row.job), commit)) {
    yield* asOwner(row).record({ _tag: "WorktreeMade" })
  }
})

/** For a job that has landed or was discarded. Its commits stay for `keepDays`. */
export const remove = Effect.fnUntraced(function* (row: LocalJob) {
  const git = yield* JobGit
  if (row.measure !== null) {
    const { job: twin } = twinOf(row)
    if (yield* git.isThere(worktreeOf(twin))) yield* git.reset(worktreeOf(twin), headOf(row), true)
    yield* removeWorktree(twin)
  }
  yield* removeWorktree(row.job)
  yield* dispatch(row, { _tag: "Removed", remains: "commits" })
})
