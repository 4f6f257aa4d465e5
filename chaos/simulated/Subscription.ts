import { HOUR } from "../../src/domain/time.ts"
import { ReviewerError } from "../../src/services/Reviewer.ts"
import type { World } from "./World.ts"

const WINDOW = 5 * HOUR
const SPENT = { message: "The plan is spent.", passing: true, isLimit: true }

/** A plan at the provider, which allows so many requests in every five hours. */
export class Subscription {
  allowance = Infinity
  /** How many requests were made in each window, refused ones included. */
  readonly windows = new Map<number, number>()
  private readonly world: World

  constructor(world: World) {
    this.world = world
  }

  /** Counts a worker's request, and gives its failure if the plan is spent. */
  refuseWorker() {
    const window = Math.floor(this.world.timeline.now / WINDOW)
    const requests = (this.windows.get(window) ?? 0) + 1
    this.windows.set(window, requests)
    return requests > this.allowance ? { ...SPENT, resetsAt: (window + 1) * WINDOW } : undefined
  }

  /** The same for a reviewer's request, or one of the bot's own. */
  refuseCall(): ReviewerError | undefined {
    const { resetsAt } = this.refuseWorker() ?? {}
    if (resetsAt === undefined) return undefined
    return new ReviewerError({ ...SPENT, retryAfterMillis: resetsAt - this.world.timeline.now })
  }
}
