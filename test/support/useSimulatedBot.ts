import { afterAll, beforeAll } from "vitest"
import { BotStage } from "./botStage.ts"
import { SimulatedStage } from "./simulatedStage.ts"

/** One simulated host and one GitHub for all the tests of a file. */
export function useSimulatedBot(): BotStage<SimulatedStage> {
  const bots = new BotStage(new SimulatedStage())
  beforeAll(() => bots.start())
  afterAll(() => bots.dispose())
  return bots
}
