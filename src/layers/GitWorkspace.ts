import { join } from "node:path"
import { Effect, FileSystem, Layer } from "effect"
import { Workspace, WorkspaceError } from "../services/Workspace.ts"
import * as Files from "./files.ts"
import { makeBranchReader } from "./git/branch.ts"
import { onFirstUse } from "./onFirstUse.ts"
import { withDefaults } from "./withMethods.ts"

const load = Effect.promise(() => import("./git/workspace.ts"))

const make = Effect.fnUntraced(function* (dataDirectory: string) {
  const fs = yield* FileSystem.FileSystem
  const snapshots = join(dataDirectory, "snapshots")
  const withGit = yield* onFirstUse(
    Effect.flatMap(load, ({ makeWorkspace }) => makeWorkspace(dataDirectory)),
    [
      "begin",
      "snapshot",
      "changes",
      "diff",
      "patch",
      "markWork",
      "markedWork",
      "undo",
      "locator",
      "largest",
      "upstream",
      "recordOutput",
      "watchWrites",
      "output",
      "ignoredWrittenSince",
      "protect",
      "violations",
      "readFile",
      "search",
      "list",
      "missingPrograms",
      "keep",
      "freeze",
      "run",
    ],
  )

  return Workspace.of({
    ...withGit,
    branch: makeBranchReader(fs),
    recorded: Effect.orElseSucceed(fs.readDirectory(snapshots), () => []),
    discard: ({ id }) =>
      Effect.ignore(fs.remove(join(snapshots, id), { recursive: true, force: true }), {
        log: true,
      }),
  })
})

export const layer = (dataDirectory: string): Layer.Layer<Workspace> =>
  Layer.provide(Layer.effect(Workspace, make(dataDirectory)), Files.layer)

const cannotLook = () =>
  Effect.fail(new WorkspaceError({ message: "this workspace can only give files by name" }))

const cannotUndo = () =>
  Effect.fail(new WorkspaceError({ message: "This workspace cannot show or undo a goal's work." }))

/** What a workspace does in place of each method that came after the first release. */
export const ADDED_METHODS = {
  locator: () => Effect.succeed((path: string) => path),
  largest: () => Effect.succeed([]),
  upstream: (_, baseline) => Effect.succeed({ tree: baseline, commits: [] }),
  recordOutput: () => Effect.void,
  watchWrites: () => Effect.succeed(() => Effect.succeed([])),
  output: () => Effect.succeed([]),
  branch: () => Effect.succeed(null),
  recorded: Effect.succeed([]),
  patch: cannotUndo,
  markWork: () => Effect.void,
  markedWork: () => Effect.undefined,
  undo: cannotUndo,
  search: cannotLook,
  list: cannotLook,
  missingPrograms: () => Effect.succeed([]),
} satisfies Partial<Workspace["Service"]>

export const withAddedMethods = withDefaults(Workspace, ADDED_METHODS)
