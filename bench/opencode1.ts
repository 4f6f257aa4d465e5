import { join } from "node:path"
import { RELEASES } from "../test/hosts/releases.ts"
import { CHECKOUT } from "../test/support/host.ts"
import { hang, type ModelRequest, type Responder, say, write } from "../test/support/model.ts"
import { install } from "../test/support/npm.ts"
import { OpenCode1Session } from "../test/support/opencode1.ts"
import { Repository } from "../test/support/repository.ts"
import { Stage } from "../test/support/stage.ts"
import { type Figure, median } from "./figures.ts"
import { TURNS } from "./scriptedGoal.ts"

const OBJECTIVE = `Write the files step-1.txt to step-${TURNS}.txt, one in each turn.`
const PEER = ["@bybrawe/opencode-goal", "1.3.36"] as const
const REQUESTS = 2 * TURNS
const PATIENCE = 3 * 60_000

/** The worker's requests: in each turn, one that writes a file and one that stops. */
type Run = ModelRequest[]

/** The two plugins judge a claim in different ways, so the run ends before one is made. */
function worker(): Responder {
  let step = 0
  return (request) => {
    const turn = Math.ceil(++step / 2)
    if (turn > TURNS) return hang(request)
    return step % 2 === 1
      ? write(`step-${turn}.txt`, `This is step ${turn}.\n`)
      : say(`Wrote step ${turn}.`)
  }
}

async function pursue(session: OpenCode1Session) {
  await session.goal(OBJECTIVE)
  await session.request(REQUESTS + 1, "worker", PATIENCE)
  await session.interrupt()
  await session.api("DELETE", "")
}

/** With no plugin, the least that a person could type keeps the work going. */
async function promptByHand(session: OpenCode1Session) {
  for (let turn = 1; turn <= TURNS; turn++) {
    const parts = [{ type: "text", text: turn === 1 ? OBJECTIVE : "." }]
    await session.api("POST", "/message", { parts })
  }
}

async function prepare(
  pluginsIn: (home: string) => Promise<string[]>,
  drive: (session: OpenCode1Session) => Promise<void>,
) {
  const stage = await new Stage().start(await RELEASES["1.19"]())
  const { host } = stage
  await host.stop()
  host.configure({ config: { plugin: await pluginsIn(host.home) } })
  await host.start()
  const repository = new Repository(host.home)

  async function run(): Promise<Run> {
    repository.git("clean", "--force", "--quiet")
    const id = await host.createSession(repository.directory, { title: "Benchmark" })
    const respond = worker()
    // The other plugin goes on after Esc, and an earlier round must not take this one's steps.
    stage.fallback = { worker: (request) => (request.sessionID === id ? respond : hang)(request) }
    const session = new OpenCode1Session(stage, id, repository, {})
    await drive(session)
    return session.requests().slice(0, REQUESTS)
  }
  return { run, [Symbol.asyncDispose]: () => stage.dispose() }
}

const characters = (run: Run): number => run.reduce((sum, { raw }) => sum + raw.length, 0)

const millisBetweenTurns = (run: Run): number =>
  median(
    run.flatMap(({ receivedAt }, index) =>
      index > 0 && index % 2 === 0 ? [receivedAt - (run[index - 1].answeredAt ?? NaN)] : [],
    ),
  )

async function bareCharacters(): Promise<number> {
  await using bare = await prepare(async () => [], promptByHand)
  return characters(await bare.run())
}

export async function opencode1(rounds = 5): Promise<Figure[]> {
  const bare = await bareCharacters()
  await using steward = await prepare(async () => [CHECKOUT], pursue)
  await using peer = await prepare(
    async (home) => [await install(join(home, "peer"), ...PEER)],
    pursue,
  )
  const pairs: { own: Run; other: Run }[] = []
  for (let round = 0; round <= rounds; round++) {
    pairs.push(
      round % 2 === 0
        ? { own: await steward.run(), other: await peer.run() }
        : { other: await peer.run(), own: await steward.run() },
    )
  }
  // The first round only warms the hosts up.
  if (rounds > 0) pairs.shift()

  const compared = (name: string, measure: (run: Run) => number, limit: number): Figure => ({
    name,
    values: {
      Steward: median(pairs.map(({ own }) => measure(own))),
      [PEER[0]]: median(pairs.map(({ other }) => measure(other))),
    },
    target: {
      text: "Steward / other",
      result: median(pairs.map(({ own, other }) => measure(own) / measure(other))),
      limit,
    },
  })
  return [
    compared("Characters added to requests", (run) => characters(run) - bare, 0.5),
    compared("Time between turns, ms", millisBetweenTurns, 1),
  ]
}
