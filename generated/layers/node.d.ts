// Made from src/ by `npm run generate`. Do not edit.
import { Context, Effect, FileSystem, Layer, Path, type PlatformError } from "effect";
import { ChildProcessSpawner } from "effect/process";
export type Platform = ChildProcessSpawner.ChildProcessSpawner | FileSystem.FileSystem | Path.Path;
export declare const layer: Layer.Layer<Platform>;
/** The platform alone, so that providing it later brings no scope or logger along. */
export declare const platform: Effect.Effect<Context.Context<Platform>, never, Platform>;
/** Whether nothing is at the path, which is also so when a file stands where a folder should. */
export declare const isAbsent: ({ reason }: PlatformError.PlatformError) => boolean;
