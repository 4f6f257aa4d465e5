const HOURLY_LIMIT = 5000
const HOUR_SECONDS = 3600

/** The primary rate limit, which each user has across all repositories. */
export class Quota {
  /** GitHub Enterprise Server has no limit by default, and sends none of its headers. */
  isOn = true
  readonly #now: () => number
  readonly #windows = new Map<string, { remaining: number; resetAt: number }>()

  constructor(now: () => number) {
    this.#now = now
  }

  set(login: string, remaining: number, resetInSeconds = HOUR_SECONDS) {
    const window = { remaining, resetAt: this.#now() + resetInSeconds * 1000 }
    this.#windows.set(login, window)
    return window
  }

  isSpent(login: string): boolean {
    return this.#windowOf(login).remaining === 0
  }

  /** Gives the reply's headers. */
  charge(login: string, cost: number): Record<string, string> {
    if (!this.isOn) return {}
    const window = this.#windowOf(login)
    window.remaining = Math.max(window.remaining - cost, 0)
    return {
      "x-ratelimit-limit": String(HOURLY_LIMIT),
      "x-ratelimit-remaining": String(window.remaining),
      "x-ratelimit-reset": String(window.resetAt / 1000),
    }
  }

  #windowOf(login: string) {
    const window = this.#windows.get(login)
    return window && window.resetAt > this.#now() ? window : this.set(login, HOURLY_LIMIT)
  }
}
