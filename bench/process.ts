import { readFileSync } from "node:fs"
import { setTimeout } from "node:timers/promises"
import type { Host } from "../test/support/host.ts"
import { median } from "./figures.ts"

const IDLE_WINDOWS = 3
const MILLIS_PER_TICK = 10

function cpuMillis({ pid }: Host): number {
  const fields = readFileSync(`/proc/${pid}/stat`, "utf8").split(") ")[1].split(" ")
  const [user, system] = fields.slice(11, 13).map(Number)
  return (user + system) * MILLIS_PER_TICK
}

/** What the host holds in memory now (`VmRSS`), or the most that it has held (`VmHWM`). */
export function megabytes({ pid }: Host, field: "VmRSS" | "VmHWM"): number {
  const status = readFileSync(`/proc/${pid}/status`, "utf8")
  return Number(new RegExp(`${field}:\\s+(\\d+)`).exec(status)?.[1]) / 1000
}

/** The host's share of one core, after a first window in which it tidies up. */
export async function idlePercent(host: Host, windowMillis: number): Promise<number> {
  await setTimeout(windowMillis)
  const windows: number[] = []
  while (windows.length < IDLE_WINDOWS) {
    const before = cpuMillis(host)
    await setTimeout(windowMillis)
    windows.push((100 * (cpuMillis(host) - before)) / windowMillis)
  }
  return median(windows)
}

/** The CPU time of this process and of its children that have ended, in milliseconds. */
export function cpuWithChildren(): number {
  const fields = readFileSync("/proc/self/stat", "utf8").split(") ")[1].split(" ")
  return fields.slice(11, 15).reduce((sum, ticks) => sum + Number(ticks) * 10, 0)
}
