import assert from "node:assert/strict"
import { type BotProject, BotStage, delivers, runs } from "../test/support/botStage.ts"
import { type Figure, median } from "./figures.ts"

const SIZES = [200, 2000]
const ROUNDS = 21
const SECONDS_APART = 60

interface Scan {
  requests: number
  /** Requests not answered with 304, which are those that use up the rate limit. */
  charged: number
  millis: number
}

/** A running bot that has not scanned yet, on a repository whose issues have a comment each. */
async function withOpenIssues(bots: BotStage, count: number): Promise<BotProject> {
  const project = await bots.project({ worker: runs(delivers("a.txt")) })
  await project.scan()
  for (let made = 0; made < count; made++) {
    project.hosted.comment(project.hosted.openIssue("Nothing for the bot"), "Me too")
    bots.github.advance(SECONDS_APART)
  }
  bots.stage.sql("UPDATE bots SET cursor = NULL")
  return project
}

async function timeScan(project: BotProject): Promise<Scan> {
  const { log } = project.hosted
  const [before, start] = [log.length, performance.now()]
  assert.deepEqual(await project.scan(), { problem: null })
  const millis = performance.now() - start
  const made = log.slice(before)
  return { requests: made.length, charged: made.filter((it) => it.status !== 304).length, millis }
}

/** The projects take turns, so that they meet the same load. Gives median times, and worst counts. */
async function measure(projects: BotProject[], rounds: number, act?: (it: BotProject) => void) {
  const samples = projects.map((): Scan[] => [])
  for (let round = 0; round < rounds; round++) {
    for (const [index, project] of projects.entries()) {
      act?.(project)
      samples[index].push(await timeScan(project))
    }
  }
  return samples.map((all): Scan => ({
    requests: Math.max(...all.map(({ requests }) => requests)),
    charged: Math.max(...all.map(({ charged }) => charged)),
    millis: median(all.map(({ millis }) => millis)),
  }))
}

function figure(name: string, results: Scan[], key: keyof Scan, limit?: number): Figure {
  const values = results.map((scan) => scan[key])
  const columns = SIZES.map((size) => `${size.toLocaleString("en-US")} open issues`)
  return {
    name,
    values: Object.fromEntries(columns.map((column, index) => [column, values[index]])),
    ...(limit !== undefined && { target: { text: "either", result: Math.max(...values), limit } }),
  }
}

export async function scans(): Promise<Figure[]> {
  await using small = await new BotStage().start()
  await using large = await new BotStage().start()
  const projects = [await withOpenIssues(small, SIZES[0]), await withOpenIssues(large, SIZES[1])]

  const first = await measure(projects, 1)
  const idle = await measure(projects, ROUNDS)
  const changed = await measure(projects, ROUNDS, ({ hosted }) => hosted.comment(1, "Any news?"))
  for (const project of projects) await project.published()
  // These read the bot's own posts and pull request for the first time.
  await measure(projects, 2)
  const watching = await measure(projects, ROUNDS)

  return [
    figure("Idle scan, requests", idle, "requests", 3),
    figure("Idle scan, replies other than 304", idle, "charged", 0),
    figure("Idle scan, ms", idle, "millis"),
    figure("With an open pull request, requests", watching, "requests", 7),
    figure("With an open pull request, replies other than 304", watching, "charged", 0),
    figure("With an open pull request, ms", watching, "millis"),
    figure("After one new comment, requests", changed, "requests"),
    figure("After one new comment, ms", changed, "millis"),
    figure("First scan, requests", first, "requests"),
    figure("First scan, ms", first, "millis"),
  ]
}
