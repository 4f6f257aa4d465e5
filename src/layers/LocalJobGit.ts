import { basename, join } from "node:path"
import { Effect, Layer } from "effect"
import { JobGit } from "../services/JobGit.ts"
import { jobHome, jobsFolder } from "./dataDirectory.ts"
import * as Files from "./files.ts"
import * as GitWorktrees from "./GitWorktrees.ts"
import { onFirstUse } from "./onFirstUse.ts"

const load = Effect.promise(() => import("./git/jobs/operations.ts"))

const make = Effect.fnUntraced(function* (dataDirectory: string) {
  const operations = yield* onFirstUse(
    Effect.flatMap(load, ({ makeOperations }) => makeOperations(dataDirectory)),
    [
      "survey",
      "isThere",
      "locate",
      "readFiles",
      "include",
      "copyConfig",
      "stamps",
      "trailers",
      "commits",
      "diff",
      "patches",
      "keep",
      "filesNow",
      "shelve",
      "unshelve",
      "reset",
      "forget",
      "editFile",
      "checkOut",
      "branchTip",
      "pick",
      "recommit",
      "fastForward",
    ],
  )
  return JobGit.of({
    ...operations,
    worktrees: yield* GitWorktrees.make(jobsFolder(dataDirectory)),
    // Tools often take the folder's name for the project's.
    placeOf: (top, id, port) => join(jobHome(dataDirectory, { id, port }), basename(top) || "work"),
  })
})

export const layer = (dataDirectory: string): Layer.Layer<JobGit> =>
  Layer.provide(Layer.effect(JobGit, make(dataDirectory)), Files.layer)
