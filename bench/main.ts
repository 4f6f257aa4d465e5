import { availableParallelism, cpus, loadavg } from "node:os"
import { alarms } from "./alarms.ts"
import { cost, largerFiles } from "./cost.ts"
import { type Figure, printFigures } from "./figures.ts"
import { footprint } from "./footprint.ts"
import { cpu, diffs, files } from "./gate.ts"
import { handOvers, plan, worktree } from "./jobs.ts"
import { lookUps } from "./lookUps.ts"
import { noise } from "./noise.ts"
import { opencode1 } from "./opencode1.ts"
import { page } from "./page.ts"
import { scale } from "./scale.ts"
import { scans } from "./scans.ts"

const BENCHMARKS = new Map<string, () => Promise<Figure[]>>([
  ["cost", cost],
  ["rewrites", largerFiles],
  ["plan", plan],
  ["steps", handOvers],
  ["worktree", worktree],
  ["alarms", alarms],
  ["scans", scans],
  ["scale", scale],
  ["files", files],
  ["cpu", cpu],
  ["diffs", diffs],
  ["lookups", lookUps],
  ["noise", noise],
  ["page", page],
  ["footprint", footprint],
  ["opencode1", opencode1],
])

const names = process.argv.slice(2)
const unknown = names.find((name) => !BENCHMARKS.has(name))
if (unknown !== undefined) {
  console.error(
    `"${unknown}" is not a benchmark. Choose from: ${[...BENCHMARKS.keys()].join(", ")}`,
  )
  process.exit(2)
}

console.log(`${availableParallelism()} cores of ${cpus()[0]?.model}, ${process.platform}`)
for (const [name, run] of BENCHMARKS) {
  if (names.length > 0 && !names.includes(name)) continue
  console.log(`\n${name} (load average ${loadavg()[0].toFixed(1)} at the start)\n`)
  printFigures(await run())
}
