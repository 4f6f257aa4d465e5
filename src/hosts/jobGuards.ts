// A job's worker must leave the person's checkout alone. A call that plainly writes there is refused.
// No host can tell what else a shell command writes, so the checkout is looked at before and after it.
import { homedir } from "node:os"
import { resolve } from "node:path"
import { Effect } from "effect"
import { refusal } from "../domain/Refusal.ts"
import { isInside } from "../domain/text.ts"
import { commandOf, writtenPaths } from "../domain/writes.ts"
import { withHome } from "../layers/dataDirectory.ts"
import { destinationOf } from "../layers/git/worktrees/workFile.ts"
import { isRetired, reportStrayWrites } from "../programs/localJob/worker.ts"
import { logged } from "../programs/logged.ts"
import { JobGit } from "../services/JobGit.ts"
import { Prompts } from "../services/Prompts.ts"
import { LocalJobStore } from "../services/store/localJobs.ts"
import type { Lineage } from "./lineage.ts"
import type { Guards } from "./policy.ts"

/** With these, git tells where the checkout is. */
const ASKS_GIT = /worktree list|git-common-dir/

/** Links are followed, but for one that leads nowhere. */
const whereTo = (directory: string, path: string) => {
  const absolute = resolve(directory, withHome(path))
  return Effect.orElseSucceed(
    Effect.try(() => destinationOf(absolute)),
    () => absolute,
  )
}

const mentions = (checkout: string, input: unknown): boolean => {
  const text = JSON.stringify(input ?? null)
  const name = isInside(homedir(), checkout) ? checkout.slice(homedir().length) : checkout
  const spellings = [checkout, ...["~", "$HOME", "${HOME}"].map((home) => home + name)]
  return (
    ASKS_GIT.test(text) || spellings.some((it) => text.includes(JSON.stringify(it).slice(1, -1)))
  )
}

/** What the policy adds in the worktree of a person's job. The person's own rules decide the rest. */
export const makeGuards = (lineage: Lineage, directory: string, id: string): Guards => {
  const readJob = LocalJobStore.use((jobs) => jobs.get(id))
  /**
   * The root sessions that have named the checkout in a call. Only their commands are watched, since
   * the person goes on editing there, and a look at it takes time.
   */
  const watched = new Set<string>()
  /** The checkout as it was before each command that is running, by session and command. */
  const before = new Map<string, ReadonlyMap<string, string>>()

  return {
    tools: [],
    workerOf: () => Effect.undefined,
    judge: () => Effect.undefined,

    inspect: Effect.fnUntraced(function* (sessionID, call) {
      const { render } = yield* Prompts
      const command = commandOf(call)
      const paths = writtenPaths(call)
      if (command === undefined && paths.length === 0) return
      const { job } = (yield* readJob) ?? {}
      if (job === undefined) return
      const { rootID } = yield* lineage.of(sessionID)
      if (mentions(job.checkout, call.input)) watched.add(rootID)

      const worktree = yield* whereTo(directory, job.worktree)
      const targets = yield* Effect.forEach(paths, (path) => whereTo(directory, path))
      if (targets.some((it) => isInside(job.checkout, it) && !isInside(worktree, it))) {
        return yield* refusal(render("job/outside", { path: job.checkout, worktree: job.worktree }))
      }
      if (command === undefined || !watched.has(rootID)) return
      const look = JobGit.use(({ stamps }) => stamps(job.checkout))
      const stamps = yield* logged("Looking at the checkout")(look)
      if (stamps !== undefined) before.set(`${rootID} ${command}`, stamps)
    }),

    afterCall: Effect.fnUntraced(function* (rootID, call) {
      const command = commandOf(call)
      const stamps = before.get(`${rootID} ${command}`)
      before.delete(`${rootID} ${command}`)
      const row = stamps && (yield* readJob)
      if (row && command !== undefined) yield* reportStrayWrites(row, command, stamps)
    }),

    guide: Effect.fnUntraced(function* (request) {
      const { rootID } = yield* lineage.of(request.sessionID)
      return (yield* isRetired(rootID)) ? rootID : undefined
    }),
  }
}
