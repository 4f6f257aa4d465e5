import { count, preview } from "../text.ts"

const MAX_NAMED = 50

const WHY_SKIPPED = {
  edited: "edited since",
  "was-ignored": "it was ignored when the goal began, so it may be older than the goal",
  "no-copy": "no exact copy of it was kept",
  "only-copy": "it is the only copy of a file that was moved",
  blocked: "a file or folder is in its way",
  failed: "it could not be written",
} as const

/** A file that an undo left as it is. */
export interface Skipped {
  readonly path: string
  readonly reason: keyof typeof WHY_SKIPPED
  readonly cause?: string
}

export interface Undone {
  /** True if an undo was itself undone. */
  readonly isRedo: boolean
  readonly changed: ReadonlyArray<string>
  readonly skipped: ReadonlyArray<Skipped>
  /** The folder that keeps both versions of every file that was replaced. */
  readonly copies: string
}

const listed = (lines: ReadonlyArray<string>): ReadonlyArray<string> => [
  ...lines.slice(0, MAX_NAMED).map((line) => `  ${preview(line, 300)}`),
  ...(lines.length > MAX_NAMED ? [`  and ${count(lines.length - MAX_NAMED, "more file")}`] : []),
]

const describeSkipped = ({ path, reason, cause }: Skipped): string =>
  `${path}: ${WHY_SKIPPED[reason]}${cause === undefined ? "" : ` (${cause})`}`

/** `again` is the command that the person would type to undo this. */
export const describeUndone = (
  { isRedo, changed, skipped, copies }: Undone,
  again: string,
): string => {
  const done = `${isRedo ? "Put back" : "Took back"} the goal's changes to ${count(changed.length, "file")}:`
  const nothing = isRedo ? "Nothing was put back." : "Nothing was taken back."
  return [
    changed.length === 0 ? nothing : done,
    ...listed(changed.toSorted()),
    ...(skipped.length === 0 ? [] : [`Skipped ${count(skipped.length, "file")}:`]),
    ...listed(skipped.map(describeSkipped).toSorted()),
    ...(isRedo && skipped.length > 0 ? [`The goal's versions are in ${copies}`] : []),
    ...(changed.length === 0 ? [] : [`${again} undoes this.`]),
  ].join("\n")
}
