import { Effect, Layer } from "effect"
import { Workspace, WorkspaceError } from "../services/Workspace.ts"

const TREE = "unchanged"

/** A repository in which no file ever changes and every command succeeds without running. */
export const fakeWorkspace: Layer.Layer<Workspace> = Layer.succeed(Workspace, {
  begin: () => Effect.succeed(TREE),
  keep: () => Effect.void,
  snapshot: () => Effect.succeed(TREE),
  changes: () => Effect.succeed([]),
  diff: () => Effect.succeed([]),
  patch: () => Effect.succeed(""),
  markWork: () => Effect.void,
  markedWork: () => Effect.undefined,
  undo: () => Effect.succeed({ isRedo: false, changed: [], skipped: [], copies: "" }),
  locator: () => Effect.succeed((path: string) => path),
  largest: () => Effect.succeed([]),
  upstream: (_, baseline) => Effect.succeed({ tree: baseline, commits: [] }),
  recordOutput: () => Effect.succeed({ rewritten: Effect.succeed([]) }),
  output: () => Effect.succeed([]),
  branch: () => Effect.succeed(null),
  recorded: Effect.succeed([]),
  ignoredWrittenSince: () => Effect.succeed([]),
  protect: () => Effect.succeed(0),
  violations: () => Effect.succeed([]),
  readFile: () => Effect.fail(new WorkspaceError({ message: "there is no such file" })),
  search: () => Effect.succeed({ matches: [], isCut: false }),
  list: () => Effect.succeed([]),
  missingPrograms: () => Effect.succeed([]),
  discard: () => Effect.void,
  freeze: Effect.succeed,
  run: (_, command) => Effect.succeed({ command, exitCode: 0, timedOut: false, output: "" }),
})
