import type { Dice } from "./Dice.ts"

export const FAULTS = [
  "crash",
  "duplicate event",
  "late event",
  "lost event",
  "lost request",
  "lost reply",
  "slow call",
  "provider outage",
  "clock jump",
] as const
export type Fault = (typeof FAULTS)[number]

export interface FaultPlan {
  /** How likely each fault is, at every chance that it gets. */
  readonly rates: Readonly<Partial<Record<Fault, number>>>
  /** Random faults stop after this many, so that the run can be expected to end well. */
  readonly most: number
  /** One certain crash, at the crash point of this number. */
  readonly crashAt?: number
}

export const NO_FAULTS: FaultPlan = { rates: {}, most: 0 }

/** Decides which faults strike, and counts them. */
export class Faults {
  readonly struck: Array<Fault> = []
  crashPoints = 0
  private readonly plan: FaultPlan
  private readonly dice: Dice
  private readonly note: (text: string) => void

  constructor(plan: FaultPlan, dice: Dice, note: (text: string) => void) {
    this.plan = plan
    this.dice = dice
    this.note = note
  }

  strikes(fault: Fault, where: string): boolean {
    const rate = this.plan.rates[fault]
    const isStruck =
      rate !== undefined && this.struck.length < this.plan.most && this.dice.chance(rate)
    return isStruck && this.record(fault, where)
  }

  crashesAt(point: string): boolean {
    const isChosen = ++this.crashPoints === this.plan.crashAt
    return isChosen ? this.record("crash", point) : this.strikes("crash", point)
  }

  private record(fault: Fault, where: string): true {
    this.struck.push(fault)
    this.note(`FAULT ${fault}: ${where}`)
    return true
  }
}
