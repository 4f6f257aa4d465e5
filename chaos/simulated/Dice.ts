import { createHash } from "node:crypto"

/** Seeded randomness for plain code. Effect's Random needs a fiber, and a crash is decided in none. */
export class Dice {
  private state: number

  constructor(seed: string) {
    this.state = createHash("sha256").update(seed).digest().readInt32LE() || 1
  }

  /** Marsaglia's xorshift, scaled to [0, 1). */
  private next(): number {
    this.state ^= this.state << 13
    this.state ^= this.state >>> 17
    this.state ^= this.state << 5
    return (this.state >>> 0) / 2 ** 32
  }

  chance(probability: number): boolean {
    return this.next() < probability
  }

  /** A whole number, both ends included. */
  between(low: number, high: number): number {
    return low + Math.floor(this.next() * (high - low + 1))
  }

  pick<A>(choices: ReadonlyArray<A>): A {
    return choices[this.between(0, choices.length - 1)]!
  }

  several<A>(most: number, make: () => A): Array<A> {
    return Array.from({ length: this.between(0, most) }, make)
  }

  uuid(): string {
    const hex = (digits: number) =>
      Array.from({ length: digits }, () => this.between(0, 15).toString(16)).join("")
    return [8, 4, 4, 4, 12].map(hex).join("-")
  }
}
