import { afterAll, beforeAll } from "vitest"
import { BotStage } from "./botStage.ts"
import type { StageOptions } from "./stage.ts"

/** One host and one GitHub for all the tests of a file. */
export function useBotStage(options?: StageOptions): BotStage {
  const bots = new BotStage()
  beforeAll(() => bots.start(options))
  afterAll(() => bots.dispose())
  return bots
}
