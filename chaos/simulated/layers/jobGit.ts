import { Effect, Layer } from "effect"
import { JobGit } from "../../../src/services/JobGit.ts"
import { WorktreeError, Worktrees } from "../../../src/services/Worktrees.ts"
import { isTick, namesIn, PROJECT, treeOf } from "../Files.ts"
import type { Process } from "../Process.ts"

const PLAN = "PLAN.md"
export const IN_THE_WAY = "Your uncommitted work is in the way."
const COPY = "/copy-of-the-plan"

const lost = () => new WorktreeError({ reason: "failed", message: "git was cut off." })

/** Git for a person's jobs. A commit that adds `wish-7` conflicts with a branch that has `clash-7`. */
export const jobGitLayer = (process: Process): Layer.Layer<JobGit, never, Worktrees> =>
  Layer.unwrap(Worktrees.useSync((worktrees) => Layer.mock(JobGit, make(process, worktrees))))

const make = (process: Process, worktrees: Worktrees["Service"]) => {
  const { files, jobJudge } = process.world
  const read = <A>(name: string, answer: () => A) =>
    process.read(name, () => Effect.sync(answer), lost)
  const write = <A>(name: string, act: () => A) => process.write(name, () => Effect.sync(act), lost)

  /** The names `onto`, with a commit's change applied. */
  const apply = (commit: string, onto: ReadonlyArray<string>) => {
    const [parent = ""] = files.commits.get(commit)!.parents
    const [before, after] = [files.namesAt(parent), files.namesAt(commit)]
    const added = after.filter((name) => !before.includes(name))
    const kept = onto.filter((name) => after.includes(name) || !before.includes(name))
    const clashes = added.map((name) => name.replace("wish", "clash"))
    return {
      names: [...new Set([...kept, ...added])],
      conflicts: clashes.filter((name) => onto.includes(name) && !before.includes(name)),
    }
  }

  const fastForward = (from: string, to: string): Effect.Effect<void, WorktreeError> => {
    if (files.main !== from) return new WorktreeError({ reason: "moved", message: "It has moved." })
    const added = files.namesAt(to).filter((name) => !files.namesAt(from).includes(name))
    if (added.some((name) => files.uncommitted.has(name))) {
      return new WorktreeError({ reason: "refused", message: IN_THE_WAY })
    }
    jobJudge.landing(to)
    files.main = to
    for (const name of added) files.write(PROJECT, name)
    return Effect.void
  }

  return {
    worktrees: { ...worktrees, asFiles: (_, revision) => Effect.succeed(files.treeAt(revision)) },
    survey: () =>
      read("a survey", () => ({
        top: PROJECT,
        folder: "",
        branch: "main",
        commit: files.main,
        author: { name: "The person", email: "person@example.test" },
        remoteUrl: PROJECT,
        uncommitted: [...files.uncommitted],
        nearbyFiles: [],
      })),
    placeOf: (_, id) => `/jobs/${id}/project`,
    isThere: ({ path }) => Effect.sync(() => files.folders.has(path)),
    locate: () => Effect.succeed({ file: `${PROJECT}/${PLAN}`, path: PLAN, isIgnored: false }),
    readFiles: () => Effect.succeed([]),
    include: () => Effect.void,
    copyConfig: () => Effect.void,
    trailers: () => Effect.succeed([]),
    commits: (_, { from, to }) =>
      read("listing commits", () => files.history(to).filter((it) => !files.contains(from, it))),

    keep: () => write("keeping a commit", () => {}),
    shelve: ({ path }, head) =>
      write("setting work aside", () => {
        const tree = treeOf(files.at(path))
        return tree === files.treeAt(head) ? null : files.store({ tree, parents: [head] })
      }),
    unshelve: ({ path }, _, commit) =>
      write("taking work up again", () => {
        const { names, conflicts } = apply(commit, files.at(path))
        files.replace(path, names)
        return conflicts
      }),
    reset: ({ path }, commit) => write("a reset", () => files.replace(path, files.namesAt(commit))),
    forget: () => write("forgetting commits", () => {}),

    editFile: Effect.fnUntraced(function* (_, { tree, parent }, edit) {
      files.replace(COPY, namesIn(tree).filter(isTick))
      yield* edit(COPY, files.treeAt(parent))
      return treeOf([...new Set([...namesIn(tree).filter((it) => !isTick(it)), ...files.at(COPY)])])
    }),
    checkOut: ({ path }, commit) =>
      write("writing the plan", () =>
        files.replace(path, [
          ...files.at(path).filter((name) => !isTick(name)),
          ...files.namesAt(commit).filter(isTick),
        ]),
      ),

    branchTip: () => read("reading the branch", () => files.main),
    pick: (_, change, onto) =>
      read("a cherry-pick", () => {
        const { names, conflicts } = apply(change, files.namesAt(onto))
        return { tree: treeOf(names), conflicts, change }
      }),
    recommit: (_, commit, tree, parent) =>
      write("a rebased commit", () =>
        files.store({ ...files.commits.get(commit), tree, parents: [parent] }),
      ),
    fastForward: (_, __, { from, to }) =>
      process.write("a fast-forward", () => fastForward(from, to), lost),
  } satisfies Partial<JobGit["Service"]>
}
