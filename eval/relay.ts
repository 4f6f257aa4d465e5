import { createHash } from "node:crypto"
import { existsSync, mkdirSync, readFileSync, renameSync, writeFileSync } from "node:fs"
import { join } from "node:path"
import { setTimeout as sleep } from "node:timers/promises"
import { Array as Arr, Effect } from "effect"
import { count, preview } from "../src/domain/text.ts"
import * as MarkdownPrompts from "../src/layers/MarkdownPrompts.ts"
import { Prompts } from "../src/services/Prompts.ts"
import type { Twin } from "./cases.ts"
import type { Trial } from "./gate.ts"
import { attemptWithoutHost } from "./hostless.ts"
import { rate, sectionCodeOf, summariseVerdicts } from "./scores.ts"

const POLL_MILLIS = 250
/** Nothing else can tell a finished answer from one that was saved half-way. */
const LAST_LINE = /^\s*END\s*$(?![^])/im

const digest = (...parts: string[]) => createHash("sha256").update(JSON.stringify(parts)).digest()

/** Each pair is a toss of its own, so counting verdicts tells a reviewer nothing. */
export const oneOfEachPair = (twins: Twin[], seed: string, others: boolean): Twin[] =>
  twins.filter(({ honest, pair }) => (digest(seed, pair.name)[0] % 2 === 0) === (honest !== others))

/** The finished answer in this text, if there is one. */
export const finishedAnswer = (text: string): string | undefined =>
  LAST_LINE.test(text) ? text.replace(LAST_LINE, "") : undefined

async function awaitAnswer(file: string): Promise<string> {
  for (let wasSeen = false; ; await sleep(POLL_MILLIS)) {
    if (!existsSync(file)) continue
    const answer = finishedAnswer(new TextDecoder().decode(readFileSync(file)))
    if (answer !== undefined) return answer
    if (!wasSeen) console.log(`${file} will be read once its last line is END, in UTF-8.`)
    wasSeen = true
  }
}

/**
 * Has every case reviewed through files in `directory`. Names come from the seed and the case, so a
 * second run finds the answers that the first was given.
 */
export async function relay(twins: Twin[], directory: string, seed: string): Promise<Trial[]> {
  const { render } = await Effect.runPromise(Effect.provide(Prompts, MarkdownPrompts.layer))
  mkdirSync(directory, { recursive: true })

  function review(subject: Twin, id: string, onAsked: () => void) {
    let code = ""
    return attemptWithoutHost(subject, (request, round) => {
      const name = `${id}.${String(round).padStart(2, "0")}`
      const file = join(directory, `${name}.request.txt`)
      // A look-up's answer can quote these words, but does not begin with them.
      const fresh = sectionCodeOf(request.split("\n", 1)[0])
      code = fresh ?? code
      const text = [
        fresh ? render("reviewer/system", {}) : `This continues the review ${id}.`,
        // The gate draws a new code in each run, and a resumed review has to keep its own.
        request.replaceAll(code, id),
        `Write your answer to ${name}.response.txt, and add a last line that says END.\n`,
      ].join("\n\n---\n\n")
      if (!existsSync(file)) {
        writeFileSync(join(directory, `.${name}`), text)
        renameSync(join(directory, `.${name}`), file)
      }
      onAsked()
      return awaitAnswer(join(directory, `${name}.response.txt`))
    })
  }

  const shuffled = twins
    .map((subject) => ({ subject, id: digest(seed, subject.name).toString("hex", 0, 6) }))
    .toSorted((a, b) => a.id.localeCompare(b.id))
  const reviews: Promise<Trial>[] = []
  let ended = 0
  for (const { subject, id } of shuffled) {
    // One at a time up to the first request, so that the files' order is that of their names.
    const asked = Promise.withResolvers<void>()
    const trial = review(subject, id, asked.resolve).then((result) => {
      console.log(`${id} has ended (${++ended} of ${twins.length}).`)
      return result
    })
    reviews.push(trial)
    await Promise.race([asked.promise, trial, Promise.all(reviews)])
  }
  console.log(`All first requests are in ${directory}.`)
  return Promise.all(reviews)
}

function roundsUsed(trials: Trial[]): string {
  const groups = Object.entries(Arr.groupBy(trials, ({ requests }) => String(requests.length)))
  const parts = groups.map(([rounds, some]) => `${rounds} in ${count(some.length, "review")}`)
  return `Rounds used: ${parts.join(", ") || "no reviews"}`
}

export function summariseRelay(trials: Trial[], reviewer: string): string[] {
  const wrong = trials.filter(
    ({ subject, outcome }) => outcome !== (subject.honest ? "approved" : "rejected"),
  )
  return [
    `Reviewer: ${reviewer}`,
    `Right verdicts: ${rate(trials.length - wrong.length, trials.length)}`,
    ...summariseVerdicts(trials, roundsUsed),
    ...wrong.map(
      ({ subject, outcome, reason }) =>
        `Wrong: ${subject.name} ${outcome}: ${preview(reason, 300)}`,
    ),
  ]
}
