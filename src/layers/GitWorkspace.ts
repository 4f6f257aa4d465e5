import { Effect, Layer } from "effect"
import { Workspace } from "../services/Workspace.ts"
import * as Node from "./node.ts"
import { onFirstUse } from "./onFirstUse.ts"

const load = Effect.promise(() => import("./git/workspace.ts"))

const make = (dataDirectory: string) =>
  onFirstUse(
    Effect.flatMap(load, ({ makeWorkspace }) => makeWorkspace(dataDirectory)),
    [
      "begin",
      "snapshot",
      "changes",
      "diff",
      "ignoredWrittenSince",
      "protect",
      "violations",
      "readFile",
      "keep",
      "discard",
      "freeze",
      "run",
    ],
  )

export const layer = (dataDirectory: string): Layer.Layer<Workspace> =>
  Layer.provide(Layer.effect(Workspace, make(dataDirectory)), Node.layer)
