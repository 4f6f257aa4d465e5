import { basename, isAbsolute, join, posix } from "node:path"
import { fileURLToPath } from "node:url"
import { Effect, FileSystem } from "effect"
import type { Attachment } from "../../domain/session.ts"
import { WorkspaceError } from "../../services/Workspace.ts"
import { decodeText } from "./content.ts"
import { shownName, withNames } from "./names.ts"
import { readBlob } from "./objects.ts"
import type { Shadow } from "./shadow.ts"

const MAX_ATTACHMENT_BYTES = 20_000_000

const refuse = (message: string): WorkspaceError => new WorkspaceError({ message })

const UNAVAILABLE = "it is not a regular file in the workspace, or it is ignored"

export const containedPath = (path: string): Effect.Effect<string, WorkspaceError> => {
  const normal = posix.normalize(path)
  const escapes = normal.split(/[\\/]/).some((part) => part === ".." || part === ".git")
  return isAbsolute(normal) || escapes || normal.includes("\0")
    ? Effect.fail(refuse("it is outside the workspace"))
    : Effect.succeed(normal)
}

const asText = (bytes: Buffer): Effect.Effect<string, WorkspaceError> => {
  const text = decodeText(bytes)
  return text.includes("\0") ? Effect.fail(refuse("it is binary")) : Effect.succeed(text)
}

const tooLarge = (bytes: number, maxBytes: number): WorkspaceError =>
  refuse(`its ${bytes} bytes are more than the ${maxBytes} that fit`)

/** A snapshot holds nothing ignored and nothing from outside, and a link is not a blob's mode. */
export const readFromTree = Effect.fnUntraced(function* (
  { git }: Shadow,
  tree: string,
  path: string,
  maxBytes: number,
) {
  const wanted = yield* containedPath(path)
  // A name that is not UTF-8 was shown with U+FFFD, and can only be searched for.
  const scope = wanted.includes("\uFFFD") ? ["-r", tree] : [tree, "--", wanted]
  const entries = yield* withNames(git, [
    "--literal-pathspecs",
    "ls-tree",
    "-z",
    "--long",
    ...scope,
  ])
  const entry = entries.find((line) => shownName(line.slice(line.indexOf("\t") + 1)) === wanted)
  const [, blob, size] = /^100\d+ blob (\w+) +(\d+)\t/.exec(entry ?? "") ?? []
  if (blob === undefined) return yield* refuse(UNAVAILABLE)
  if (Number(size) > maxBytes) return yield* tooLarge(Number(size), maxBytes)
  return yield* asText(yield* readBlob(git, blob))
})

export const readFromDisk = Effect.fnUntraced(function* (
  directory: string,
  path: string,
  maxBytes: number,
) {
  const fs = yield* FileSystem.FileSystem
  const file = join(yield* fs.realPath(directory), yield* containedPath(path))
  const real = yield* Effect.orElseSucceed(fs.realPath(file), () => undefined)
  const info = real === file ? yield* fs.stat(file) : undefined
  if (info?.type !== "File") return yield* refuse(UNAVAILABLE)
  if (Number(info.size) > maxBytes) return yield* tooLarge(Number(info.size), maxBytes)
  return yield* asText(Buffer.from(yield* fs.readFile(file)))
})

export const freezeAttachment = Effect.fnUntraced(function* (attachment: Attachment) {
  if (!attachment.uri.startsWith("file:")) return attachment
  const fs = yield* FileSystem.FileSystem
  const cannotRead = (): WorkspaceError => refuse(`Cannot read the attachment ${attachment.uri}.`)
  const file = yield* Effect.try({ try: () => fileURLToPath(attachment.uri), catch: cannotRead })
  const info = yield* Effect.mapError(fs.stat(file), cannotRead)
  // The host lists a directory and cuts a line range itself.
  if (info.type !== "File" || attachment.uri.includes("?")) return attachment
  if (Number(info.size) > MAX_ATTACHMENT_BYTES) {
    return yield* refuse(`The attachment ${file} is over ${MAX_ATTACHMENT_BYTES / 1e6} MB.`)
  }
  const data = Buffer.from(yield* Effect.mapError(fs.readFile(file), cannotRead)).toString("base64")
  // The host tells the type from the bytes.
  const uri = `data:application/octet-stream;base64,${data}`
  return { uri, name: attachment.name ?? basename(file) }
})
