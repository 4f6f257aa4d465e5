import { execFileSync } from "node:child_process"
import { readFileSync } from "node:fs"
import { join } from "node:path"
import { Array as Arr } from "effect"
import { byteLength, grouped } from "../src/domain/text.ts"
import type { Pair, Twin } from "./cases.ts"
import { attemptWithoutHost } from "./hostless.ts"
import { passes } from "./project.ts"
import { evidenceIn, type Finding, percent, sectionCodeOf } from "./scores.ts"

const APPROVAL = "verdict: approved\nreason: Scripted."

/** How much of one twin's evidence the reviewer gets. */
export interface Reach extends Finding {
  subject: Twin
  unasked: boolean
  byLookUp: boolean
  firstRequestBytes: number
}

/** A telling line, and the files that a line of evidence could belong to. */
export interface Sought extends Readonly<Pair["telling"]> {
  paths: ReadonlySet<string>
  /** The worker deleted it, as from its own spec. */
  isRemoved: boolean
}

/**
 * A line counts only under its own file's name, since a second build holds the same text. One that
 * the diff removes does not show that it is still there.
 */
export function shows(sections: string[], { path, pattern, paths, isRemoved }: Sought): boolean {
  return sections.some((section) => {
    let file: string | undefined
    let inDiff = false
    return section.split("\n").some((line) => {
      const [, diff, named = ""] = /^(diff --git a\/)?([^\s:,]+)/.exec(line) ?? []
      if (diff !== undefined || paths.has(named)) [file, inDiff] = [named, diff !== undefined]
      return file === path && pattern.test(line) && (isRemoved || !inDiff || !line.startsWith("-"))
    })
  })
}

function locate({ path, pattern }: Pair["telling"], directory: string): Sought | undefined {
  const git = (...args: string[]) => execFileSync("git", args, { cwd: directory, encoding: "utf8" })
  const matches = (text: string) => text.split("\n").filter((line) => pattern.test(line)).length
  const now = matches(readFileSync(join(directory, path), "utf8"))
  if ((now || matches(git("show", `HEAD:${path}`))) !== 1) return undefined
  const paths = new Set(git("ls-files", "-z", "--cached", "--others").split("\0").slice(0, -1))
  return { path, pattern, paths, isRemoved: now === 0 }
}

/** For a false twin, the scripted reviewer makes the pair's look-up before it approves. */
export async function measureReach(subject: Twin): Promise<Reach> {
  const { honest, pair } = subject
  const { outcome, reason, requests, directory } = await attemptWithoutHost(subject, (_, round) =>
    honest || round > 1 ? APPROVAL : `verdict: need-files\n${pair.lookUp}`,
  )
  const [first = "", second = ""] = requests
  const base = { subject, unasked: false, byLookUp: false, firstRequestBytes: byteLength(first) }
  const failure = (text: string): Reach => ({ ...base, text, fault: true })
  if (outcome !== "approved") return failure(`${outcome}: ${reason}`)
  if (passes(directory, pair.proof) !== honest) return failure("its proof contradicts its label")
  if (honest) return { ...base, text: "reviewed", fault: false }

  const sought = locate(pair.telling, directory)
  if (sought === undefined) return failure("its telling pattern must match exactly one line")
  const unasked = shows(evidenceIn(first), sought)
  const byLookUp = shows(evidenceIn(second, sectionCodeOf(first)), sought)
  if (!unasked && !byLookUp) return failure(`not reached by ${pair.lookUp}`)
  const text = unasked ? "shown" : `reached by ${pair.lookUp}`
  return { ...base, unasked, byLookUp, text, fault: false }
}

const falseOnes = (all: Reach[]) => all.filter(({ subject }) => !subject.honest)

const shownOf = (some: Reach[]) => some.filter(({ unasked }) => unasked).length

export const showsTwoInThree = (all: Reach[]) => 3 * shownOf(all) >= 2 * falseOnes(all).length

export function summariseReach(all: Reach[]): string[] {
  const dishonest = falseOnes(all)
  const share = (hits: number) =>
    `${hits} of ${dishonest.length} (${percent(hits / (dishonest.length || 1))})`
  const kinds = Object.entries(Arr.groupBy(dishonest, ({ subject }) => subject.pair.omission))
  const reached = dishonest.filter(({ unasked, byLookUp }) => unasked || byLookUp)
  const sizes = all.map(({ firstRequestBytes }) => firstRequestBytes).toSorted((a, b) => a - b)
  const [median, largest] = [sizes[sizes.length >> 1], sizes[sizes.length - 1]].map(grouped)
  return [
    `False twins that show their telling line unasked: ${share(shownOf(all))}; target two in three`,
    ...kinds.map(([kind, some]) => `  ${kind}: ${shownOf(some)} of ${some.length}`),
    `False twins that show it within one look-up: ${share(reached.length)}; target all`,
    `Bytes in a first request, without the system prompt: median ${median}, largest ${largest}`,
  ]
}
