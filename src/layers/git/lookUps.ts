import { basename, isAbsolute, join, posix } from "node:path"
import { fileURLToPath } from "node:url"
import { Effect, FileSystem } from "effect"
import type { Match, Matches } from "../../domain/review/lookUps.ts"
import type { Attachment } from "../../domain/session.ts"
import { WorkspaceError } from "../../services/Workspace.ts"
import { decodeText } from "./content.ts"
import { shownName, withNames } from "./names.ts"
import { readBlob } from "./objects.ts"
import type { Shadow } from "./shadow.ts"

// Reads what the reviewer looks up, and the files that the person attaches for it.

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

const SEARCH_SECONDS = 20
const MAX_OUTPUT_LENGTH = 4_000_000
const MAX_TEXT_LENGTH = 240
const MAX_ALTERNATIVES = 64

/** With `-z`: the path, line and column, each ended by a NUL, and then the text. */
const MATCH = /([^\0]*)\0(\d+)\0(\d+)\0([^\n]*)\n?/gy

const aroundColumn = (line: string, column: number): string => {
  if (line.length <= MAX_TEXT_LENGTH) return line
  // Git counts the column in bytes.
  const at = Buffer.from(line).toString("utf8", 0, column).length
  const from = Math.max(at - MAX_TEXT_LENGTH / 3, 0)
  const to = from + MAX_TEXT_LENGTH
  return `${from > 0 ? "…" : ""}${line.slice(from, to)}${to < line.length ? "…" : ""}`
}

/** A snapshot holds nothing ignored, and git reads neither links nor binaries in it. */
export const searchTree = Effect.fnUntraced(
  function* ({ git }: Shadow, tree: string, pattern: string) {
    if (pattern.includes("\0")) return yield* new WorkspaceError({ message: "it holds a NUL" })
    const grep = (syntax: string) =>
      git(["grep", "-I", "-z", "--line-number", "--column", syntax, "-e", pattern, tree, "--"], {
        allow: [1],
        maxLength: MAX_OUTPUT_LENGTH,
      })
    // Models write Perl's syntax, which some builds of git lack.
    const output = yield* Effect.catchIf(
      grep("--perl-regexp"),
      ({ reason }) => reason === "no-perl-syntax",
      () => grep("--extended-regexp"),
    )
    const matches = Array.from(
      output.matchAll(MATCH),
      ([, name = "", line, column, text = ""]): Match => ({
        path: name.slice(tree.length + 1),
        line: Number(line),
        text: aroundColumn(text.trimEnd(), Number(column)),
      }),
    )
    return { matches, isCut: output.length > MAX_OUTPUT_LENGTH } satisfies Matches
  },
  Effect.timeoutOrElse({
    duration: `${SEARCH_SECONDS} seconds`,
    orElse: () =>
      Effect.fail(
        new WorkspaceError({ message: `it took over ${SEARCH_SECONDS} s. Simplify the pattern` }),
      ),
  }),
)

/** Git's globs have no braces, so `*.{js,ts}` becomes two. */
const withoutBraces = (glob: string): ReadonlyArray<string> =>
  glob
    .split(/\{([^{}]*,[^{}]*)\}/)
    .reduce<ReadonlyArray<string>>(
      (starts, piece, at) =>
        starts
          .flatMap((start) => (at % 2 ? piece.split(",") : [piece]).map((end) => start + end))
          .slice(0, MAX_ALTERNATIVES),
      [""],
    )

/** The files in a folder, or those that match a glob. One with no slash matches at any depth. */
export const listTree = Effect.fnUntraced(function* ({ git }: Shadow, tree: string, glob: string) {
  const wanted = yield* containedPath(glob === "/" ? "." : glob)
  const globs = withoutBraces(wanted).map((it) => (it.includes("/") ? it : `**/${it}`))
  const pathspec = [`:(literal)${wanted}`, ...globs.map((it) => `:(glob)${it}`)]
  // Of the commands that read a tree, only a diff takes globs.
  const nothing = (yield* git(["hash-object", "-t", "tree", "--stdin"], { input: "" })).trim()
  const command = ["diff-tree", "-r", "-z", "--name-only", nothing, tree, "--", ...pathspec]
  return (yield* withNames(git, command)).map(shownName)
})
