import { Effect } from "effect"
import { explainJob } from "../domain/localJob/describe.ts"
import { clipMiddle, printable } from "../domain/text.ts"
import type { JobView } from "../rpc.ts"
import { dialogsOf } from "./dialogs.ts"
import type { Host } from "./Host.ts"
import { jobMenu, jobName, jobsMenu } from "./jobs.ts"

const NO_JOB = "This repository has no job. /goal --worktree or /goal --plan starts one."

/** Adds "Jobs" to the palette. `/jobs` stays the server's, which has more to say than a menu can. */
export const registerJobsCommand = Effect.fnUntraced(function* (host: Host) {
  const { toast, choose, start } = yield* dialogsOf(host)

  const steer = Effect.fnUntraced(function* (job: JobView) {
    const menu = jobMenu(job)
    if (menu.options.length === 0) return yield* toast("info", `The job is ${job.status}.`)
    const choice = yield* choose(menu)
    if (choice === undefined) return
    if (choice === "read") {
      const text = clipMiddle(printable(explainJob(job)), 800)
      return yield* Effect.asVoid(Effect.promise(() => host.read(jobName(job), text)))
    }
    if (typeof choice !== "string") return host.openSession(choice.open)
    if (choice === "land") yield* toast("info", "Landing…")
    const { message } = yield* host.call("steerJob", { id: job.id, action: choice })
    yield* toast("success", message)
  })

  const browse = Effect.gen(function* () {
    const { jobs = [] } = yield* host.call("overview", {})
    if (jobs.length === 0) return yield* toast("info", NO_JOB)
    const id = yield* choose(jobsMenu(jobs))
    // The list may have been open for long.
    if (id !== undefined) yield* steer(yield* host.call("findJob", { id }))
  })

  host.addCommand({
    id: "steward.jobs",
    title: "Jobs",
    description: "Open a job's session; land, pause, resume or discard it",
    run: () => start(browse),
  })
})
