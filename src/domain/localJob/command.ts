import { Result } from "effect"
import { type Refusal, refusal } from "../Refusal.ts"
import { preview } from "../text.ts"
import { JOB_ACTIONS, type Wish } from "./LocalJob.ts"

export type JobsCommand =
  | { readonly _tag: "list" }
  | { readonly _tag: "diff" | "report"; readonly id: string | undefined }
  | { readonly _tag: "steer"; readonly id: string | undefined; readonly wish: Wish }

export const JOBS_HELP = `/jobs                     list this repository's jobs
/jobs report | diff [ID]  what it did, and what it changed
/jobs land [ID]           put its finished steps on the branch that it came from
/jobs pause | resume [ID]
/jobs back ID STEP        return to after that step
/jobs discard [ID]        remove it; resume brings it back
ID is the start of a job's id. Except with back, it can be left out when only one job is unfinished.`

export const parseJobsCommand = (input: string): Result.Result<JobsCommand, Refusal> => {
  const [word = "", id, step, ...rest] = input.trim().toLowerCase().split(/\s+/, 4)
  if (word === "back" && /^\d{1,6}$/.test(step ?? "") && rest.length === 0) {
    return Result.succeed({ _tag: "steer", id, wish: { action: "back", step: Number(step) } })
  }
  const action = JOB_ACTIONS.find((name) => name === word)
  if (step === undefined) {
    if (action !== undefined) return Result.succeed({ _tag: "steer", id, wish: { action } })
    if (word === "diff" || word === "report") return Result.succeed({ _tag: word, id })
    if (id === undefined && ["", "list", "status"].includes(word)) {
      return Result.succeed({ _tag: "list" })
    }
  }
  const problem =
    word === "back"
      ? "/jobs back needs the job's id and a step's number."
      : `There is no /jobs ${preview(input, 60)}.`
  return Result.fail(refusal(word === "help" ? JOBS_HELP : `${problem}\n${JOBS_HELP}`))
}
