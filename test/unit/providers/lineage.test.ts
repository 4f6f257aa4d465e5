import { queryObjects } from "node:v8"
import { Effect } from "effect"
import { expect, it } from "vitest"
import { makeLineage } from "../../../src/hosts/lineage.ts"

class ModelRequest {
  readonly text = "A long conversation"
}

it("remembers a session's root, and nothing of the request that asked for it", async () => {
  const asked: string[] = []
  const lineage = await Effect.runPromise(
    makeLineage((id) =>
      Effect.sync(() => {
        asked.push(id)
        return { parentID: id === "root" ? undefined : "root", isHere: true }
      }),
    ),
  )
  const ask = () =>
    Effect.runPromise(
      Effect.withSpan(lineage.of("child"), "hook", { attributes: { request: new ModelRequest() } }),
    )

  await ask()
  expect(queryObjects(ModelRequest, { format: "count" })).toBe(0)
  expect(await ask()).toEqual({ rootID: "root", isHere: true })
  expect(asked).toEqual(["child", "root"])
})
