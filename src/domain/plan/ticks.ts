import { type Box, isTicked, type Outline, outlineOf } from "./outline.ts"
import { locateSteps, type PlanTools, withoutBom } from "./read.ts"

export interface Ticks {
  /** The plan's text before anybody whose ticks do not count could edit it. */
  readonly before: string
  /** The keys of the steps, in `before`, that are done. */
  readonly done: ReadonlyArray<string>
}

/** A name for each box from its heading and its words, since many steps have a box "Commit". */
const namesOf = ({ sections, boxes }: Outline): ReadonlyArray<string> => {
  const seen = new Map<string, number>()
  return boxes.map((box) => {
    const name = `${sections.findLast(({ start }) => start < box.start)?.title}\n${box.title}`
    seen.set(name, (seen.get(name) ?? 0) + 1)
    return `${name}\n${seen.get(name)}`
  })
}

/** For each box of `after`, the box of `before` that it was. A new box has none. */
const formerBoxes = (before: Outline, after: Outline): ReadonlyArray<Box | undefined> => {
  const places = new Map(namesOf(before).map((name, at) => [name, at]))
  const unchanged = namesOf(after).map((name) => places.get(name))
  const taken = new Set(unchanged)
  let next = 0
  return unchanged.map((known) => {
    // A box that was reworded stands where one has gone missing.
    const place = known ?? (taken.has(next) ? undefined : next)
    if (place === undefined) return undefined
    taken.add(place)
    next = place + 1
    return before.boxes[place]
  })
}

/**
 * `source` with the required boxes of the steps that are done ticked, and every other box as it
 * was before. A box that is new is left open. Nothing changes but what is between brackets.
 */
export const withTicks = (source: string, { before, done }: Ticks, tools: PlanTools): string => {
  const after = outlineOf(withoutBom(source), tools.parse)
  const original = before === source ? after : outlineOf(withoutBom(before), tools.parse)
  const finished = new Set(
    locateSteps(original, tools)
      .filter(({ key }) => done.includes(key))
      .flatMap(({ boxes }) => boxes.filter(({ isOptional }) => !isOptional)),
  )
  const former = formerBoxes(original, after)
  const markFor = (box: Box, was: Box | undefined): string => {
    if (was === undefined) return isTicked(box) ? " " : box.mark
    return finished.has(was) && !isTicked(was) ? "x" : was.mark
  }

  const bom = source.length - after.text.length
  let [written, from] = ["", 0]
  for (const [at, box] of after.boxes.entries()) {
    written += source.slice(from, bom + box.markAt) + markFor(box, former[at])
    from = bom + box.markAt + box.mark.length
  }
  return written + source.slice(from)
}
