import type { FilePartInput, TextPartInput } from "@opencode-ai/sdk/v2"
import { Effect } from "effect"
import type { Attachment, Message } from "../../domain/session.ts"
import { printable } from "../../domain/text.ts"
import { toMediaFile } from "../media/content.ts"

export type PartInput = TextPartInput | FilePartInput

const UNTYPED = "data:application/octet-stream;base64,"

/** The host believes the type that it is told, and inlines `text/plain`. */
const withType = (uri: string): Effect.Effect<string> => {
  if (!uri.startsWith(UNTYPED)) return Effect.succeed(uri)
  const data = uri.slice(UNTYPED.length)
  if (data.startsWith(btoa("%PDF-1"))) return Effect.succeed(`data:application/pdf;base64,${data}`)
  return Effect.match(toMediaFile("", Buffer.from(data, "base64")), {
    onSuccess: ({ attachment }) => attachment.uri,
    onFailure: () => uri,
  })
}

export const fileParts = (files: ReadonlyArray<Attachment>): Effect.Effect<Array<FilePartInput>> =>
  Effect.forEach(files, ({ uri, name }) =>
    Effect.map(withType(uri), (url): FilePartInput => ({
      type: "file",
      url,
      mime: /^data:([^;,]+)/.exec(url)?.[1] ?? "text/plain",
      filename: name,
    })),
  )

/** Shown to the person, and never sent to a model. */
export const linePart = (line: string): TextPartInput => ({
  type: "text",
  text: printable(line),
  ignored: true,
})

/** A synthetic part is sent to the model, and not shown. */
export const textParts = ({ text, label }: Message): ReadonlyArray<TextPartInput> =>
  label === undefined
    ? [{ type: "text", text }]
    : [linePart(label), { type: "text", text, synthetic: true }]
