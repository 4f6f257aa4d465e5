import { join } from "node:path"
import { Effect } from "effect"
import { expect, it, vi } from "vitest"
import * as FileProject from "../../../src/layers/FileProject.ts"
import { Project } from "../../../src/services/Project.ts"

// OpenCode evaluates a plugin that is given by its path again for each project.
it("knows why a plan was not read, when the reader is from a later copy of the plugin", async () => {
  vi.resetModules()
  const reading = Project.use(({ readPlan }) => readPlan(join(import.meta.dirname, "none.md")))
  const error = await Effect.runPromise(Effect.provide(Effect.flip(reading), FileProject.layer))
  expect(error.reason).toBe("missing")
})
