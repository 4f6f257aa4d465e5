import { describeOutcome } from "../review/checks.ts"
import type { Review } from "../review/Review.ts"
import { clip, preview, printable, previewCommand } from "../text.ts"
import type { JobStep, LocalJob } from "./LocalJob.ts"
import { showValue } from "./metric.ts"

/** Names the plan's step that a commit did, so that a later run of that plan can skip it. */
export const STEP_TRAILER = "Steward-Step"

const SUBJECT_LENGTH = 72
const SUMMARY_LENGTH = 4000
const NOTE_LENGTH = 500
const MAX_NOTES = 10

const SUBJECT = /^[\s*-]*subject:\**\s*(.*)$/gim
const NOTE = /^[\s*-]*note:\**\s*(.*)$/gim

const linesOf = (summary: string, label: RegExp): ReadonlyArray<string> =>
  Array.from(summary.matchAll(label), ([, text = ""]) => text.trim()).filter(Boolean)

/** What the worker's summary leaves for later steps. */
export const notesIn = ({ claimText }: Review): ReadonlyArray<string> =>
  linesOf(claimText ?? "", NOTE)
    .slice(0, MAX_NOTES)
    .map((note) => preview(note, NOTE_LENGTH))

/** What a try did, in its worker's words. */
export const ideaIn = ({ claimText }: Review): string | undefined => {
  const [idea] = [...linesOf(claimText ?? "", SUBJECT), ...linesOf(claimText ?? "", /^(.*)$/gm)]
  return idea && preview(idea, 120)
}

export const stepMark = (planPath: string, key: string): string =>
  `${key} ${preview(planPath, 200)}`

/** `step` is the one whose work the commit holds. Its body is the worker's summary and the proof. */
export const commitMessage = (row: LocalJob, step: JobStep, review: Review): string => {
  const summary = review.claimText ?? ""
  const [subject = (step.trial && ideaIn(review)) ?? step.title] = linesOf(summary, SUBJECT)
  const line = (text: string): string => preview(text, 300)
  const plan = step.source === "plan" ? row.plan : null
  const title = preview(subject, SUBJECT_LENGTH)
  const body = clip(printable(summary.replace(SUBJECT, "")).trim(), SUMMARY_LENGTH)
  return [
    title,
    body === title ? "" : body,
    [
      ...review.checks.map(
        (check) => `Check: ${previewCommand(check.command, 300)} (${describeOutcome(check)})`,
      ),
      ...review.met.map(({ requirement, proof }) => `Met: ${line(requirement)} -- ${line(proof)}`),
      ...(step.trial && row.measure?.best
        ? [
            `Measured: ${showValue(step.trial.value)}, from ${showValue(row.measure.best.value)} (${previewCommand(row.measure.command, 300)})`,
          ]
        : []),
      `Approved: ${line(review.reason)} (${review.model})`,
      `Steward-Job: ${row.id}`,
      ...(plan ? [`${STEP_TRAILER}: ${stepMark(plan.path ?? plan.file, step.key)}`] : []),
    ].join("\n"),
  ]
    .filter((part) => part !== "")
    .join("\n\n")
}
