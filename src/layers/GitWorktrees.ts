import { Effect, Layer } from "effect"
import { Worktrees } from "../services/Worktrees.ts"
import * as Files from "./files.ts"
import { onFirstUse } from "./onFirstUse.ts"
import { homeOf } from "./git/worktrees/names.ts"

const load = Effect.promise(() => import("./git/worktrees/operations.ts"))

export const make = Effect.fnUntraced(function* (dataDirectory: string) {
  const operations = yield* onFirstUse(
    Effect.flatMap(load, ({ makeOperations }) => makeOperations(dataDirectory)),
    [
      "pin",
      "fill",
      "asFiles",
      "treeToCommit",
      "gitVersion",
      "origin",
      "fetch",
      "readFromDefault",
      "ensure",
      "setAside",
      "carry",
      "mergeIn",
      "forkPoint",
      "commit",
      "contains",
      "push",
      "settle",
      "removeIfClean",
    ],
  )
  return Worktrees.of({
    ...operations,
    homeOf: (directory) => homeOf(dataDirectory, directory),
  })
})

export const layer = (dataDirectory: string): Layer.Layer<Worktrees> =>
  Layer.provide(Layer.effect(Worktrees, make(dataDirectory)), Files.layer)
