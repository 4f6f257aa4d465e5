import { Effect, Schema } from "effect"
import { type Git, lines } from "./git.ts"

// Git does not record where a commit was made, but its reflogs say how each came here. A commit is
// upstream's only if they show a fetch bringing it, so without them everything is the goal's work.
const MADE_HERE =
  /^(commit|cherry-pick|revert|am)\b|^[^]*?(\((pick|reword|edit|squash|fixup|continue|merge)\):|: Merge made )/
const FETCHED = /^(fetch|pull|initial pull)\b(?!.*\(finish\):)/
const PULLED_BY_MERGE = /^pull\b.*: Merge made /
const REMOTE_BRANCH = /^refs\/remotes\/(?!.*\/HEAD$)/
const PUSHED = "update by push"
/** Enough for one to outlast an amend or a rebase, and the collection after it. */
const ANCESTORS_KEPT = 100

/** Where a clone stood when a goal began. */
export const Position = Schema.Struct({
  /** HEAD, and then its ancestors. */
  history: Schema.Array(Schema.String),
  remotes: Schema.Array(Schema.String),
})
export type Position = typeof Position.Type

export interface Commit {
  readonly id: string
  readonly parents: ReadonlyArray<string>
  /** "shortid subject" */
  readonly title: string
}

/** Parents come before their children. */
type Graph = ReadonlyMap<string, Commit>

const linesOf = (git: Git, args: ReadonlyArray<string>, input?: ReadonlyArray<string>) =>
  Effect.map(git(args, { input: input?.map((line) => `${line}\n`).join("") }), lines)

export const readPosition = (git: Git) =>
  Effect.all(
    {
      history: linesOf(git, ["rev-list", "--ignore-missing", `-${ANCESTORS_KEPT}`, "HEAD", "--"]),
      remotes: linesOf(git, ["rev-parse", "--remotes"]),
    },
    { concurrency: 2 },
  )

/** The ids of those revisions that exist. */
const resolve = (git: Git, revisions: ReadonlyArray<string>) =>
  Effect.map(linesOf(git, ["cat-file", "--batch-check=%(objectname)"], revisions), (found) =>
    found.filter((line) => !line.includes(" ")),
  )

const readGraph = Effect.fnUntraced(function* (
  git: Git,
  tips: ReadonlyArray<string>,
  { history }: Position,
) {
  const order = ["--topo-order", "--reverse", "--encoding=UTF-8", "--format=%H%x00%P%x00%h %s"]
  const revisions = [...tips, ...history.map((id) => `^${id}`)]
  const listed = yield* linesOf(
    git,
    ["rev-list", "--ignore-missing", ...order, "--stdin"],
    revisions,
  )
  const commits = listed
    .filter((line) => line.includes("\0"))
    .map((line): Commit => {
      const [id = "", parents = "", title = ""] = line.split("\0")
      return { id, parents: parents.split(" ").filter((parent) => parent !== ""), title }
    })
  return new Map(commits.map((commit) => [commit.id, commit]))
})

const ancestorsOf = (graph: Graph, tips: Iterable<string>): ReadonlySet<string> => {
  const found = new Set(tips)
  for (const id of found) for (const parent of graph.get(id)?.parents ?? []) found.add(parent)
  return found
}

const descendantsOf = (graph: Graph, roots: Iterable<string>): ReadonlySet<string> => {
  const found = new Set(roots)
  for (const { id, parents } of graph.values()) {
    if (parents.some((parent) => found.has(parent))) found.add(id)
  }
  return found
}

const readReflogs = Effect.fnUntraced(function* (git: Git) {
  const log = ["log", "--walk-reflogs", "--all", "--no-show-signature", "--format=%H %gD %gs", "--"]
  const entries = (yield* linesOf(git, log)).map((line) => {
    const [, id = "", ref = "", action = ""] = /^(\w+) (\S+?)@\{.*?\} ?(.*)/s.exec(line) ?? []
    return { id, ref, action }
  })
  const idsWhere = (holds: (action: string) => boolean): ReadonlyArray<string> =>
    entries.filter(({ action }) => holds(action)).map(({ id }) => id)
  const oldest = new Map(entries.map(({ ref, action }) => [ref, action]))
  const beforeTheLog = [...oldest]
    .filter(([ref, action]) => REMOTE_BRANCH.test(ref) && !/: storing \w+$/.test(action))
    .map(([ref]) => `${ref}@{1980-01-01}`)
  const merges = idsWhere((action) => PULLED_BY_MERGE.test(action))
  const mergedIn = merges.map((id) => `${id}^2`)
  return {
    made: idsWhere((action) => MADE_HERE.test(action)),
    fetched: [
      ...idsWhere((action) => FETCHED.test(action) && !MADE_HERE.test(action)),
      ...(yield* resolve(git, mergedIn)),
    ],
    /** What a remote had from us, or from before its log, which may since have expired. */
    sent: [...idsWhere((action) => action === PUSHED), ...(yield* resolve(git, beforeTheLog))],
  }
})

/** A change to make to the baseline: from one commit, or from nothing, to another. */
export interface Step {
  readonly from: string | undefined
  readonly to: string
}

/**
 * The commits from other clones that HEAD has taken in since `start`, oldest first, and the steps
 * that give their changes. `known` were found to be such before.
 */
export const findArrivals = Effect.fnUntraced(function* (
  git: Git,
  start: Position,
  known: ReadonlyArray<string>,
) {
  const gained = yield* readGraph(git, ["HEAD", "MERGE_HEAD"], start)
  if (gained.size === 0) return { commits: [], steps: [] }
  const { made, fetched, sent } = yield* readReflogs(git)
  const graph = yield* readGraph(git, [...gained.keys(), ...fetched, ...start.remotes], start)

  // What was sent comes back with the next fetch, under the commits of others.
  const ours = new Set(made)
  const certain = ancestorsOf(graph, [...start.remotes, ...known])
  for (const tip of new Set(sent.filter((id) => graph.has(id)))) {
    const later = descendantsOf(graph, [tip])
    const independent = fetched.filter((id) => id === tip || !later.has(id))
    const theirs = ancestorsOf(graph, independent)
    for (const id of ancestorsOf(graph, [tip]))
      if (!theirs.has(id) && !certain.has(id)) ours.add(id)
  }
  const brought = ancestorsOf(graph, [...fetched, ...start.remotes])
  const isKnown = new Set(known)
  const commits = [...gained.values()].filter(
    ({ id }) => isKnown.has(id) || (brought.has(id) && !ours.has(id)),
  )
  return { commits, steps: yield* stepsFor(git, start, gained, commits) }
})

const stepsFor = Effect.fnUntraced(function* (
  git: Git,
  start: Position,
  gained: Graph,
  arrived: ReadonlyArray<Commit>,
) {
  const isArrived = new Set(arrived.map(({ id }) => id))
  const work = [...gained.keys()].filter((id) => !isArrived.has(id))
  const holdsWork = descendantsOf(gained, work)
  const pure = arrived.filter(({ id }) => !holdsWork.has(id))
  const covered = new Set(pure.flatMap(({ parents }) => parents))

  const steps: Array<Step> = []
  const applied = (yield* resolve(git, start.history)).slice(0, 1)
  for (const { id } of pure.filter((commit) => !covered.has(commit.id))) {
    const base =
      applied.length === 0 ? "" : yield* git(["merge-base", id, ...applied], { allow: [1] })
    steps.push({ from: base.trim() || undefined, to: id })
    applied.push(id)
  }
  // The tree of a commit on top of the goal's work holds that work, so only its own change counts.
  for (const { id, parents } of arrived) {
    if (holdsWork.has(id) && parents.length === 1) steps.push({ from: parents[0], to: id })
  }
  return steps
})
