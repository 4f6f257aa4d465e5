// What a receipt and a page both lead with. A worker's word never counts as verified.
import { Array as Arr, Number as Num } from "effect"
import { showValue } from "../localJob/metric.ts"
import { type CheckResult, describeOutcome, passed } from "../review/checks.ts"
import type { MetRequirement, Review } from "../review/Review.ts"
import { capitalized, count, preview, sentence, previewCommand } from "../text.ts"
import { dateAndTime, duration, SECOND } from "../time.ts"
import type { Chapter, Story } from "./Story.ts"
import type { Activity } from "./timeline.ts"

const MAX_ACCOUNTS = 5

export const NOTHING_VERIFIED = "Nothing yet."
export const ONLY_ITS_WORD = "Its own account. Only what is listed as verified has been confirmed."

export interface Summary {
  /** What Steward ran or measured itself, and what the reviewer found. */
  readonly verified: ReadonlyArray<string>
  readonly met: ReadonlyArray<MetRequirement>
  /** The newest of them. */
  readonly accounts: ReadonlyArray<{ readonly of: Chapter; readonly text: string }>
  readonly unmet: ReadonlyArray<string>
  readonly failing: ReadonlyArray<CheckResult>
}

/** The newest results of the checks that still count. */
export const lastResults = ({ reviews, checks }: Chapter): ReadonlyArray<CheckResult> =>
  (reviews.findLast((review) => review.checks.length > 0)?.checks ?? []).filter(({ command }) =>
    checks.includes(command),
  )

export const lastJudgement = ({ reviews }: Chapter): Review | undefined =>
  reviews.findLast(({ outcome }) => outcome === "approved" || outcome === "rejected")

/** The worker's last summary, and what it said after that of being blocked. */
export const accountsOf = ({ reviews }: Chapter): ReadonlyArray<string> => {
  const told = reviews.filter(({ claimText }) => claimText?.trim())
  const last = [told.findLast(({ claim }) => claim === "complete"), told.at(-1)]
  return Arr.dedupe(last.flatMap((review) => review?.claimText?.trim() ?? []))
}

export const describeResult = (check: CheckResult): string =>
  `${previewCommand(check.command, 500)}: ${describeOutcome(check)}`

const APPROVALS: Readonly<Record<Review["claim"], string>> = {
  complete: "The reviewer approved it.",
  blocked: "The reviewer agreed that it was blocked.",
  active: "The reviewer agreed that it was no longer blocked.",
}

const verifiedIn = (chapter: Chapter): ReadonlyArray<string> => {
  const judgement = lastJudgement(chapter)
  const lines = lastResults(chapter).filter(passed).map(describeResult)
  if (judgement?.outcome === "approved") {
    lines.push(
      `${APPROVALS[judgement.claim]} ${capitalized(sentence(preview(judgement.reason, 500)))}`.trim(),
    )
  }
  if (chapter.status === "done") {
    return chapter.checks.length > 0 ? lines : [...lines, "It had no checks, so none ran."]
  }
  const hasAny = lines.length + (judgement?.met.length ?? 0) > 0
  return hasAny
    ? [...lines, "This is from its claims so far. The files may have changed since."]
    : []
}

const verifiedOfJob = ({ chapters, measure }: Story): ReadonlyArray<string> => {
  const approved = chapters.filter(({ status }) => status === "done")
  const last = approved.at(-1)
  return [
    ...(measure?.start == null || measure.best === null
      ? []
      : [
          `Steward measured ${showValue(measure.start)} at the start, and ${showValue(measure.best)} at best.`,
        ]),
    ...(last && chapters.length > 1
      ? [
          `Approved: ${approved.length} of the ${count(chapters.length, "step")} below. The rest of this list is about the last of them: ${sentence(preview(last.title, 100))}`,
        ]
      : []),
  ]
}

export const summaryOf = (story: Story): Summary => {
  const { chapters, kind } = story
  const proven =
    kind === "goal" ? chapters[0] : chapters.findLast(({ status }) => status === "done")
  const kept = chapters.filter(({ status }) => status !== "reverted")
  const open = kept.filter(({ status, sessionID }) => status !== "done" && sessionID !== null)
  return {
    verified: [
      ...(kind === "job" ? verifiedOfJob(story) : []),
      ...(proven ? verifiedIn(proven) : []),
    ],
    met: (proven && lastJudgement(proven)?.met) ?? [],
    accounts: kept
      .flatMap((of) => accountsOf(of).map((text) => ({ of, text })))
      .slice(-MAX_ACCOUNTS),
    unmet: Arr.dedupe(
      open.flatMap((chapter) => [
        ...(lastJudgement(chapter)?.unmet ?? []).map((item) => preview(item, 500)),
        ...chapter.checks
          .filter((check) => !lastResults(chapter).some(({ command }) => command === check))
          .map((check) => `${previewCommand(check, 500)}: not run`),
      ]),
    ),
    failing: open.flatMap(lastResults).filter((check) => !passed(check)),
  }
}

export const howToAnswer = ({ code, options }: Story["needs"][number]): string | undefined => {
  if (code === null) return undefined
  const choices = options.map((option) => preview(option, 100)).join(", ")
  return `opencode-steward answer ${code} TEXT${choices && `  # such as: ${choices}`}`
}

export const describeAsked = ({ text, answer }: Story["asked"][number]): string =>
  `Asked: ${sentence(preview(text, 500))}${answer ? ` Answer: ${sentence(preview(answer, 500))}` : ""}`

export const ACTIVITIES: Readonly<Record<Activity, string>> = {
  work: "Working",
  between: "Between steps",
  sleep: "Asleep",
  provider: "Waiting for the provider",
  person: "Waiting for you",
  down: "OpenCode not running",
}

/** How long each kind of activity took, for those that occurred. */
export const timeSpent = ({ periods }: Story): ReadonlyArray<readonly [Activity, string]> =>
  (Object.keys(ACTIVITIES) as Array<Activity>).flatMap((activity) => {
    const lengths = periods
      .filter((it) => it.activity === activity)
      .map(({ from, to }) => to - from)
    const total = Num.sumAll(lengths)
    // A step's goal also pauses for the instant until its job deals with that.
    const isShown = activity === "work" ? lengths.length > 0 : total >= SECOND
    return isShown ? [[activity, duration(total)] as const] : []
  })

export const describeTimes = ({ startedAt, endedAt }: Story): string => {
  if (startedAt === null) return "It has not started."
  const start = `Started ${dateAndTime(startedAt)}`
  if (endedAt === null) return `${start}.`
  return `${start}, and ended ${dateAndTime(endedAt)}, after ${duration(Math.max(endedAt - startedAt, 0))}.`
}
