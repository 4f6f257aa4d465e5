// Made from src/ by `npm run generate`. Do not edit.
import { Context, type Effect, type Stream } from "effect";
import type { Changes, Notice } from "../domain/notice.ts";
declare const Notifier_base: Context.ServiceClass<Notifier, "opencode-steward/Notifier", {
    readonly notify: (notice: Notice) => Effect.Effect<void>;
    /** Says that a goal or an alarm is no longer as clients last read it. */
    readonly changed: Effect.Effect<void>;
    /** Says the same of a project's bot or one of its tasks. */
    readonly botChanged: (directory: string) => Effect.Effect<void>;
    /** What the host is to pass on to its clients. Changes that come close together are one. */
    readonly notices: Stream.Stream<Notice>;
    readonly changes: Stream.Stream<Changes>;
}>;
/** Tells people and clients what happened. It never fails, and never keeps its caller waiting. */
export declare class Notifier extends Notifier_base {
}
export {};
