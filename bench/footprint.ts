import assert from "node:assert/strict"
import { mkdtempSync, rmSync } from "node:fs"
import { tmpdir } from "node:os"
import { join } from "node:path"
import { setTimeout } from "node:timers/promises"
import { Host } from "../test/support/host.ts"
import { say, startModel } from "../test/support/model.ts"
import { pack } from "../test/support/package.ts"
import { Repository } from "../test/support/repository.ts"
import { type Figure, median } from "./figures.ts"
import { idlePercent, megabytes } from "./process.ts"

const STARTS = 30
const SETTLED_STARTS = 15
/** A test polls less and less often, by more than a plugin takes to load. */
const POLL_MILLIS = 10
const IDLE_WINDOW_MILLIS = 30_000
/** Long enough for the host to finish loading the project, and to collect its garbage. */
const SETTLE_MILLIS = 5000

function contender(id: string, spec: string, modelUrl: string) {
  const host = new Host({ modelUrl, config: { plugins: [spec] } })
  const { directory } = new Repository(host.home)
  const millis: number[] = []
  const memory: number[] = []

  async function restart() {
    await host.stop()
    await host.start()
    const begun = performance.now()
    assert.equal((await host.load(directory, id, () => POLL_MILLIS)).status, "active")
    millis.push(performance.now() - begun)
    if (millis.length <= STARTS - SETTLED_STARTS) return
    await setTimeout(SETTLE_MILLIS)
    memory.push(megabytes(host, "VmRSS"))
  }

  return { host, restart, millis, memory, [Symbol.asyncDispose]: () => host.dispose() }
}

/** The host's own start varies by more than a plugin takes, and noise only ever adds time. */
function meanOfFastestThird(samples: number[]): number {
  const fastest = samples.toSorted((a, b) => a - b).slice(0, samples.length / 3)
  return fastest.reduce((sum, each) => sum + each) / fastest.length
}

const added = (name: string, [steward, empty]: number[], limit: number): Figure => ({
  name,
  values: { Steward: steward, "Empty plugin": empty },
  target: { text: "difference", result: steward - empty, limit },
})

export async function footprint(): Promise<Figure[]> {
  const model = await startModel(() => say("Unused."))
  using cleanup = new DisposableStack()
  cleanup.defer(() => model.close())
  const scratch = mkdtempSync(join(tmpdir(), "steward-"))
  cleanup.defer(() => rmSync(scratch, { recursive: true }))
  // Installed as users have it. The host does much more for a plugin in a local directory.
  const [ours, least] = [
    await pack(scratch),
    await pack(scratch, join(import.meta.dirname, "empty")),
  ]
  await using steward = contender("steward", `file:${ours}`, model.url)
  await using empty = contender("empty", `file:${least}`, model.url)
  const both = [steward, empty]
  for (let round = 0; round < STARTS; round++) {
    for (const { restart } of round % 2 ? both : both.toReversed()) await restart()
  }
  const idle = await Promise.all(both.map(({ host }) => idlePercent(host, IDLE_WINDOW_MILLIS)))
  return [
    added(
      "Loading a project, ms",
      both.map(({ millis }) => meanOfFastestThird(millis)),
      100,
    ),
    added(
      "Memory, MB",
      both.map(({ memory }) => median(memory)),
      10,
    ),
    added("Idle CPU of the whole host, %", idle, 0.2),
  ]
}
