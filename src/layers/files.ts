// What a project with no work needs of the platform. The rest, in node.ts, is loaded later.
import * as NodeFileSystem from "@effect/platform-node-shared/NodeFileSystem"
import { Effect, FileSystem, type Layer, type PlatformError } from "effect"

export const layer: Layer.Layer<FileSystem.FileSystem> = NodeFileSystem.layer

/** Whether nothing is at the path, which is also so when a file stands where a folder should. */
export const isAbsent = ({ reason }: PlatformError.PlatformError): boolean =>
  reason._tag === "NotFound" || (reason.cause as { code?: string } | undefined)?.code === "ENOTDIR"

export const ifThere = <A, R>(read: Effect.Effect<A, PlatformError.PlatformError, R>) =>
  Effect.catchIf(read, isAbsent, () => Effect.undefined)

export const readIfThere = (path: string) =>
  FileSystem.FileSystem.use((fs) => ifThere(fs.readFileString(path)))
