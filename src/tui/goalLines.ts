import { explain, stateOf, verdictInWords } from "../domain/goal/describe.ts"
import { describeProof } from "../domain/review/requirements.ts"
import { goalNeedsPerson } from "../domain/standing.ts"
import { money, preview, previewCommand } from "../domain/text.ts"
import { duration, MINUTE } from "../domain/time.ts"
import type { AlarmView, GoalView } from "../rpc.ts"
import { bar, compact, countdown, type Line, span, type Tone } from "./line.ts"

const MAX_LISTED = 5

export const toneOf = (goal: GoalView): Tone => {
  if (goal.status === "complete") return "success"
  if (goal.status === "blocked") return "error"
  return goalNeedsPerson(goal) ? "warning" : "info"
}

/** The first few of a list, and how many were left out. */
export const listed = <A>(
  items: ReadonlyArray<A>,
  draw: (item: A) => Line,
): ReadonlyArray<Line> => [
  ...items.slice(0, MAX_LISTED).map(draw),
  ...(items.length > MAX_LISTED ? [[span("muted", `+ ${items.length - MAX_LISTED} more`)]] : []),
]

const budgetLines = ({ usage, limits }: GoalView): ReadonlyArray<Line> => {
  const row = (name: string, used: number, limit: number | null, show: typeof compact): Line => [
    span("muted", name.padEnd(7)),
    ...(limit === null
      ? [span("muted", show(used))]
      : [...bar(used, limit), span("muted", ` ${show(used)}/${show(limit)}`)]),
  ]
  return [
    row("turns", usage.turns, limits.turns, compact),
    row("tokens", usage.tokens, limits.tokens, compact),
    row("time", usage.minutes, limits.minutes, (minutes) => duration(minutes * MINUTE)),
    row("cost", usage.cost, limits.cost, money),
  ]
}

const checkLines = ({ checks, lastReview }: GoalView): ReadonlyArray<Line> =>
  listed(checks, (command) => {
    const result = lastReview?.checks.find((check) => check.command === command)
    const ran = result?.exitCode === 0 ? span("success", "✓ ") : span("error", "✗ ")
    return [
      result === undefined ? span("muted", "○ ") : ran,
      span("plain", previewCommand(command, 70)),
    ]
  })

const verdictLines = ({ lastReview }: GoalView): ReadonlyArray<Line> => {
  if (lastReview === null) return []
  const { verdict, reason, met = [], unmet } = lastReview
  return [
    [
      span("heading", "Verdict "),
      span(verdict === "approved" ? "success" : "warning", verdictInWords(verdict)),
    ],
    [span("muted", preview(reason, 200))],
    ...listed(unmet, (item) => [span("warning", "• "), span("plain", preview(item, 120))]),
    ...listed(met, (item) => [
      item.missing.length === 0 ? span("success", "✓ ") : span("warning", "? "),
      span("plain", preview(item.requirement, 120)),
      span("muted", ` ${preview(describeProof(item), 120)}`),
    ]),
  ]
}

/** The sidebar's sections for a goal. Some may be empty. */
export const goalSections = (goal: GoalView, now: number): ReadonlyArray<ReadonlyArray<Line>> => {
  // A reviewer's reason and an alarm have sections of their own.
  const detail = goal.detail === goal.lastReview?.reason ? null : goal.detail
  const why = goal.reason === "alarm" ? "" : preview(explain({ ...goal, detail }), 300)
  const [firstParagraph = ""] = (goal.title ?? goal.objective).trim().split(/\n\s*\n/, 1)
  const checks = checkLines(goal)
  const queue = listed(goal.queue ?? [], (it) => [
    span("muted", "then "),
    span("plain", preview(it, 60)),
  ])
  return [
    [
      [span("heading", "Goal "), span(toneOf(goal), stateOf(goal))],
      [span("plain", preview(firstParagraph, 140))],
      ...(why === "" ? [] : [[span("muted", why)]]),
      ...(goal.waitingUntil === null
        ? []
        : [[span("muted", `The wait ends ${countdown(goal.waitingUntil, now)}.`)]]),
      ...budgetLines(goal),
    ],
    checks.length === 0 ? [] : [[span("heading", "Checks")], ...checks],
    verdictLines(goal),
    queue.length === 0 ? [] : [[span("heading", "Queued")], ...queue],
  ]
}

export const whenOf = ({ held, until, dueAt }: AlarmView, now: number): string =>
  held ? "held" : `${countdown(dueAt, now)}${until === null ? "" : " at most"}`

/** `alarms` are soonest first. */
export const alarmLines = (alarms: ReadonlyArray<AlarmView>, now: number): ReadonlyArray<Line> => {
  const [next, ...later] = alarms
  if (next === undefined) return []
  const notes = [next.note, next.until && `until ${next.until}`, next.cron && `cron ${next.cron}`]
  return [
    [span("heading", "Alarm "), span(next.held ? "warning" : "info", whenOf(next, now))],
    ...notes.flatMap((note) => (note ? [[span("muted", preview(note, 100))]] : [])),
    ...(later.length === 0 ? [] : [[span("muted", `+ ${later.length} more`)]]),
  ]
}
