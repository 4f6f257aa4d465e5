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

const STARTS = 11
const IDLE_WINDOW_MILLIS = 30_000
/** Long enough for the host to finish loading the project, and to collect its garbage. */
const SETTLE_MILLIS = 5000

type Start = Record<"millis" | "megabytes", number>

function contender(id: string, spec: string, modelUrl: string) {
  const host = new Host({ modelUrl, config: { plugins: [spec] } })
  const { directory } = new Repository(host.home)
  const starts: Start[] = []

  async function restart() {
    await host.stop()
    await host.start()
    const begun = performance.now()
    assert.equal((await host.load(directory, id)).status, "active")
    const millis = performance.now() - begun
    await setTimeout(SETTLE_MILLIS)
    starts.push({ millis, megabytes: megabytes(host, "VmRSS") })
  }

  // The first start installs the plugin and creates the databases.
  const of = (key: keyof Start) => median(starts.slice(1).map((start) => start[key]))
  return { host, restart, of, [Symbol.asyncDispose]: () => host.dispose() }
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
  for (let round = 0; round <= STARTS; round++) {
    for (const { restart } of both) await restart()
  }
  const idle = await Promise.all(both.map(({ host }) => idlePercent(host, IDLE_WINDOW_MILLIS)))
  const medians = (key: keyof Start) => both.map(({ of }) => of(key))
  return [
    added("Loading a project, ms", medians("millis"), 100),
    added("Memory, MB", medians("megabytes"), 25),
    added("Idle CPU of the whole host, %", idle, 0.2),
  ]
}
