// Counts of lines, read from a patch as `Workspace.patch` gives it.
import { grouped } from "../text.ts"
import type { Lines } from "./Story.ts"

const SUMMARY = /^ \d+ files? changed(?:, (\d+) insertions?\(\+\))?(?:, (\d+) deletions?\(-\))?$/m

/** From git's own summary, which comes first and so outlasts a cut. */
export const linesIn = (patch: string): Lines | null => {
  const [found, added = 0, removed = 0] = SUMMARY.exec(patch) ?? []
  return found === undefined ? null : { added: Number(added), removed: Number(removed) }
}

/** In the order of the changes. A file that became a link has two parts under one heading. */
export const linesByFile = (patch: string): ReadonlyArray<Lines> => {
  const files = new Map<string, Lines>()
  for (const part of patch.split(/(?:^|\n)diff --git /).slice(1)) {
    const [heading = "", ...lines] = part.split("\n")
    const start = lines.findIndex((line) => line.startsWith("@@ "))
    const countOf = (sign: string): number =>
      start < 0 ? 0 : lines.slice(start).filter((line) => line.startsWith(sign)).length
    const { added = 0, removed = 0 } = files.get(heading) ?? {}
    files.set(heading, { added: added + countOf("+"), removed: removed + countOf("-") })
  }
  return [...files.values()]
}

export const describeLines = ({ added, removed }: Lines): string =>
  `+${grouped(added)} −${grouped(removed)}`
