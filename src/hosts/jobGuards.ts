import { resolve } from "node:path"
import { Effect, Predicate } from "effect"
import { refusal } from "../domain/Refusal.ts"
import type { ToolCall } from "../domain/session.ts"
import { isInside } from "../domain/text.ts"
import { isRetired } from "../programs/localJob/worker.ts"
import { Prompts } from "../services/Prompts.ts"
import { LocalJobStore } from "../services/store/localJobs.ts"
import type { Guards } from "./policy.ts"
import type { Lineage } from "./lineage.ts"

const WRITING_TOOLS: ReadonlySet<string> = new Set(["write", "edit"])

/** What the policy adds in the worktree of a person's job. The person's own rules decide the rest. */
export const makeGuards = (lineage: Lineage, directory: string, id: string): Guards => ({
  tools: [],
  workerOf: () => Effect.undefined,
  judge: () => Effect.undefined,

  inspect: Effect.fnUntraced(function* (
    _: string,
    { tool, input }: Pick<ToolCall, "tool" | "input">,
  ) {
    const { render } = yield* Prompts
    if (!WRITING_TOOLS.has(tool) || !Predicate.isObject(input)) return
    const path = resolve(directory, String(input["path"] ?? input["filePath"]))
    const { job } = (yield* LocalJobStore.use((jobs) => jobs.get(id))) ?? {}
    if (job === undefined || isInside(job.worktree, path) || !isInside(job.checkout, path)) return
    return yield* refusal(render("job/outside", { path: job.checkout, worktree: job.worktree }))
  }),

  guide: Effect.fnUntraced(function* (request) {
    const { rootID } = yield* lineage.of(request.sessionID)
    return (yield* isRetired(rootID)) ? rootID : undefined
  }),
})
