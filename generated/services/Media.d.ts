// Made from src/ by `npm run generate`. Do not edit.
import { Context, type Effect, Schema } from "effect";
import type { Attachment } from "../domain/session.ts";
declare const MediaError_base: Schema.Class<MediaError, Schema.TaggedStruct<"MediaError", {
    readonly message: Schema.String;
    readonly cause: Schema.optional<Schema.Defect>;
}>, import("effect/Cause").YieldableError>;
export declare class MediaError extends MediaError_base {
}
export interface MediaFile {
    /** What a model needs in order to take it in. */
    readonly needs: "text" | "vision" | "audio";
    /** A `data:` URI with the type that the bytes show. */
    readonly attachment: Attachment;
}
declare const Media_base: Context.ServiceClass<Media, "opencode-steward/Media", {
    /** Over HTTPS, with no credentials, and never from a private address, even after a redirect. */
    readonly download: (url: string) => Effect.Effect<MediaFile, MediaError>;
    /** A path or `file:` URL inside `root`, links resolved. */
    readonly read: (root: string, source: string) => Effect.Effect<MediaFile, MediaError>;
}>;
/** Images, sound and text for a model to look at, 20 MB each at most. */
export declare class Media extends Media_base {
}
export {};
