import { join, relative, resolve, sep } from "node:path"
import { Effect, FileSystem } from "effect"
import { shellCommand } from "../../domain/shellWords.ts"
import type { Site, Workspace, WorkspaceError } from "../../services/Workspace.ts"
import { withoutSecrets } from "../environment.ts"
import { listChanges, listLargest, readDiff, readPatch } from "./changes.ts"
import { freezeAttachment, listTree, readFromDisk, readFromTree, searchTree } from "./lookUps.ts"
import { exportTree, openSubmodules, treeOf, writeTree } from "./snapshot.ts"
import { workspaceError } from "./git.ts"
import { listIgnoredSince } from "./ignored.ts"
import { shownName } from "./names.ts"
import { ownObjects } from "./objects.ts"
import { recordOriginals } from "./originals.ts"
import {
  copiesIn,
  currentOutput,
  everWritten,
  outputRecords,
  type OutputSite,
  recordOutput,
} from "./output.ts"
import { findTop } from "./project.ts"
import { findViolations, type Protection, recordProtected } from "./protection.ts"
import { createShadow, openShadow, type Shadow } from "./shadow.ts"
import { markWork, readWork, undo } from "./undo.ts"
import { changedOnlyByUpstream, followUpstream, recordStart } from "./upstream.ts"
import { watchFolder, watchShadow } from "./writes.ts"
import * as Node from "../node.ts"
import { runShell } from "../shell.ts"
import { shellOf } from "../workerShells.ts"

const LOOKUP_MILLIS = 5000

type Step<A> = Effect.Effect<A, { readonly message: string }, Node.Platform>

export const makeWorkspace = Effect.fnUntraced(function* (dataDirectory: string) {
  const fs = yield* FileSystem.FileSystem
  const platform = yield* Node.platform

  const recordsOf = (site: Site): string => join(dataDirectory, "snapshots", site.id)
  const gitDirectoryOf = (site: Site): string => join(recordsOf(site), "git")
  const protectionOf = (site: Site, pattern: string): Protection => ({
    directory: site.directory,
    pattern,
    records: recordsOf(site),
  })
  const perform = <A>(step: Step<A>): Effect.Effect<A, WorkspaceError> =>
    step.pipe(Effect.mapError(workspaceError), Effect.provide(platform))
  /** Makes a method of what works in a goal's shadow. */
  const inShadow =
    <Args extends ReadonlyArray<unknown>, A>(use: (shadow: Shadow, ...args: Args) => Step<A>) =>
    (site: Site, ...args: Args) =>
      perform(Effect.flatMap(openShadow(gitDirectoryOf(site)), (shadow) => use(shadow, ...args)))

  /** Outside git there is none. */
  const inAnyShadow = <A>(site: Site, use: (shadow?: Shadow) => Step<A>) =>
    Effect.flatMap(perform(fs.exists(gitDirectoryOf(site))), (exists) =>
      exists ? inShadow(use)(site) : perform(use()),
    )

  const outputOf = (top: string): OutputSite => ({ top, records: outputRecords(dataDirectory) })
  /** For each shadow whose writes are being watched, the files that its snapshots have read. */
  const reread = new Map<string, Set<string>>()
  const snapshot = Effect.fnUntraced(function* (shadow: Shadow) {
    const site = outputOf(shadow.top)
    const [output, copies] = yield* Effect.all([currentOutput(site), copiesIn(site)])
    const { tree, read } = yield* writeTree(shadow, output, new Set(copies))
    for (const path of read) reread.get(shadow.directory)?.add(path)
    return tree
  })

  const watchWrites = Effect.fnUntraced(function* (site: Site) {
    const shadow = yield* inAnyShadow(site, Effect.succeed)
    if (shadow === undefined) return yield* watchFolder(site.directory)
    const paths = new Set<string>()
    reread.set(shadow.directory, paths)
    yield* Effect.addFinalizer(() => Effect.sync(() => reread.delete(shadow.directory)))
    const writtenSince = watchShadow(shadow, paths)
    return Effect.fnUntraced(function* (since: number) {
      const written = yield* writtenSince(since)
      const output = new Set(written.length === 0 ? [] : yield* currentOutput(outputOf(shadow.top)))
      return written.filter((path) => !output.has(path)).map(shownName)
    }, perform)
  })

  const inGit = (shadow: Shadow, isBeforeChecks = false) => ({
    shadow,
    output: (isBeforeChecks ? everWritten : currentOutput)(outputOf(shadow.top)),
    changedByUpstream: changedOnlyByUpstream(shadow, snapshot(shadow)),
  })

  const begin = Effect.fnUntraced(
    function* (site: Site, from: string | null | undefined) {
      const top = yield* findTop(site.directory)
      if (top === undefined) return null
      const { shadow, objects, submodules } = yield* createShadow(top, gitDirectoryOf(site))
      if (from) {
        const given = yield* treeOf(shadow, from)
        yield* ownObjects(shadow, objects, given)
        return given
      }
      yield* openSubmodules(shadow, submodules)
      // Only this first snapshot may rest on the project's objects, as it takes hold of them next.
      const found = yield* snapshot({ ...shadow, writer: shadow.git })
      yield* ownObjects(shadow, objects, found)
      yield* Effect.all([recordStart(shadow, found), recordOriginals(shadow)], { concurrency: 2 })
      return found
    },
    (begun, site) =>
      Effect.onError(begun, () =>
        Effect.ignore(fs.remove(recordsOf(site), { recursive: true, force: true })),
      ),
  )

  const run: Workspace["Service"]["run"] = (directory, command, timeoutMillis, sessionID) =>
    Effect.suspend(() => {
      const shell = shellOf(sessionID)
      const env = { ...shell.env, ...withoutSecrets(dataDirectory, directory, shell.env) }
      return runShell(directory, command, timeoutMillis, { ...shell, env })
    }).pipe(Effect.provide(platform))

  return {
    keep: inShadow(exportTree),
    begin: (site, from) => perform(begin(site, from)),
    locator: (site) =>
      inShadow(({ top }) =>
        Effect.map(fs.realPath(site.directory), (real) => (path: string) => {
          const inProject = relative(site.directory, resolve(site.directory, path))
          return relative(top, resolve(real, inProject)).replaceAll(sep, "/")
        }),
      )(site),
    snapshot: inShadow(snapshot),
    changes: inShadow(listChanges),
    diff: inShadow(readDiff),
    patch: inShadow(readPatch),
    markWork: (site, mark) => inShadow(() => markWork(recordsOf(site), mark))(site),
    markedWork: (site) => perform(readWork(recordsOf(site))),
    undo: (site, baseline) =>
      inShadow(
        Effect.fnUntraced(function* (shadow) {
          const home = relative(shadow.top, yield* fs.realPath(site.directory)).replaceAll(sep, "/")
          return yield* undo({ shadow, records: recordsOf(site), home, baseline }, snapshot(shadow))
        }),
      )(site),
    ignoredWrittenSince: inShadow(listIgnoredSince),
    protect: (site, glob) =>
      inAnyShadow(site, (shadow) =>
        recordProtected(protectionOf(site, glob), shadow && inGit(shadow)),
      ),
    violations: (site, glob, { isBeforeChecks } = {}) =>
      inAnyShadow(site, (shadow) =>
        findViolations(protectionOf(site, glob), shadow && inGit(shadow, isBeforeChecks)),
      ),
    readFile: (site, tree, path, maxBytes) =>
      tree === null
        ? perform(readFromDisk(site.directory, path, maxBytes))
        : inShadow(readFromTree)(site, tree, path, maxBytes),
    search: inShadow(searchTree),
    list: inShadow(listTree),
    largest: (site, span) =>
      inAnyShadow(site, (shadow) => (shadow ? listLargest(shadow, span) : Effect.succeed([]))),
    upstream: (site, baseline) =>
      inAnyShadow(
        site,
        Effect.fnUntraced(function* (shadow) {
          const moved = shadow && (yield* followUpstream(shadow, baseline))
          return { tree: moved?.tree ?? baseline, commits: moved?.commits ?? [] }
        }),
      ),
    watchWrites,
    recordOutput: (directory) =>
      Effect.flatMap(findTop(directory), (top) =>
        top === undefined ? Effect.void : recordOutput(outputOf(top)),
      ).pipe(Effect.mapError(workspaceError), Effect.provide(platform)),
    output: Effect.fnUntraced(function* (directory) {
      const top = yield* findTop(directory)
      return top === undefined ? [] : (yield* currentOutput(outputOf(top))).map(shownName)
    }, perform),
    freeze: (attachment) => perform(freezeAttachment(attachment)),
    run,
    missingPrograms: (directory, programs, sessionID) =>
      Effect.filter(programs, (program) =>
        Effect.map(
          run(directory, shellCommand(["command", "-v", program]), LOOKUP_MILLIS, sessionID),
          ({ exitCode }) => exitCode !== null && exitCode !== 0,
        ),
      ),
  } satisfies Omit<Workspace["Service"], "branch" | "recorded" | "discard">
})
