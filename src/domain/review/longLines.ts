// A minified file is one line, and a patch holds it twice for a change of a few characters.

/** Longer than any line that a person writes. */
const LONG_LINE = 2000
/** Characters shown on each side of a difference. */
const CONTEXT = 60
const ANCHOR_LENGTH = 40
/** Where in the old text to look for a stretch that the new one has too. */
const ANCHOR_PLACES = [0.5, 0.25, 0.75]
const MAX_DEPTH = 8

export const isLongLine = (line: string): boolean => line.length > LONG_LINE

interface Stretch {
  readonly from: number
  readonly to: number
}

interface Difference {
  readonly old: Stretch
  readonly fresh: Stretch
}

const lengthOf = ({ from, to }: Stretch): number => to - from

/** Outside the stretches that this gives, the two lines are the same, character for character. */
const differences = (old: string, fresh: string): ReadonlyArray<Difference> => {
  const within = (left: Stretch, right: Stretch, depth: number): ReadonlyArray<Difference> => {
    const most = Math.min(lengthOf(left), lengthOf(right))
    let head = 0
    while (head < most && old[left.from + head] === fresh[right.from + head]) head++
    let tail = 0
    while (tail < most - head && old[left.to - tail - 1] === fresh[right.to - tail - 1]) tail++
    const a = { from: left.from + head, to: left.to - tail }
    const b = { from: right.from + head, to: right.to - tail }
    if (lengthOf(a) + lengthOf(b) === 0) return []

    const isWorthCutting = depth < MAX_DEPTH && lengthOf(a) > 4 * CONTEXT
    for (const place of isWorthCutting ? ANCHOR_PLACES : []) {
      const cut = a.from + Math.floor(lengthOf(a) * place)
      const found = fresh.slice(b.from, b.to).indexOf(old.slice(cut, cut + ANCHOR_LENGTH))
      if (found < 0) continue
      return [
        ...within({ ...a, to: cut }, { ...b, to: b.from + found }, depth + 1),
        ...within({ ...a, from: cut }, { ...b, from: b.from + found }, depth + 1),
      ]
    }
    return [{ old: a, fresh: b }]
  }
  return within({ from: 0, to: old.length }, { from: 0, to: fresh.length }, 0)
}

/** A cut may fall inside a character, and half of one is not text. */
const excerpt = (line: string, { from, to }: Stretch): string => {
  const text = line.slice(Math.max(from - CONTEXT, 0), to + CONTEXT).replace(/\p{Cs}/gu, "")
  return `${from > CONTEXT ? "…" : ""}${text}${to + CONTEXT < line.length ? "…" : ""}`
}

/** Each place where two long lines differ, as a `-` and a `+` line. Undefined if that saves little. */
export const showDifferences = (old: string, fresh: string): string | undefined => {
  if (!isLongLine(old) || !isLongLine(fresh)) return undefined
  const shown = differences(old, fresh)
    .map((it) => `-${excerpt(old, it.old)}\n+${excerpt(fresh, it.fresh)}`)
    .join("\n")
  return shown !== "" && shown.length < old.length ? shown : undefined
}
