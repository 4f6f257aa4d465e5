import * as NodeChildProcessSpawner from "@effect/platform-node-shared/NodeChildProcessSpawner"
import * as NodePath from "@effect/platform-node-shared/NodePath"
import { Context, Effect, FileSystem, Layer, Path } from "effect"
import { ChildProcessSpawner } from "effect/process"
import * as Files from "./files.ts"

export type Platform = ChildProcessSpawner.ChildProcessSpawner | FileSystem.FileSystem | Path.Path

export const layer: Layer.Layer<Platform> = NodeChildProcessSpawner.layer.pipe(
  Layer.provideMerge(Layer.merge(Files.layer, NodePath.layer)),
)

/** The platform alone, so that providing it later brings no scope or logger along. */
export const platform: Effect.Effect<Context.Context<Platform>> = Effect.context<Platform>().pipe(
  Effect.map(
    Context.pick(FileSystem.FileSystem, Path.Path, ChildProcessSpawner.ChildProcessSpawner),
  ),
  Effect.provide(layer),
)
