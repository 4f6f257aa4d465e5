import * as NodeChildProcessSpawner from "@effect/platform-node-shared/NodeChildProcessSpawner"
import * as NodeFileSystem from "@effect/platform-node-shared/NodeFileSystem"
import * as NodePath from "@effect/platform-node-shared/NodePath"
import { Context, Effect, FileSystem, Layer, Path, type PlatformError } from "effect"
import { ChildProcessSpawner } from "effect/process"

export type Platform = ChildProcessSpawner.ChildProcessSpawner | FileSystem.FileSystem | Path.Path

export const layer: Layer.Layer<Platform> = NodeChildProcessSpawner.layer.pipe(
  Layer.provideMerge(Layer.merge(NodeFileSystem.layer, NodePath.layer)),
)

/** The platform alone, so that providing it later brings no scope or logger along. */
export const platform: Effect.Effect<Context.Context<Platform>, never, Platform> = Effect.map(
  Effect.context<Platform>(),
  Context.pick(FileSystem.FileSystem, Path.Path, ChildProcessSpawner.ChildProcessSpawner),
)

/** Whether nothing is at the path, which is also so when a file stands where a folder should. */
export const isAbsent = ({ reason }: PlatformError.PlatformError): boolean =>
  reason._tag === "NotFound" || (reason.cause as { code?: string } | undefined)?.code === "ENOTDIR"
