import { Effect } from "effect"
import type { Match, Matches } from "../../domain/review/lookUps.ts"
import { WorkspaceError } from "../../services/Workspace.ts"
import { containedPath } from "./files.ts"
import { shownName, withNames } from "./names.ts"
import type { Shadow } from "./shadow.ts"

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
