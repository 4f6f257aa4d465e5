import { setTimeout } from "node:timers/promises"

const POLL_MILLIS = 25

/** Polls until `read` gives something truthy, and returns that. */
export async function until<T>(
  what: string,
  read: () => T | Promise<T>,
  timeoutMillis = 30_000,
): Promise<NonNullable<Exclude<T, false>>> {
  const deadline = Date.now() + timeoutMillis
  while (Date.now() < deadline) {
    const value = await read()
    if (value) return value as NonNullable<Exclude<T, false>>
    await setTimeout(POLL_MILLIS)
  }
  throw new Error(`Timed out waiting for ${what}`)
}
