export interface Options {
  /** Do only as much as suits CI. */
  readonly short: boolean
  /** The first random schedule's seed. Each later one adds 1. */
  readonly seed: number
  /** How many random schedules to play, if not the part's usual number. */
  readonly schedules: number | undefined
}

/** Prints what it did, and gives a line for each violation that says how to replay it. */
export type Part = (options: Options) => Promise<ReadonlyArray<string>>
