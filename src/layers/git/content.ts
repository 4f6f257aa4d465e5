import { createHash, hash } from "node:crypto"
import { readFileSync, type Stats } from "node:fs"
import { open, readlink } from "node:fs/promises"
import { Effect } from "effect"
import { workspaceError } from "./git.ts"
import { onDisk, statOf } from "./names.ts"

/** Git calls a file binary if it has a NUL within this many bytes. */
export const SNIFFED_BYTES = 8000
const MAX_NUL_SHARE = 0.05
const MAX_PIECE_BYTES = 1_000_000

const ENCODING_BY_MARK: Readonly<Record<string, "utf-16le" | "utf-16be">> = {
  fffe: "utf-16le",
  feff: "utf-16be",
}

const markedEncoding = (bytes: Buffer) => ENCODING_BY_MARK[bytes.toString("hex", 0, 2)]

export const isUtf16 = (bytes: Buffer): boolean => markedEncoding(bytes) !== undefined

/** UTF-8, unless a byte-order mark says otherwise. */
export const decodeText = (bytes: Buffer): string =>
  new TextDecoder(markedEncoding(bytes)).decode(bytes)

/** True also of text with a stray NUL, which git would call binary. */
export const startsAsText = (bytes: Buffer): boolean => {
  const start = decodeText(bytes.subarray(0, SNIFFED_BYTES))
  const nuls = start.split("\0").length - 1
  // The last character may have been cut in half.
  const isClean = !/[^\P{Cc}\0\s]|\uFFFD(?!$)/u.test(start)
  return isClean && nuls <= Math.max(start.length * MAX_NUL_SHARE, 1)
}

export const isBinary = (bytes: Buffer): boolean =>
  bytes.subarray(0, SNIFFED_BYTES).includes(0) && !startsAsText(bytes)

const asWorkspaceError = (cause: unknown) => workspaceError(cause as Error)

export const attempt = <A>(act: (signal: AbortSignal) => Promise<A>) =>
  Effect.tryPromise({ try: act, catch: asWorkspaceError })

/** The host's `createReadStream` takes no buffer for a path. Each piece overwrites the last. */
async function* piecesOf(file: Buffer | string, length: number) {
  const handle = await open(file)
  try {
    const piece = Buffer.allocUnsafe(length)
    while (true) {
      const { bytesRead } = await handle.read(piece, 0, length, null)
      if (bytesRead === 0) return
      yield piece.subarray(0, bytesRead)
    }
  } finally {
    await handle.close()
  }
}

export const readStart = (folder: string, name: string) =>
  attempt(async () => {
    for await (const piece of piecesOf(onDisk(folder, name), SNIFFED_BYTES)) return piece
    return Buffer.of()
  })

/** Of a file's content, or of the path that a link holds. Undefined for anything else. */
export const digestOf = (folder: string, name: string, known?: Stats) =>
  Effect.suspend(() => {
    const file = onDisk(folder, name)
    const stat = known ?? statOf(folder, name)
    if (stat?.isSymbolicLink()) return attempt(async () => `link ${await readlink(file, "hex")}`)
    if (!stat?.isFile()) return Effect.undefined
    // For many small files, that is several times the quicker.
    if (stat.size < MAX_PIECE_BYTES) {
      return Effect.try({ try: () => hash("sha256", readFileSync(file)), catch: asWorkspaceError })
    }
    return attempt(async (signal) => {
      const digest = createHash("sha256")
      for await (const piece of piecesOf(file, MAX_PIECE_BYTES)) {
        signal.throwIfAborted()
        digest.update(piece)
      }
      return digest.digest("hex")
    })
  })
