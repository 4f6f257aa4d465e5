import { Array as Arr, Effect, Option } from "effect"
import type { Goal } from "../../domain/goal/Goal.ts"
import { type Citation, citationsIn } from "../../domain/review/requirements.ts"
import { section } from "../../domain/review/evidence.ts"
import {
  type Answer,
  linesOf,
  type LookUp,
  shareRoom,
  showFile,
  showMatches,
  showPaths,
} from "../../domain/review/lookUps.ts"
import { type MetRequirement, plainPath, quotePath } from "../../domain/review/Review.ts"
import type { Judgement } from "../../domain/review/verdict.ts"
import { count } from "../../domain/text.ts"
import { type Span, Workspace, WorkspaceError } from "../../services/Workspace.ts"

export const MAX_FILE_BYTES = 20_000_000
const MAX_LOOK_UPS = 20
const MAX_NAMESAKES = 5

const OUTSIDE_GIT = new WorkspaceError({
  message: "outside git there is no search or list. Ask for files by name",
})

const headingOf = (lookUp: LookUp): string => {
  if (lookUp.kind === "file") return quotePath(lookUp.path)
  return JSON.stringify(lookUp.kind === "search" ? lookUp.pattern : lookUp.glob)
}

const find = Effect.fnUntraced(function* (goal: Goal, tree: string | null, lookUp: LookUp) {
  const workspace = yield* Workspace
  if (lookUp.kind === "file") {
    const { path, range } = lookUp
    return showFile(path, yield* workspace.readFile(goal, tree, path, MAX_FILE_BYTES), range)
  }
  // Without ignore rules, nothing says which files are secret.
  if (tree === null) return yield* OUTSIDE_GIT
  const show =
    lookUp.kind === "search"
      ? showMatches(yield* workspace.search(goal, tree, lookUp.pattern))
      : showPaths(yield* workspace.list(goal, tree, lookUp.glob))
  return ((room) => `${headingOf(lookUp)}\n${show(room)}`) satisfies Answer
})

/** Answers one round of look-ups from the claimed files, in about `room` bytes. */
export const answerLookUps = Effect.fn("answerLookUps")(function* (
  { goal, tree, tag }: { readonly goal: Goal; readonly tree: string | null; readonly tag: string },
  lookUps: ReadonlyArray<LookUp>,
  room: number,
) {
  const [taken, dropped] = Arr.splitAt(Arr.dedupe(lookUps), MAX_LOOK_UPS)
  const answers = yield* Effect.forEach(taken, (lookUp) =>
    Effect.match(find(goal, tree, lookUp), {
      onSuccess: (answer): Answer => answer,
      onFailure:
        ({ message }): Answer =>
        () =>
          `${headingOf(lookUp)}\nNot supplied: ${message}.`,
    }),
  )
  const sections = Arr.zipWith(taken, shareRoom(answers, room), ({ kind }, text) =>
    section(tag, kind, text),
  )
  const cut = `${count(dropped.length, "more look-up")} went unanswered: a round takes ${MAX_LOOK_UPS}.`
  return [...sections, ...(dropped.length > 0 ? [cut] : [])].join("\n")
})

/** The paths whose change over `span` would alter what these look-ups were answered. */
export const pathsBehind = Effect.fnUntraced(function* (
  goal: Goal,
  lookUps: ReadonlyArray<LookUp>,
  { from, to }: Span,
) {
  const workspace = yield* Workspace
  const behind = Effect.fnUntraced(function* (lookUp: LookUp) {
    if (lookUp.kind === "file") return [plainPath(lookUp.path)]
    if (lookUp.kind === "search") {
      const found = yield* Effect.forEach([from, to], (tree) =>
        workspace.search(goal, tree, lookUp.pattern),
      )
      return found.flatMap(({ matches }) => matches.map(({ path }) => path))
    }
    const before = new Set(yield* workspace.list(goal, from, lookUp.glob))
    const after = new Set(yield* workspace.list(goal, to, lookUp.glob))
    return [...before, ...after].filter((path) => before.has(path) !== after.has(path))
  })
  // A look-up that fails told the reviewer nothing.
  const paths = yield* Effect.forEach(Arr.dedupe(lookUps), (lookUp) =>
    Effect.orElseSucceed(behind(lookUp), () => []),
  )
  return paths.flat()
})

/** Marks each requirement whose proof cites a path or a line that does not exist. */
export const checkCitations = Effect.fnUntraced(function* (
  goal: Goal,
  work: Span | undefined,
  met: Judgement["met"],
) {
  const workspace = yield* Workspace
  const lengthIn = (tree: string | null, path: string) =>
    Effect.map(workspace.readFile(goal, tree, path, MAX_FILE_BYTES), (text) => linesOf(text).length)
  const lengths = new Map<string, number | undefined>()
  const lengthOf = Effect.fnUntraced(function* (path: string) {
    if (lengths.has(path)) return lengths.get(path)
    const length = yield* lengthIn(work?.to ?? null, path).pipe(
      // That a file was removed is a proof too.
      Effect.catch((error) => (work ? lengthIn(work.from, path) : Effect.fail(error))),
      Effect.orElseSucceed(() => undefined),
    )
    lengths.set(path, length)
    return length
  })
  // Models shorten a path to its end, or copy the `b/` of the diff.
  const filesEndingIn = Effect.fnUntraced(function* (path: string) {
    if (work === undefined || (yield* lengthOf(path)) !== undefined) return []
    const end = path.replace(/^[ab]\//, "")
    const found = yield* Effect.orElseSucceed(workspace.list(goal, work.to, `**/${end}`), () => [])
    return found.filter((it) => `/${it}`.endsWith(`/${end}`)).slice(0, MAX_NAMESAKES)
  })
  const isMissing = Effect.fnUntraced(function* ({ paths, line = 0 }: Citation) {
    const isIn = (path: string) => Effect.map(lengthOf(path), (length = -1) => line <= length)
    if (Option.isSome(yield* Effect.findFirst(paths, isIn))) return false
    return Option.isNone(yield* Effect.findFirst(yield* filesEndingIn(paths[0] ?? ""), isIn))
  })
  return yield* Effect.forEach(met, (item) =>
    Effect.map(Effect.filter(citationsIn(item.proof), isMissing), (missing): MetRequirement => ({
      ...item,
      missing: missing.map(({ paths, line }) => [paths[0], line ?? []].flat().join(":")),
    })),
  )
})
