import { join } from "node:path"
import { updateGoal } from "../../src/programs/goal/tools.ts"
import { noteToolCall } from "../../src/programs/goal/turns.ts"
import { Effect } from "effect"
import { type Files, Repository } from "./repository.ts"
import { SESSION, START, working } from "./simulation.ts"

type Answer = string | (() => string)

export const APPROVED = "verdict: approved\nreason: Fine."

export const asking = (...lines: string[]) => ["verdict: need-files", ...lines].join("\n")

export const claim = updateGoal(SESSION, "complete", "Done.")

/** The gate over real git, with a reviewer that gives these answers in turn, and then approves. */
export function reviewing(
  scratch: string,
  files: Files,
  answers: Answer[] = [],
  { git = true, options = {} } = {},
) {
  const repository = new Repository(scratch, files, { git })
  const requests: string[] = []
  const simulation = working({
    options,
    project: { directory: repository.directory, data: join(scratch, "data") },
    reviewer: (request) => {
      const answer = answers[requests.push(request) - 1] ?? APPROVED
      return typeof answer === "string" ? answer : answer()
    },
  })
  // Files bear real dates.
  simulation.jump(Date.now() - START)
  /** The worker writes files. */
  const write = (written: Files) =>
    Effect.suspend(() => {
      repository.write(written)
      return noteToolCall(SESSION, { tool: "write", input: written, output: "", failed: false })
    })
  return { repository, requests, simulation, write }
}
