import assert from "node:assert/strict"
import { mkdtempSync, rmSync } from "node:fs"
import { tmpdir } from "node:os"
import { join } from "node:path"
import { Effect, Layer } from "effect"
import type { Goal, GoalID } from "../src/domain/goal/Goal.ts"
import type { LookUp } from "../src/domain/review/lookUps.ts"
import { byteLength } from "../src/domain/text.ts"
import * as GitWorkspace from "../src/layers/GitWorkspace.ts"
import * as SqliteStore from "../src/layers/SqliteStore.ts"
import { gather } from "../src/programs/goal/gather.ts"
import { answerLookUps } from "../src/programs/goal/consult.ts"
import { workUpTo } from "../src/programs/goal/work.ts"
import { withParts } from "../src/services/Store.ts"
import { Workspace } from "../src/services/Workspace.ts"
import { startedGoal } from "../test/support/goals.ts"
import { Repository } from "../test/support/repository.ts"
import { type Figure, median } from "./figures.ts"
import { manyFiles } from "./gate/workloads.ts"

const FILES = 100_000
const ROUNDS = 5
const ROOM = 60_000
const RARE = "src 77777"

/** Each with a part of its answer. */
const LOOK_UPS: Record<string, [LookUp, string]> = {
  "A search with one match": [{ kind: "search", pattern: RARE }, "src/777/77777.js:1:"],
  "A search that every file matches": [{ kind: "search", pattern: "export" }, "(Cut: "],
  "A list of one folder": [{ kind: "list", glob: "src/777" }, "src/777/77777.js"],
  "A list of every file": [{ kind: "list", glob: "*.js" }, "100,001 files"],
  "A file": [{ kind: "file", path: "src/777/77777.js" }, RARE],
}

const timed = <A, E, R>(effect: Effect.Effect<A, E, R>) =>
  Effect.suspend(() => {
    const start = performance.now()
    return Effect.map(effect, (value) => ({ value, millis: performance.now() - start }))
  })

const measure = Effect.fnUntraced(function* (repository: Repository) {
  const workspace = yield* Workspace
  const site = { id: "bench" as GoalID, directory: repository.directory }
  const goal: Goal = {
    ...startedGoal(),
    ...site,
    objective: "In lib.js, make `src` a constant.",
    baseline: yield* workspace.begin(site),
    reviewer: { providerID: "any", modelID: "any", inputTokens: 200_000 },
  }
  // Every file has the name that this removes.
  repository.write({ "lib.js": "export const SOURCE = 1\n" })
  const tree = yield* workspace.snapshot(site)
  const grep = timed(Effect.sync(() => repository.git("grep", "--line-number", RARE)))

  const figures: Figure[] = []
  for (const [name, [lookUp, expected]] of Object.entries(LOOK_UPS)) {
    const ours = timed(answerLookUps({ goal, tree, tag: "bench" }, [lookUp], ROOM))
    const rounds = yield* Effect.replicateEffect(Effect.all([ours, grep]), ROUNDS)
    assert.ok(rounds[0][0].value.includes(expected), rounds[0][0].value)
    figures.push({
      name: `${name}, ms`,
      values: {
        Steward: median(rounds.map(([own]) => own.millis)),
        "git grep": median(rounds.map(([, git]) => git.millis)),
      },
      target: {
        text: "Steward / git grep",
        result: median(rounds.map(([own, git]) => own.millis / git.millis)),
        limit: 2,
      },
    })
  }

  const findings = { checks: [], ignored: [], lastUnmet: [], work: yield* workUpTo(goal, tree) }
  const dossier = yield* gather(goal, { kind: "complete", text: "Done." }, findings)
  const bytes = byteLength(dossier!.parts.join(""))
  return figures.concat({
    name: "Evidence for a one-line change, bytes",
    values: { Steward: bytes },
    target: { text: "Steward", result: bytes, limit: 35_000 },
  })
})

export async function lookUps(): Promise<Figure[]> {
  const scratch = mkdtempSync(join(tmpdir(), "steward-"))
  using cleanup = new DisposableStack()
  cleanup.defer(() => rmSync(scratch, { recursive: true, force: true }))
  const files = { ...manyFiles("src", FILES), "lib.js": "export function src() {}\n" }
  const repository = new Repository(scratch, files, { git: false })
  repository.git("init", "--quiet")
  repository.git("config", "gc.auto", "0")
  repository.commit("Start")
  // A repository of this size has its objects in a pack.
  repository.git("repack", "-adq", "--window=0")

  const data = join(scratch, "data")
  const layer = Layer.mergeAll(GitWorkspace.layer(data), withParts(SqliteStore.layer(data)))
  return await Effect.runPromise(Effect.provide(measure(repository), layer))
}
