import assert from "node:assert/strict"
import { execFile } from "node:child_process"
import { join } from "node:path"
import { promisify } from "node:util"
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
import { type Files, Repository } from "../test/support/repository.ts"
import { until } from "../test/support/wait.ts"
import { type Figure, median } from "./figures.ts"
import { manyFiles } from "./gate/workloads.ts"
import { megabytes } from "./process.ts"
import { bytesSent, bytesUncached } from "./traffic.ts"

const PATIENCE = 1_800_000

const isReview = ({ role }: ModelRequest): boolean => role === "reviewer"

/** A host of its own with one repository, whose model follows `respond`. */
async function prepare(files: Files, respond: Responder, plugins = [CHECKOUT]) {
  const cleanup = new AsyncDisposableStack()
  const model = cleanup.adopt(await startModel(respond), (it) => it.close())
  const host = new Host({ modelUrl: model.url, config: { plugins } })
  cleanup.defer(() => host.dispose())
  await host.start()
  const repository = new Repository(host.home, files, { git: false })
  const { directory } = repository
  repository.git("init", "--quiet", "--initial-branch=main")
  // A large commit would start a collection that competes with what is measured.
  const settings = { "gc.auto": "0", "user.name": "Bench", "user.email": "bench@example.test" }
  for (const setting of Object.entries(settings)) repository.git("config", ...setting)
  repository.commit("Start")
  repository.git("gc", "--quiet")
  await host.load(directory, plugins.length === 0 ? "opencode.goal" : "steward")

  const open = (folder = directory) => host.createSession(folder, { title: "Benchmark" })
  const post = (id: string, route: string, body?: object) =>
    host.api("POST", `/api/session/${id}/${route}`, body)
  const ask = (id: string) => post(id, "prompt", { text: "Hello" })
  const lastJob = async () => (await host.rpc(directory, "listJobs")).at(-1)

  /** From `begin` to the next request that the model gets. */
  async function millisToRequest(begin: () => Promise<unknown>): Promise<number> {
    const [count, began] = [model.requests.length, performance.now()]
    await begin()
    return (await until("a request", () => model.requests[count], PATIENCE)).receivedAt - began
  }

  return Object.assign(cleanup, {
    host,
    repository,
    requests: model.requests,
    open,
    lastJob,
    millisToRequest,
    goal: (id: string, text: string) => post(id, "command", { name: "goal", text }),
    idle: (id: string) => host.api("POST", `/api/experimental/session/${id}/wait`),
    ask,
    prompt: async (folder?: string) => ask(await open(folder)),
    /** Asks the host only after the closing review, since asking would take its time. */
    planCompletes: async (steps: number) => {
      await until("the reviews", () => model.requests.filter(isReview).length > steps, PATIENCE)
      await until("the job", async () => (await lastJob()).status === "complete")
    },
  })
}

const START_ROUNDS = 5

export async function worktree(): Promise<Figure[]> {
  const figures: Figure[] = []
  for (const size of [10_000, 100_000]) {
    await using bench = await prepare(manyFiles("src", size), () => say("Hello."))
    const { host, repository, millisToRequest } = bench
    const session = await bench.open()
    // The host goes on with a turn after its first request, which would slow the next start.
    const settle = () => bench.idle(bench.requests.at(-1)!.sessionID)
    const rounds = []
    for (let round = 0; round < START_ROUNDS; round++) {
      const folder = join(host.home, `floor-${round}`)
      const floor = await millisToRequest(async () => {
        // A synchronous git would keep this process from seeing the host close an idle connection.
        await promisify(execFile)("git", ["worktree", "add", "--quiet", folder], {
          cwd: repository.directory,
          env: host.env,
        })
        return bench.prompt(folder)
      })
      await settle()
      const steward = await millisToRequest(() => bench.goal(session, "--worktree Say hello"))
      await host.rpc(repository.directory, "steerJob", {
        id: (await bench.lastJob()).id,
        action: "pause",
      })
      await settle()
      rounds.push({ floor, steward })
    }
    figures.push({
      name: `${size.toLocaleString("en-US")} files: command to first request, ms`,
      values: {
        Steward: median(rounds.map(({ steward }) => steward)),
        Floor: median(rounds.map(({ floor }) => floor)),
      },
      target: {
        text: "Steward / Floor",
        result: median(rounds.map(({ steward, floor }) => steward / floor)),
        limit: 1.5,
      },
    })
  }
  return figures
}

const planOf = (steps: number): string =>
  Array.from({ length: steps }, (_, n) => `- [ ] Write part ${n + 1} of the tables\n`).join("")

const threeKilobytes = (turn: number): string =>
  Array.from({ length: 60 }, (_, line) =>
    `export const value${line} = compute(${turn}, ${line})`.padEnd(49),
  ).join("\n")

/** Each turn writes one file and stops, and the last turn of a step claims. */
function writer(turnsPerStep: number, turnsInAll: number): Responder {
  let turn = 0
  const next = new Map<string, "write" | "claim" | "stop">()
  return ({ role, sessionID, last, tools }) => {
    if (role === "reviewer") return approve
    if (last.includes('"verdict"')) {
      const verdict = turn < turnsInAll ? "continue" : "done"
      return say(JSON.stringify({ verdict, reason: `turn-${turn}` }))
    }
    const step = next.get(sessionID) ?? "write"
    if (step !== "write") {
      next.set(sessionID, step === "claim" ? "stop" : "write")
      return step === "claim" ? claim() : say(`Wrote table ${turn}.`)
    }
    const isLast = ++turn % turnsPerStep === 0 && tools.includes("update_goal")
    next.set(sessionID, isLast ? "claim" : "stop")
    return write(`table-${turn}.ts`, threeKilobytes(turn))
  }
}

export async function plan(): Promise<Figure[]> {
  const [steps, turns] = [20, 10]
  const files = { "PLAN.md": planOf(steps) }

  await using steward = await prepare(files, writer(turns, steps * turns))
  await steward.goal(await steward.open(), "--plan PLAN.md")
  await steward.planCompletes(steps)

  await using builtIn = await prepare(files, writer(turns, steps * turns), [])
  const sessionID = await builtIn.open()
  const status = async () => {
    const [route, { directory }] = ["/api/rpc/opencode.goal/get", builtIn.repository]
    await builtIn.idle(sessionID)
    return (await builtIn.host.api("POST", route, { input: { sessionID } }, directory)).output
      .status
  }
  for (let text = "Carry out PLAN.md"; text !== "";) {
    await builtIn.millisToRequest(() => builtIn.goal(sessionID, text))
    text = (await status()) === "complete" ? "" : "resume"
  }
  for (const { requests } of [steward, builtIn]) {
    assert.ok(requests.some(({ text }) => text.includes(`table-${steps * turns}.ts`)))
  }

  const compared = (name: string, ours: number, theirs: number, limit: number): Figure => ({
    name,
    values: { Steward: ours, "Built-in": theirs },
    target: { text: "Steward / Built-in", result: ours / theirs, limit },
  })
  const workers = steward.requests.filter((request) => !isReview(request))
  const reviews = steward.requests.filter(isReview)
  return [
    {
      name: "Requests",
      values: { Steward: steward.requests.length, "Built-in": builtIn.requests.length },
    },
    compared("Bytes sent", bytesSent(steward.requests), bytesSent(builtIn.requests), 0.2),
    { name: "Of those, reviews", values: { Steward: bytesSent(reviews) } },
    compared(
      "Bytes outside a cached prefix, workers",
      bytesUncached(workers),
      bytesUncached(builtIn.requests),
      1,
    ),
    { name: "Bytes outside a cached prefix, reviews", values: { Steward: bytesUncached(reviews) } },
  ]
}

const STEPS = 200
const SAMPLE = 20

export async function handOvers(): Promise<Figure[]> {
  const work = writer(1, STEPS)
  const memory: number[] = []
  const respond: Responder = (request) => {
    if (isReview(request)) memory.push(megabytes(bench.host, "VmRSS"))
    return request.last === "Hello" ? say("Hello.") : work(request)
  }
  await using bench = await prepare({ "PLAN.md": planOf(STEPS) }, respond)
  await bench.goal(await bench.open(), "--plan PLAN.md")
  await bench.planCompletes(STEPS)

  const requests = bench.requests.splice(0)
  const openings = [...Map.groupBy(requests, ({ sessionID }) => sessionID).values()]
    .map(([first]) => first)
    .filter((request) => !isReview(request))
  const approvals = requests.filter(isReview)
  const gaps = openings.slice(1).map((to, at) => to.receivedAt - (approvals[at].answeredAt ?? NaN))

  const { worktree: folder } = await bench.lastJob()
  const [floors, relays]: number[][] = [[], []]
  const newest = () => bench.requests.at(-1)!
  for (let round = 0; round < SAMPLE; round++) {
    floors.push(await bench.millisToRequest(() => bench.prompt(folder)))
    await bench.idle(newest().sessionID)
    // The wait is under way before the model answers, as a plugin's would be.
    const first = await bench.open(folder)
    await bench.ask(first)
    await bench.idle(first)
    const answered = newest()
    await bench.millisToRequest(() => bench.prompt(folder))
    relays.push(newest().receivedAt - (answered.answeredAt ?? NaN))
    await bench.idle(newest().sessionID)
  }
  const [all, floor] = [median(gaps), median(floors)]
  const [early, late] = [median(gaps.slice(0, SAMPLE)), median(gaps.slice(-SAMPLE))]
  return [
    {
      name: "Approval to the next step's first request, ms",
      values: { Steward: all, Floor: floor },
      target: { text: "Steward / Floor", result: all / floor, limit: 2 },
    },
    {
      name: "One session's answer to the next one's request, with nothing between, ms",
      values: { Floor: median(relays) },
    },
    {
      name: "The host's memory in the last 20 steps and the first, MB",
      values: {
        Steward: median(memory.slice(-SAMPLE)),
        "First steps": median(memory.slice(0, SAMPLE)),
      },
    },
    {
      name: "Approval to request in the last 20 steps and the first, ms",
      values: { Steward: late, "First steps": early },
      target: { text: "growth", result: late / early, limit: 1.2 },
    },
  ]
}
