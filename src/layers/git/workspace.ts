import { join } from "node:path"
import { Context, Effect, FileSystem, Path } from "effect"
import { ChildProcessSpawner } from "effect/process"
import type { Site, Workspace, WorkspaceError } from "../../services/Workspace.ts"
import { withoutSecrets } from "../environment.ts"
import { listChanges, readDiff } from "./changes.ts"
import { freezeAttachment, readFromDisk, readFromTree } from "./files.ts"
import { exportTree, treeOf } from "./publishing.ts"
import { workspaceError } from "./git.ts"
import { listIgnoredSince } from "./ignored.ts"
import { findViolations, type Protection, recordProtected } from "./protection.ts"
import { createShadow, openShadow, type Shadow, writeTree } from "./shadow.ts"
import { makeLocks } from "../locks.ts"
import type * as Node from "../node.ts"
import { runShell } from "../shell.ts"
import { shellOf } from "../workerShells.ts"

type Step<A> = Effect.Effect<A, { readonly message: string }, Node.Platform>

export const makeWorkspace = Effect.fnUntraced(function* (dataDirectory: string) {
  const fs = yield* FileSystem.FileSystem
  const platform = Context.pick(
    FileSystem.FileSystem,
    Path.Path,
    ChildProcessSpawner.ChildProcessSpawner,
  )(yield* Effect.context<Node.Platform>())

  const recordsOf = (site: Site): string => join(dataDirectory, "snapshots", site.id)
  const gitDirectoryOf = (site: Site): string => join(recordsOf(site), "git")
  const protectionOf = (site: Site, pattern: string): Protection => ({
    directory: site.directory,
    pattern,
    records: recordsOf(site),
  })
  const perform = <A>(step: Step<A>): Effect.Effect<A, WorkspaceError> =>
    step.pipe(Effect.mapError(workspaceError), Effect.provide(platform))
  const inShadow = <A>(site: Site, use: (shadow: Shadow) => Step<A>) =>
    perform(Effect.flatMap(openShadow(gitDirectoryOf(site)), use))

  /** Outside git there is none. */
  const inAnyShadow = <A>(site: Site, use: (shadow?: Shadow) => Step<A>) =>
    Effect.flatMap(perform(fs.exists(gitDirectoryOf(site))), (inGit) =>
      inGit ? inShadow(site, use) : perform(use()),
    )

  const exclusively = makeLocks()
  const snapshot = Effect.fnUntraced(function* (site: Site, shadow: Shadow) {
    // A git that was killed leaves its lock behind.
    yield* fs.remove(join(gitDirectoryOf(site), "index.lock"), { force: true })
    return yield* writeTree(shadow)
  })

  return {
    keep: (site, span) => inShadow(site, (shadow) => exportTree(shadow, span)),
    begin: (site, from) =>
      perform(
        Effect.flatMap(createShadow(site.directory, gitDirectoryOf(site)), (shadow) =>
          shadow === undefined
            ? Effect.succeed(null)
            : from
              ? treeOf(shadow, from)
              : writeTree(shadow),
        ),
      ),
    snapshot: (site) => inShadow(site, (shadow) => exclusively(site.id, snapshot(site, shadow))),
    changes: (site, span) => inShadow(site, (shadow) => listChanges(shadow, span)),
    diff: (site, span, maxBytes) => inShadow(site, (shadow) => readDiff(shadow, span, maxBytes)),
    ignoredWrittenSince: (site, since) =>
      inShadow(site, (shadow) => listIgnoredSince(shadow, since)),
    protect: (site, glob) =>
      inAnyShadow(site, (shadow) => recordProtected(protectionOf(site, glob), shadow)),
    violations: (site, glob) =>
      inAnyShadow(site, (shadow) => findViolations(protectionOf(site, glob), shadow)),
    readFile: (site, tree, path, maxBytes) =>
      tree === null
        ? perform(readFromDisk(site.directory, path, maxBytes))
        : inShadow(site, (shadow) => readFromTree(shadow, tree, path, maxBytes)),
    largest: () => Effect.succeed([]),
    upstream: (_, baseline) => Effect.succeed({ tree: baseline, commits: [] }),
    recordOutput: () => Effect.void,
    output: () => Effect.succeed([]),
    freeze: (attachment) => perform(freezeAttachment(attachment)),
    run: (directory, command, timeoutMillis, sessionID) =>
      Effect.suspend(() => {
        const shell = shellOf(sessionID)
        const env = { ...shell.env, ...withoutSecrets(dataDirectory, directory, shell.env) }
        return runShell(directory, command, timeoutMillis, { ...shell, env })
      }).pipe(Effect.provide(platform)),
  } satisfies Omit<Workspace["Service"], "branch" | "recorded" | "discard">
})
