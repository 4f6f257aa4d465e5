// Shapes are placed in percent and labels are ordinary text, so both read well at any width.
import { showValue } from "../../domain/localJob/metric.ts"
import type { Story } from "../../domain/report/Story.ts"
import { ACTIVITIES, timeSpent } from "../../domain/report/summary.ts"
import { money, preview, previewCommand } from "../../domain/text.ts"
import { dateAndTime, duration } from "../../domain/time.ts"
import { type Content, type Html, markup } from "./html.ts"

type Scale = (value: number) => number
type Point = readonly [x: number, y: number]

const scale =
  (low: number, high: number): Scale =>
  (value) =>
    high === low ? 50 : Number((((value - low) / (high - low)) * 100).toFixed(2))

const spanOf = ({ periods, costs }: Story): readonly [number, number] => [
  periods[0]?.from ?? 0,
  Math.max(periods.at(-1)?.to ?? 0, costs.at(-1)?.at ?? 0),
]

const axis = (left: string, right: string): Html =>
  markup`<div class="axis"><span>${left}</span><span>${right}</span></div>`

const timeAxis = (start: number, end: number): Html => {
  const label = (at: number): string =>
    new Date(at).toLocaleString("en-GB", {
      day: "numeric",
      month: "short",
      hour: "2-digit",
      minute: "2-digit",
    })
  return axis(label(start), label(end))
}

/** A line that holds each value until the next. */
const stairs = (points: ReadonlyArray<Point>, isFilled: boolean): Html => {
  const path = points.map(([x, y], at) => (at === 0 ? `M${x} ${y}` : `H${x}V${y}`)).join("")
  return markup`<svg viewBox="0 0 100 100" preserveAspectRatio="none">${
    isFilled && markup`<path class="area" d="${path}H100V100H0Z"/>`
  }<path class="line" d="${path}H100"/></svg>`
}

const plot = (label: string, high: string, low: string, shapes: Content, below: Html): Html =>
  markup`<div class="plot"><div class="scale"><span>${high}</span><span>${low}</span></div>
<svg role="img" aria-label="${label}">${shapes}</svg>${below}</div>`

export const timeline = (story: Story): Html => {
  if (story.periods.length === 0) return markup`<p class="note">No timeline was recorded.</p>`
  const [start, end] = spanOf(story)
  const x = scale(start, end)
  const lanes = timeSpent(story).map(([activity, total]) => {
    const bars = story.periods
      .filter((period) => period.activity === activity)
      .map(
        ({ from, to }) =>
          markup`<rect x="${x(from)}%" width="${Math.max(x(to) - x(from), 0.2).toFixed(2)}%" height="100%"><title>${dateAndTime(from)}, for ${duration(to - from)}</title></rect>`,
      )
    return markup`<div class="lane ${activity}">${axis(ACTIVITIES[activity], total)}<svg>${bars}</svg></div>`
  })
  return markup`${lanes}${timeAxis(start, end)}`
}

export const costPlot = (story: Story): Html => {
  const total = story.costs.at(-1)?.cost
  if (total === undefined) return markup`<p class="note">No cost over time was recorded.</p>`
  const [start, end] = spanOf(story)
  const [x, y] = [scale(start, end), scale(total, 0)]
  const points = story.costs.map(({ at, cost }): Point => [x(at), y(cost)])
  return plot(
    `The cost, rising to ${money(total)}`,
    money(total),
    money(0),
    stairs([[0, 100], ...points], true),
    timeAxis(start, end),
  )
}

export const measurePlot = ({ measure, chapters }: Story): Content => {
  if (measure === null) return undefined
  const { start, target, command } = measure
  if (start === null) return markup`<p class="note">It is not measured yet.</p>`
  const tries = chapters.filter(({ trial }) => trial !== null)
  const marks = [
    { at: 0, value: start, title: "The start", isKept: true },
    ...tries.flatMap(({ trial, title, status }, at) =>
      trial?.value == null
        ? []
        : [{ at: at + 1, value: trial.value, title, isKept: status === "done" }],
    ),
  ]
  const values = [...marks.map(({ value }) => value), target ?? start]
  const [low, high] = [Math.min(...values), Math.max(...values)]
  const [x, y] = [scale(0, Math.max(tries.length, 1)), scale(high, low)]
  const shapes = [
    target !== null &&
      markup`<line class="target" x2="100%" y1="${y(target)}%" y2="${y(target)}%"/>`,
    stairs(
      marks.filter(({ isKept }) => isKept).map(({ at, value }) => [x(at), y(value)]),
      false,
    ),
    marks.map(
      ({ at, value, title, isKept }) =>
        markup`<circle class="${isKept ? "kept" : "reverted"}" cx="${x(at)}%" cy="${y(value)}%" r="4"><title>${preview(title, 100)}: ${showValue(value)}</title></circle>`,
    ),
  ]
  return markup`${plot("The value of each try", showValue(high), showValue(low), shapes, axis("The start", `Try ${tries.length}`))}
<p class="note">As <code>${previewCommand(command, 200)}</code> measured it. A full dot was kept, and a ring was not.${
    target !== null && ` The dashed line is the target, ${showValue(target)}.`
  }</p>`
}
