import { Effect, Layer } from "effect"
import { expect, it } from "vitest"
import { withAddedMethods } from "../../../src/layers/GitWorkspace.ts"
import { Workspace } from "../../../src/services/Workspace.ts"

it("gives a workspace written against release 09283ce the methods added since", async () => {
  const site = { id: "goal", directory: "/project" }
  const released = { snapshot: () => Effect.succeed("mine") } as unknown as Workspace["Service"]
  const answers = Workspace.use((workspace) =>
    Effect.all([
      workspace.snapshot(site),
      workspace.upstream(site, "baseline"),
      Effect.scoped(Effect.flatMap(workspace.watchWrites(site), (writtenSince) => writtenSince(0))),
      workspace.output(site.directory),
      workspace.largest(site, { from: "baseline", to: "mine" }),
      workspace.branch(site.directory),
      workspace.recorded,
    ]),
  )
  const layer = withAddedMethods(Layer.succeed(Workspace, released))
  expect(await Effect.runPromise(Effect.provide(answers, layer))).toEqual([
    "mine",
    { tree: "baseline", commits: [] },
    [],
    [],
    [],
    null,
    [],
  ])
})
