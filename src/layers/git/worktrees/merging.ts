import { join } from "node:path"
import { Effect, FileSystem, Schema } from "effect"
import { recordFile } from "../../jsonFile.ts"
import { setEntries, writeIndex } from "../indexFile.ts"
import { shownName, withNames } from "../names.ts"
import { diffTrees } from "../trees.ts"
import { type Checkout, type Files, installIndex, readFiles, standOn } from "./checkout.ts"
import { type PrivateGit, STEWARD, writeCommit } from "./privateGit.ts"

/**
 * A change to the files, stored before the first of them is written. Merging a second time would
 * nest conflict markers, or take a half-written file for work.
 */
const Plan = Schema.Struct({
  before: Schema.String,
  after: Schema.String,
  conflicts: Schema.Array(Schema.String),
  applied: Schema.Boolean,
})
type Plan = typeof Plan.Type
const planFile = recordFile(Plan)

export const mergeCommits = Effect.fnUntraced(function* (
  { own }: Pick<Files, "own">,
  ours: string,
  theirs: string,
) {
  // The names appear in conflict markers.
  yield* own.git(["update-ref", "--stdin"], {
    input: `update refs/heads/ours ${ours}\nupdate refs/heads/theirs ${theirs}\n`,
  })
  const options = ["--write-tree", "--name-only", "--no-messages", "-z"]
  const [tree = "", ...conflicts] = yield* withNames(
    own.git,
    ["merge-tree", ...options, "ours", "theirs"],
    undefined,
    { allow: [1] },
  )
  return { tree, conflicts: conflicts.map(shownName) }
})

/** Before 2.40 git cannot be told a merge's base, so both trees become children of it. */
export const mergeTrees = Effect.fnUntraced(function* (
  own: PrivateGit,
  base: string,
  ours: string,
  theirs: string,
) {
  const child = (tree: string) =>
    writeCommit(own, { tree, parents: [base], message: "Files", author: STEWARD, at: 0 })
  return yield* mergeCommits({ own }, yield* child(ours), yield* child(theirs))
})

/** Writes the paths that the plan changes, and no others, over files that now make `current`. */
const apply = Effect.fnUntraced(function* (checkout: Checkout, current: string, plan: Plan) {
  const scratch = checkout.withIndex("target")
  const changes = yield* diffTrees(scratch, { from: plan.before, to: plan.after }, ["--no-renames"])
  yield* scratch(["read-tree", current])
  yield* setEntries(
    scratch,
    changes.map(({ path, after }) => ({ mode: "0", id: current, ...after, path })),
  )
  const target = yield* writeIndex(scratch)
  yield* checkout.withIndex("files")(["read-tree", "--reset", "-u", target])
  yield* installIndex(checkout, "files")
})

/** Adds to the files, which stand on commit `base`, what tree `target` changes against it. */
export const blend = Effect.fnUntraced(function* (
  checkout: Checkout,
  base: string,
  target: string,
) {
  const file = join(checkout.entry, `steward-${base}-${target}.json`)
  const { tree: current } = yield* readFiles(checkout, base)
  let plan = yield* planFile.read(file)
  if (plan === undefined) {
    const { tree, conflicts } = yield* mergeTrees(checkout.own, base, current, target)
    plan = { before: current, after: tree, conflicts, applied: false }
  }
  const wasUndone = current === plan.before
  if (plan.applied && !wasUndone) return plan.conflicts
  yield* planFile.write(file, { ...plan, applied: false })
  yield* apply(checkout, current, plan)
  yield* planFile.write(file, { ...plan, applied: true })
  return plan.conflicts
})

/** For files that start afresh, to which the same change may be added again. */
export const forgetBlends = Effect.fnUntraced(function* ({ entry }: Checkout) {
  const fs = yield* FileSystem.FileSystem
  for (const name of yield* fs.readDirectory(entry)) {
    if (/^steward-.*\.json$/.test(name)) yield* fs.remove(join(entry, name))
  }
})

export const carry = Effect.fnUntraced(function* (checkout: Checkout, from: string, onto: string) {
  const target = yield* checkout.own.git(["rev-parse", "--verify", `${onto}^{tree}`])
  const conflicts = yield* blend(checkout, from, target.trim())
  yield* standOn(checkout, onto)
  return conflicts
})

export const mergeIn = Effect.fnUntraced(function* (
  checkout: Checkout,
  head: string,
  other: string,
) {
  const { tree, conflicts } = yield* mergeCommits(checkout, head, other)
  const withFiles = yield* blend(checkout, head, tree)
  yield* standOn(checkout, head)
  return { tree, conflicts: [...new Set([...conflicts, ...withFiles])] }
})
