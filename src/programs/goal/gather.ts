import { randomUUID } from "node:crypto"
import { Array as Arr, Effect, Result } from "effect"
import type { Claim, Goal } from "../../domain/goal/Goal.ts"
import { layOut, roomFor } from "../../domain/review/evidence.ts"
import type { CheckResult } from "../../domain/review/checks.ts"
import { lostNames, searchesFor } from "../../domain/review/lostNames.ts"
import {
  documentsMeant,
  foldersIn,
  mentionsIn,
  resolveMentions,
} from "../../domain/review/namedFiles.ts"
import { type ParsedFile, parseFile } from "../../domain/review/patches.ts"
import { isLockFile } from "../../domain/review/paths.ts"
import { type FileDiff, MAX_PARTS } from "../../domain/review/Review.ts"
import { clipMiddle } from "../../domain/text.ts"
import { ReviewerError } from "../../services/Reviewer.ts"
import { Journal } from "../../services/store/goals.ts"
import { Workspace } from "../../services/Workspace.ts"
import { logged } from "../logged.ts"
import type { Work } from "./work.ts"

const MAX_CLAIM_LENGTH = 4000
const BYTES_FOR_A_NAME = 200
const MAX_NAMED_FILES = 8
const MAX_NAMED_FILE_BYTES = 2_000_000

/** What the gate has found out before the reviewer is asked. */
export interface Findings {
  readonly checks: ReadonlyArray<CheckResult>
  readonly lastUnmet: ReadonlyArray<string>
  readonly ignored: ReadonlyArray<string>
  /** Undefined outside git. */
  readonly work: Work | undefined
  /** What the trial of the goal's parent found. */
  readonly trial?: string | undefined
}

/** The files that the person's words name, as they stood at the start. */
const readNamedFiles = Effect.fnUntraced(function* (
  goal: Goal,
  words: string,
  diff: ReadonlyArray<ParsedFile>,
  locate: (path: string) => string,
) {
  const workspace = yield* Workspace
  const { baseline } = goal
  const mentions = mentionsIn(words)
  if (baseline === null || mentions.length + foldersIn(words).length === 0) return undefined
  const files = yield* workspace.list(goal, baseline, ".")
  const places = { files, changed: diff.map(({ path }) => path), locate }
  const paths = Arr.union(resolveMentions(mentions, places), documentsMeant(words, places))
  const read = yield* Effect.forEach(
    paths.filter((path) => !isLockFile(path)).slice(0, MAX_NAMED_FILES),
    (path) =>
      workspace.readFile(goal, baseline, path, MAX_NAMED_FILE_BYTES).pipe(
        Effect.map((text) => ({ path, text })),
        Effect.option,
      ),
  )
  const namedFiles = Arr.getSomes(read)
  return {
    namedFiles,
    namedOnly: paths.filter((it) => !namedFiles.some(({ path }) => path === it)),
  }
})

/** What the diff does not show. A review can go on without any of it. */
const lookAround = Effect.fnUntraced(function* (
  goal: Goal,
  tree: string,
  words: string,
  diff: ReadonlyArray<ParsedFile>,
) {
  const workspace = yield* Workspace
  const locate = yield* workspace.locator(goal)
  const named = yield* logged("Reading the named files")(readNamedFiles(goal, words, diff, locate))
  const lost = lostNames(diff, words)
  const searches = yield* Effect.forEach(
    searchesFor(lost.names),
    (pattern) => workspace.search(goal, tree, pattern),
    { concurrency: 2 },
  ).pipe(logged("Searching for leftovers"))
  const found = searches && {
    matches: searches.flatMap(({ matches }) => matches),
    isCut: searches.some(({ isCut }) => isCut),
  }
  return { locate, ...named, leftovers: { ...lost, found } }
}, logged("Looking beyond the diff"))

/** Work whose parts have each been reviewed need not be read again, so it is never too large. */
const readDiff = Effect.fnUntraced(function* (goal: Goal, work: Work, room: number) {
  const workspace = yield* Workspace
  if (!goal.parent?.isReviewOnly) return yield* workspace.diff(goal, work, MAX_PARTS * room)
  const whole = yield* workspace.diff(goal, work, room / 3)
  if (whole !== undefined) return whole
  const files = yield* workspace.changes(goal, work)
  return files
    .slice(0, room / 3 / BYTES_FOR_A_NAME)
    .map((file): FileDiff => ({ ...file, patch: "" }))
})

/** Lays the evidence out for the goal's reviewer. Gives undefined if the diff cannot all be shown. */
export const gather = Effect.fn("gather")(function* (
  goal: Goal,
  claim: Claim,
  { checks, ignored, work, lastUnmet, trial }: Findings,
) {
  const journal = yield* Journal
  const workspace = yield* Workspace
  const model = goal.reviewer
  if (model === null) {
    return yield* new ReviewerError({ message: "no model for the reviewer is in the catalog" })
  }
  const notes = yield* journal.notes(goal.id)
  const attachments = notes.flatMap((note) => note.files)
  const room = roomFor(model, attachments)

  const amendments = notes.map((note) => note.text).filter((text) => text !== "")
  const diff = (work && (yield* readDiff(goal, work, Math.max(room.request, 0))))?.map(parseFile)
  const words = [goal.objective, ...amendments].join("\n")
  const around = work && diff && (yield* lookAround(goal, work.to, words, diff))
  const tag = randomUUID().slice(-12)
  const blocker = goal.pendingClaim?.blocker ?? goal.detail ?? undefined
  const parts = layOut(
    {
      objective: goal.objective,
      amendments,
      blocker: claim.kind === "active" ? blocker : undefined,
      ciOutput: goal.parent?.ciOutput,
      quoted: goal.parent?.quoted,
      background: trial ?? goal.parent?.background,
      lastUnmet,
      checkCommands: goal.checks,
      checks,
      diff,
      ...around,
      ignored,
      checkOutput: work === undefined ? [] : yield* workspace.output(goal.directory),
      upstream: work?.upstream ?? [],
      calls: yield* journal.calls(goal.id),
      claim: claim.text === null ? undefined : clipMiddle(claim.text, MAX_CLAIM_LENGTH),
    },
    tag,
    room,
  )
  if (Result.isFailure(parts) && parts.failure === "brief") {
    return yield* new ReviewerError({
      message: "the objective, your messages and the attachments overflow the reviewer's context",
    })
  }
  if ((work !== undefined && diff === undefined) || Result.isFailure(parts)) return undefined
  const tree = work?.to ?? null
  return { goal, model, claim: claim.kind, tree, tag, room, parts: parts.success, attachments }
})
