import { isUtf8 } from "node:buffer"
import { Effect } from "effect"
import { MediaError, type MediaFile } from "../../services/Media.ts"

export const MAX_BYTES = 20 * 1024 * 1024

export const refuse = (message: string): MediaError => new MediaError({ message })

export const tooLarge = (name: string): MediaError => refuse(`${name} is larger than 20 MB.`)

/** The formats that model providers take, by how their bytes begin when read as Latin-1. */
const SIGNATURES: ReadonlyArray<readonly [RegExp, string]> = [
  [/^\x89PNG\r\n/, "image/png"],
  [/^\xFF\xD8\xFF/, "image/jpeg"],
  [/^GIF8[79]a/, "image/gif"],
  [/^RIFF.{4}WEBP/s, "image/webp"],
  [/^RIFF.{4}WAVE/s, "audio/wav"],
  [/^(ID3\p{Cc}|\xFF[\xE2\xE3\xF2\xF3\xFA\xFB])/u, "audio/mpeg"],
  [/^OggS\p{Cc}/u, "audio/ogg"],
  [/^fLaC\p{Cc}/u, "audio/flac"],
  [/^.{4}ftypM4A /s, "audio/mp4"],
]

const typeOf = (bytes: Buffer): string | undefined => {
  const start = bytes.toString("latin1", 0, 16)
  const known = SIGNATURES.find(([signature]) => signature.test(start))?.[1]
  return known ?? (isUtf8(bytes) && !bytes.includes(0) ? "text/plain" : undefined)
}

export const toMediaFile = (name: string, bytes: Buffer): Effect.Effect<MediaFile, MediaError> => {
  if (bytes.length === 0) return refuse(`${name} is empty.`)
  const type = typeOf(bytes)
  if (type === undefined) {
    return refuse(
      `${name} is not an image (PNG, JPEG, GIF, WebP), sound (MP3, WAV, Ogg, FLAC, M4A) or UTF-8 text.`,
    )
  }
  return Effect.succeed({
    needs: type.startsWith("image/") ? "vision" : type.startsWith("audio/") ? "audio" : "text",
    attachment: { uri: `data:${type};base64,${bytes.toString("base64")}`, name },
  })
}
