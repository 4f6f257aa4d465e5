import { afterAll, beforeAll } from "vitest"
import { Stage, type StageOptions } from "./stage.ts"

/** One host for all the tests of a file. */
export function useStage(options?: StageOptions): Stage {
  const stage = new Stage()
  beforeAll(() => stage.start(options))
  afterAll(() => stage.dispose())
  return stage
}
