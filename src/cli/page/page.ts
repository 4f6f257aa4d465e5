// One page that needs no network. Its policy lets only its own script run, and loads nothing.
import { createHash } from "node:crypto"
import { createRequire } from "node:module"
import { Effect, FileSystem } from "effect"
import { verdictInWords } from "../../domain/goal/describe.ts"
import { shortID } from "../../domain/localJob/LocalJob.ts"
import { showValue } from "../../domain/localJob/metric.ts"
import { describeLines } from "../../domain/report/lines.ts"
import type { Chapter, Story } from "../../domain/report/Story.ts"
import {
  accountsOf,
  describeAsked,
  describeResult,
  describeTimes,
  howToAnswer,
  lastJudgement,
  NOTHING_VERIFIED,
  ONLY_ITS_WORD,
  summaryOf,
} from "../../domain/report/summary.ts"
import { type CheckResult, passed } from "../../domain/review/checks.ts"
import { describeProof } from "../../domain/review/requirements.ts"
import type { MetRequirement, Review } from "../../domain/review/Review.ts"
import { capitalized, clipMiddle, money, preview, sentence } from "../../domain/text.ts"
import { dateAndTime } from "../../domain/time.ts"
import { forShell } from "../progress.ts"
import { costPlot, measurePlot, timeline } from "./charts.ts"
import { diffOf, SHOW_DIFFS } from "./diff.ts"
import { type Content, Html, markup } from "./html.ts"

const OUTPUT_LENGTH = 4000
const HEADING_LENGTH = 140
/** The lines of diff that all the steps share, and the most and the least for one. */
const DIFF_LINES = { page: 40_000, most: 5000, least: 100 }

const SCRIPT_DIGEST = createHash("sha256").update(SHOW_DIFFS).digest("base64")
const POLICY = `default-src 'none'; style-src 'unsafe-inline'; script-src 'sha256-${SCRIPT_DIGEST}'`

export const readStyles = Effect.gen(function* () {
  const fs = yield* FileSystem.FileSystem
  const require = createRequire(import.meta.url)
  const sheets = yield* Effect.forEach(
    ["diff2html/bundles/css/diff2html.min.css", "./page.css"],
    (name) => fs.readFileString(require.resolve(name)),
  )
  return sheets.join("\n")
})

const section = (title: string, content: Content, kind = ""): Content =>
  content && markup`<section class="${kind}"><h2>${title}</h2>${content}</section>`

const item = (kind: string, content: Content): Html => markup`<li class="${kind}">${content}</li>`

const list = (items: ReadonlyArray<Html>): Content => items.length > 0 && markup`<ul>${items}</ul>`

const note = (text: Content): Content => text && markup`<p class="note">${text}</p>`

const quote = (text: string): Html => markup`<blockquote>${text}</blockquote>`

const checkItem = (check: CheckResult): Html => {
  const output = passed(check) ? "" : clipMiddle(check.output.trim(), OUTPUT_LENGTH)
  return item(passed(check) ? "good" : "bad", [
    markup`<code>${describeResult(check)}</code>`,
    output && markup`<pre>${output}</pre>`,
  ])
}

const metItem = (met: MetRequirement): Html =>
  item(
    met.missing.length === 0 ? "good" : "doubtful",
    markup`${met.requirement} <span class="note">${describeProof(met)}</span>`,
  )

const lead = (story: Story): Content => {
  const { verified, met, accounts, unmet, failing } = summaryOf(story)
  const words = accounts.map(({ of, text }) => [
    story.chapters.length > 1 && markup`<h3>${preview(of.title, 200)}</h3>`,
    quote(text),
  ])
  const needs = story.needs.map((need) => {
    const how = howToAnswer(need)
    return [quote(need.text), how && markup`<pre>${how}</pre>`]
  })
  return [
    section(
      "Verified",
      list([...verified.map((line) => item("", line)), ...met.map(metItem)]) ||
        note(NOTHING_VERIFIED),
    ),
    section("Only the worker's word", words.length > 0 && [note(ONLY_ITS_WORD), words]),
    section("Needs you", needs.length > 0 && needs, "needs"),
    section(
      "Not met",
      list([...unmet.map((line) => item("bad", line)), ...failing.map(checkItem)]),
    ),
  ]
}

const claimOf = (review: Review): Html =>
  markup`<div class="claim"><p><b class="${review.outcome}">Claim "${review.claim}" ${verdictInWords(review.outcome)}.</b>
${capitalized(sentence(review.reason))} <span class="note">${dateAndTime(review.at)}</span></p>${list(
    [...review.checks.map(checkItem), ...review.unmet.map((text) => item("bad", text))],
  )}</div>`

const chapterOf = (story: Story, chapter: Chapter, number: number, diffLines: number): Html => {
  const { status, trial, lines, patch, commit, reviews } = chapter
  const isOfJob = story.kind === "job"
  const facts = [
    trial?.value != null && showValue(trial.value),
    lines && describeLines(lines),
    chapter.cost > 0 && money(chapter.cost),
  ]
  const command = commit
    ? `git show ${commit.slice(0, 12)}`
    : `opencode-steward ${story.kind} diff ${shortID(story)}`
  const requirements = list((lastJudgement(chapter)?.met ?? []).map(metItem))
  const files = patch ? undefined : list(chapter.files.map((file) => item("", file)))
  const isOpen = story.chapters.length === 1
  return markup`<details class="step"${isOpen && markup` open`}><summary>
<span class="title">${isOfJob ? `${number}. ${preview(chapter.title, 200)}` : "Claims and changes"}</span>
<span class="note">${facts.filter(Boolean).join(" · ")}</span>
${isOfJob && markup`<span class="badge ${status}">${chapter.isLanded ? "landed" : status}</span>`}</summary>
${[
  note(trial?.result && sentence(trial.result)),
  list(
    [...chapter.asked.map(describeAsked), ...chapter.warnings].map((text) =>
      item("doubtful", text),
    ),
  ),
  requirements && [markup`<h3>Requirements met</h3>`, requirements],
  reviews.length > 0 && [markup`<h3>Verdicts</h3>`, reviews.map(claimOf)],
  !isOpen && accountsOf(chapter).map((text) => [markup`<h3>The worker's word</h3>`, quote(text)]),
  (patch || files || chapter.filesNote) && markup`<h3>Changes</h3>`,
  note(chapter.filesNote),
  patch ? diffOf(patch, diffLines, command) : files,
  note(
    chapter.sessionID
      ? [commit && `Commit ${commit.slice(0, 12)} · `, `opencode -s ${chapter.sessionID}`]
      : "No worker has run it.",
  ),
]}</details>`
}

export const drawPage = (story: Story, styles: string): string => {
  const { chapters, objective, lines } = story
  const withDiffs = chapters.filter(({ patch }) => patch).length
  const diffLines = Math.min(
    Math.max(Math.floor(DIFF_LINES.page / withDiffs), DIFF_LINES.least),
    DIFF_LINES.most,
  )
  const heading = preview(objective, HEADING_LENGTH)
  const facts = [
    story.usage,
    lines && `${describeLines(lines)} lines`,
    story.branch && `on ${story.branch}`,
    story.reviewer && `reviewed by ${story.reviewer}`,
  ]
  return markup`<!doctype html>
<html lang="en"><head><meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${POLICY}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${story.outcome} ${preview(objective, 60)}</title>
<style>${new Html(styles)}</style></head>
<body><header>
<h1 class="${story.status}">${story.outcome}</h1>
<p class="objective">${heading}</p>
<p class="words">${forShell(story.explanation, story)}</p>
${note([describeTimes(story), markup`<br>`, facts.filter(Boolean).join(" · ")])}
</header><main>
<div class="columns"><div>${lead(story)}</div><div>${[
    section("Timeline", timeline(story), "timeline"),
    section("Measure", measurePlot(story), "measure"),
    section("Cost", costPlot(story), "cost"),
  ]}</div></div>
${[
  section("Objective", heading !== objective.trim() && quote(objective)),
  section("Earlier questions", list(story.asked.map((asked) => item("", describeAsked(asked))))),
  section(
    story.kind === "job" ? "Steps" : "The work",
    chapters.map((it, at) => chapterOf(story, it, at + 1, diffLines)),
  ),
]}
</main><script>${new Html(SHOW_DIFFS)}</script></body></html>
`.markup
}
