import type { BotStage } from "../../../test/support/botStage.ts"
import { claim, type Reply, type Responder, say, write } from "../../../test/support/model.ts"

/** One kind of work that goes on while the host is being killed. */
export interface Load {
  /** The projects to load again after each start. */
  directories: string[]
  /** Adds work. The host may die at any point of this. */
  feed(): Promise<void>
  /** Whether all that was fed has ended or waits visibly. May nudge it along as a person would. */
  hasSettled(): Promise<boolean>
  /** Throws if a promise was broken, and otherwise says what was checked. */
  check(): Promise<{ amount: number; what: string }>
}

export type MakeLoad = (bot: BotStage) => Promise<Load>

/** Gets `path` written and approved, whichever of its replies are lost. */
export const insistsOn =
  (path: string): Responder =>
  ({ last, text }): Reply => {
    if (text.includes("The goal is complete") || last.includes("Stop working")) return say("Done.")
    return last.includes("Refused without a review") ? write(path, "done\n") : claim()
  }
