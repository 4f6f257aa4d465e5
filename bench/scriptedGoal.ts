import assert from "node:assert/strict"
import { join } from "node:path"
import { CHECKOUT, Host } from "../test/support/host.ts"
import {
  approve,
  claim,
  type ModelRequest,
  type Responder,
  say,
  startModel,
  write,
} from "../test/support/model.ts"
import { Repository } from "../test/support/repository.ts"
import { until } from "../test/support/wait.ts"

export const TURNS = 20
const OBJECTIVE = `Write the files step-1.txt to step-${TURNS}.txt, one in each turn.`

export interface Contender {
  pluginID: string
  plugins: unknown[]
  /** The route and the body that start the work. */
  start: [string, unknown]
}

const slashGoal: Contender["start"] = ["command", { name: "goal", text: OBJECTIVE }]

export const STEWARD: Contender = { pluginID: "steward", plugins: [CHECKOUT], start: slashGoal }
export const BUILT_IN: Contender = { pluginID: "opencode.goal", plugins: [], start: slashGoal }
export const FLOOR: Contender = {
  pluginID: "floor",
  plugins: [{ package: join(import.meta.dirname, "floor"), options: { turns: TURNS } }],
  start: ["prompt", { text: OBJECTIVE }],
}

/** The file that a turn writes. */
export type Workload = (turn: number) => [path: string, content: string]

const sixtyLines = (turn: number): string =>
  Array.from(
    { length: 60 },
    (_, line) => `export const value${line} = compute(${turn}, ${line})\n`,
  ).join("")

const ONE_LINE: Workload = (turn) => [`step-${turn}.txt`, `This is step ${turn}.\n`]
export const REWRITTEN_FILES: Workload = (turn) => [`step-${turn % 2}.txt`, sixtyLines(turn)]
export const NEW_FILES: Workload = (turn) => [`step-${turn}.txt`, sixtyLines(turn)]

export interface Run {
  requests: ModelRequest[]
  /** The first and the last of the worker's requests in each turn. */
  turns: { first: ModelRequest; last: ModelRequest }[]
}

/** Each turn writes one file and stops. The built-in's judge answers as briefly as it can. */
function script(turns: Run["turns"], workload: Workload): Responder {
  let step: "write" | "claim" | "stop" = "write"
  return (request) => {
    if (request.role === "reviewer") return approve
    if (request.last.includes('"verdict"')) {
      // The same reason twice would count as a stall.
      const reason = `step-${turns.length}`
      return say(JSON.stringify({ verdict: turns.length < TURNS ? "continue" : "done", reason }))
    }
    if (step === "write") {
      const turn = turns.push({ first: request, last: request })
      step = turn === TURNS && request.tools.includes("update_goal") ? "claim" : "stop"
      return write(...workload(turn))
    }
    turns[turns.length - 1].last = request
    const reply = step === "claim" ? claim() : say(`Wrote step ${turns.length}.`)
    step = step === "claim" ? "stop" : "write"
    return reply
  }
}

/** A host of its own for one contender, on which the goal can be run again and again. */
export async function prepare({ pluginID, plugins, start: [route, body] }: Contender) {
  let respond = script([], ONE_LINE)
  const model = await startModel((request) => respond(request))
  const host = await new Host({ modelUrl: model.url, config: { plugins } }).start()
  const repository = new Repository(host.home)
  const { directory } = repository

  async function run(workload = ONE_LINE): Promise<Run> {
    assert.equal((await host.load(directory, pluginID)).status, "active")
    repository.git("clean", "--force", "--quiet")
    const turns: Run["turns"] = []
    respond = script(turns, workload)
    const session = { location: { directory }, title: "Benchmark" }
    const { id } = (await host.api("POST", "/api/session", session)).data
    await host.api("POST", `/api/session/${id}/${route}`, body)
    await until("the first turn", () => turns.length > 0)
    await host.api("POST", `/api/experimental/session/${id}/wait`)

    assert.equal(turns.length, TURNS, `${pluginID} took ${turns.length} turns`)
    if (route === "command") {
      const path = `/api/rpc/${pluginID}/${pluginID === "steward" ? "getGoal" : "get"}`
      const { output } = await host.api("POST", path, { input: { sessionID: id } }, directory)
      assert.equal(output.status, "complete")
    }
    return { requests: model.requests.splice(0), turns }
  }

  return { run, [Symbol.asyncDispose]: () => host.dispose().finally(() => model.close()) }
}
