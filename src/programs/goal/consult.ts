import { Array as Arr, Effect, Result } from "effect"
import { acceptsClaim } from "../../domain/goal/gateRules.ts"
import type { ClaimKind, Goal } from "../../domain/goal/Goal.ts"
import type { ReviewerModel } from "../../domain/model.ts"
import { type Room, section } from "../../domain/review/evidence.ts"
import type { LookUp } from "../../domain/review/lookUps.ts"
import { type Judgement, parseVerdict } from "../../domain/review/verdict.ts"
import type { Attachment } from "../../domain/session.ts"
import { byteLength } from "../../domain/text.ts"
import { SECOND } from "../../domain/time.ts"
import { Prompts } from "../../services/Prompts.ts"
import { Reviewer, ReviewerError, willPass } from "../../services/Reviewer.ts"
import { GoalStore } from "../../services/store/goals.ts"
import { answerLookUps } from "./lookUps.ts"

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
