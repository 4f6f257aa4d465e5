import { expect } from "vitest"
import type { Reply } from "../model.ts"
import type { Session } from "../session.ts"
import type { Stage } from "../stage.ts"

/** Three hours on, in seconds since the epoch. */
export const RESET = Math.floor(Date.now() / 1000) + 3 * 3600

/** Waits for the goal to sleep, and checks that it is until `RESET`. A stated delay is a little late. */
export async function expectWaitForReset(session: Session) {
  const { waitingUntil } = await session.settles("waiting", "provider")
  expect(Date.parse(waitingUntil!) / 1000).toBeCloseTo(RESET, -2.5)
}

export const secondsToReset = () => RESET - Math.floor(Date.now() / 1000)

export const rateLimit = (): Reply => ({
  error: {
    status: 429,
    message: "Slow down",
    headers: { "retry-after": String(secondsToReset()) },
  },
})

/** Brings a goal's deadline forward to now. */
export const endWait = (stage: Stage, session: Session) =>
  stage.sql(
    `UPDATE goals SET deadline = json_set(deadline, '$.at', 0), revision = revision + 1
     WHERE sessionID = ?`,
    session.id,
  )
