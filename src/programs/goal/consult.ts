import { Array as Arr, Effect, Option, Result } from "effect"
import { acceptsClaim } from "../../domain/goal/gateRules.ts"
import type { ClaimKind, Goal } from "../../domain/goal/Goal.ts"
import type { ReviewerModel } from "../../domain/model.ts"
import { type Room, section } from "../../domain/review/evidence.ts"
import {
  type Answer,
  linesOf,
  type LookUp,
  shareRoom,
  showFile,
  showMatches,
  showPaths,
} from "../../domain/review/lookUps.ts"
import { type Citation, citationsIn } from "../../domain/review/requirements.ts"
import { type MetRequirement, plainPath, quotePath } from "../../domain/review/Review.ts"
import { type Judgement, parseVerdict } from "../../domain/review/verdict.ts"
import type { Attachment } from "../../domain/session.ts"
import { byteLength, count } from "../../domain/text.ts"
import { SECOND } from "../../domain/time.ts"
import { Prompts } from "../../services/Prompts.ts"
import { Reviewer, ReviewerError, willPass } from "../../services/Reviewer.ts"
import { GoalStore } from "../../services/store/goals.ts"
import { type Site, type Span, Workspace, WorkspaceError } from "../../services/Workspace.ts"

const MAX_ROUNDS = 6
/** With less room than this, an answer could only say that it was cut. */
const SMALLEST_ANSWER = 500

/** What a review has touched so far, whatever comes of it. */
export interface Trail {
  readonly sessions: Array<string>
  readonly lookUps: Array<LookUp>
}

/** One claim's evidence, ready to be read. */
export interface Dossier {
  readonly goal: Goal
  readonly model: ReviewerModel
  readonly claim: ClaimKind
  readonly tree: string | null
  readonly tag: string
  readonly room: Room
  readonly parts: ReadonlyArray<string>
  readonly attachments: ReadonlyArray<Attachment>
  readonly trail: Trail
}

/** Has every part read, each in a fresh session. The first rejection decides. */
export const consult = Effect.fn("consult")(function* (dossier: Dossier) {
  const { render } = yield* Prompts
  const { parts, tag } = dossier
  const question = render(`review/${dossier.claim}`, { tag })
  const findings: Array<string> = []
  const met: Array<Judgement["met"][number]> = []

  for (const [index, evidence] of parts.slice(0, -1).entries()) {
    const scope = render("review/part", { part: index + 1, parts: parts.length })
    const judgement = yield* judgeTwice(dossier, [question, scope, evidence])
    if (judgement.verdict === "rejected") return judgement
    findings.push(`Part ${index + 1}: ${judgement.reason}`)
    met.push(...judgement.met)
  }
  const earlier =
    findings.length === 0
      ? []
      : [
          render("review/last-part", { parts: parts.length }),
          section(tag, "earlier-parts", findings.join("\n")),
        ]
  const last = yield* judgeTwice(dossier, [question, ...earlier, ...parts.slice(-1)])
  return { ...last, met: Arr.dedupe([...met, ...last.met]) }
})

/** Asking again is of no use while the provider takes no request. The claim waits instead. */
const judgeTwice = (dossier: Dossier, request: ReadonlyArray<string>) =>
  Effect.catchIf(
    judge(dossier, request),
    (error) => !willPass(error),
    Effect.fnUntraced(function* ({ message }) {
      const { render } = yield* Prompts
      yield* requireWanted(dossier)
      yield* Effect.logWarning(`Retrying the review: ${message}`)
      return yield* judge(dossier, [...request, render("review/retry", {})])
    }),
  )

const judge = Effect.fnUntraced(function* (dossier: Dossier, request: ReadonlyArray<string>) {
  const reviewer = yield* Reviewer
  const { render } = yield* Prompts
  const { sessionID, timing } = dossier.goal
  const conversation = yield* reviewer.open(sessionID, dossier.model)
  dossier.trail.sessions.push(conversation.sessionID)

  const ask = (text: string, files: ReadonlyArray<Attachment>) =>
    requireWanted(dossier).pipe(
      Effect.andThen(() => conversation.ask(text, files)),
      Effect.timeoutOrElse({
        duration: timing.reviewTimeoutSeconds * SECOND,
        orElse: () => failure(`no answer within ${timing.reviewTimeoutSeconds} s`),
      }),
      Effect.flatMap((answer) =>
        Result.match(parseVerdict(answer), {
          onSuccess: Effect.succeed,
          onFailure: (problem) => failure(`the answer was unusable: ${problem}`),
        }),
      ),
    )

  const { room, trail } = dossier
  const first = request.join("\n\n")
  let bytesLeft = room.conversation - byteLength(first)
  let verdict = yield* ask(first, dossier.attachments)
  for (let left = MAX_ROUNDS - 1; verdict.verdict === "need-files"; left--) {
    if (left < 0 || bytesLeft < SMALLEST_ANSWER) {
      const last = yield* ask(render("review/decide", {}), [])
      return last.verdict === "need-files" ? yield* failure("it would not decide") : last
    }
    trail.lookUps.push(...verdict.lookUps)
    const answers = yield* answerLookUps(dossier, verdict.lookUps, Math.min(room.files, bytesLeft))
    bytesLeft -= byteLength(answers)
    verdict = yield* ask(render("review/files", { files: answers, left }), [])
  }
  return verdict satisfies Judgement
}, Effect.scoped)

/** The brake on a review. Stopping the session is not enough: that can fail, or come late. */
const requireWanted = Effect.fnUntraced(function* ({ goal, claim }: Dossier) {
  const goalStore = yield* GoalStore
  const row = yield* Effect.catch(goalStore.get(goal.id), ({ message }) => failure(message))
  if (row === undefined || !acceptsClaim(row, claim)) return yield* failure("the goal has stopped")
})

const failure = (message: string): Effect.Effect<never, ReviewerError> =>
  Effect.fail(new ReviewerError({ message }))

const MAX_FILE_BYTES = 20_000_000
const MAX_LOOK_UPS = 20
const MAX_NAMESAKES = 5

const OUTSIDE_GIT = new WorkspaceError({
  message: "outside git there is no search or list. Ask for files by name",
})

const headingOf = (lookUp: LookUp): string => {
  if (lookUp.kind === "file") return quotePath(lookUp.path)
  return JSON.stringify(lookUp.kind === "search" ? lookUp.pattern : lookUp.glob)
}

const find = Effect.fnUntraced(function* (goal: Site, tree: string | null, lookUp: LookUp) {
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
  { goal, tree, tag }: { readonly goal: Site; readonly tree: string | null; readonly tag: string },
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
