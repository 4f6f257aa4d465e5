import { Context, type Effect, Schema } from "effect"
import type { Attachment } from "../domain/session.ts"

export class MediaError extends Schema.TaggedError<MediaError>()("MediaError", {
  message: Schema.String,
  cause: Schema.optional(Schema.Defect()),
}) {}

export interface MediaFile {
  /** What a model needs in order to take it in. */
  readonly needs: "text" | "vision" | "audio"
  /** A `data:` URI with the type that the bytes show. */
  readonly attachment: Attachment
}

/** Images, sound and text for a model to look at, 20 MB each at most. */
export class Media extends Context.Service<
  Media,
  {
    /** Over HTTPS, with no credentials, and never from a private address, even after a redirect. */
    readonly download: (url: string) => Effect.Effect<MediaFile, MediaError>
    /** A path or `file:` URL inside `root`, links resolved. */
    readonly read: (root: string, source: string) => Effect.Effect<MediaFile, MediaError>
  }
>()("opencode-steward/Media") {}
