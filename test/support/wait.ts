import { setTimeout } from "node:timers/promises"

/** A poll takes time from the host that is waited for, so a longer wait polls less often. */
const pauseAfter = (waitedMillis: number) => Math.min(25 + waitedMillis / 5, 400)

/** Polls until `read` gives something truthy, and returns that. */
export async function until<T>(
  what: string,
  read: () => T | Promise<T>,
  timeoutMillis = 60_000,
  pause = pauseAfter,
): Promise<NonNullable<Exclude<T, false>>> {
  const began = Date.now()
  while (Date.now() - began < timeoutMillis) {
    const value = await read()
    if (value) return value as NonNullable<Exclude<T, false>>
    await setTimeout(pause(Date.now() - began))
  }
  throw new Error(`Timed out waiting for ${what}`)
}
