import { join } from "node:path"
import { Effect, FileSystem } from "effect"
import { MAX_PATCH_CHARACTERS } from "../../../domain/diff.ts"
import type { JobGit } from "../../../services/JobGit.ts"
import { jobsFolder } from "../../dataDirectory.ts"
import { readPatch } from "../changes.ts"
import { lines } from "../git.ts"
import { outputRecords } from "../output.ts"
import { readFiles } from "../worktrees/checkout.ts"
import { makeRunner } from "../worktrees/runner.ts"
import { commitAt, requireBranchName } from "../worktrees/repository.ts"
import { copyConfig, include, locate, readStarts, stamps, survey, trailers } from "./checkout.ts"
import { editFile, fastForward, pick, recommit } from "./landing.ts"
import { checkOut, forget, keepOnShelf, reset, shelve, unshelve } from "./shelf.ts"

export const makeOperations = Effect.fnUntraced(function* (dataDirectory: string) {
  const fs = yield* FileSystem.FileSystem
  const { perform, inProject, withFiles, withObjects } = yield* makeRunner(
    jobsFolder(dataDirectory),
  )

  return {
    survey: (directory) => perform(survey(directory)),
    isThere: ({ path }) => perform(fs.exists(join(path, ".git"))),
    locate: (directory, top, typed) => perform(locate(directory, top, typed)),
    readFiles: (folder, paths, maxBytes) => perform(readStarts(folder, paths, maxBytes)),
    include: (worktree) => perform(include(worktree, outputRecords(dataDirectory))),
    copyConfig: (worktree, folder) =>
      perform(copyConfig(worktree, folder, outputRecords(dataDirectory))),
    stamps: (top) => perform(stamps(top)),
    trailers: (directory, commit, name) => perform(trailers(directory, commit, name)),
    commits: (directory, { from, to }) =>
      inProject(directory, [from, to], ({ git }) =>
        Effect.map(git(["rev-list", "--reverse", to, `^${from}`, "--"]), lines),
      ),
    diff: (directory, span) =>
      withObjects(directory, [span.from, span.to], (own) =>
        readPatch(own, span, MAX_PATCH_CHARACTERS),
      ),
    patches: (directory, commits, maxLength) =>
      withObjects(directory, commits, (own) =>
        Effect.forEach(
          commits,
          (to) =>
            Effect.orElseSucceed(readPatch(own, { from: `${to}^`, to }, maxLength), () => null),
          { concurrency: 4 },
        ),
      ),

    keep: (worktree, commit) =>
      inProject(worktree.directory, [commit], (project) => keepOnShelf(project, worktree, commit)),
    filesNow: (worktree, head) =>
      withFiles(worktree, [head], (files) =>
        Effect.map(readFiles(files, head), ({ tree }) => tree),
      ),
    shelve: (worktree, head) => withFiles(worktree, [head], (files) => shelve(files, head)),
    unshelve: (worktree, head, commit) =>
      withFiles(worktree, [head, commit], (files) => unshelve(files, head, commit)),
    reset: (worktree, commit, withIgnored) =>
      withFiles(worktree, [commit], (files) => reset(files, commit, withIgnored)),
    forget: (worktree) => inProject(worktree.directory, [], (project) => forget(project, worktree)),

    editFile: (directory, where, edit) =>
      withObjects(directory, [where.tree, where.parent], (own) => editFile(own, where, edit)),
    checkOut: (worktree, commit, path) =>
      withFiles(worktree, [commit], (files) => Effect.asVoid(checkOut(files, commit, path))),

    branchTip: (directory, branch) =>
      inProject(directory, [], ({ git }) => commitAt(git, `refs/heads/${branch}`)),
    pick: (directory, commit, onto, plan) =>
      withObjects(directory, [commit, onto], (own) => pick(own, commit, onto, plan)),
    recommit: (directory, commit, tree, parent) =>
      withObjects(directory, [commit, tree, parent], (own) => recommit(own, commit, tree, parent)),
    fastForward: (directory, branch, span, plan) =>
      inProject(directory, [span.from, span.to], (project) =>
        requireBranchName(project, branch).pipe(
          Effect.andThen(fastForward(project, branch, span, plan)),
          Effect.asVoid,
        ),
      ),
  } satisfies Omit<JobGit["Service"], "worktrees" | "placeOf">
})
