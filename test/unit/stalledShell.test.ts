import { NodeChildProcessSpawner, NodeFileSystem, NodePath } from "@effect/platform-node-shared"
import { Effect, Layer } from "effect"
import { expect, it, onTestFinished } from "vitest"
import { runShell } from "../../src/layers/shell.ts"

const SPAWNER = Layer.provide(
  NodeChildProcessSpawner.layer,
  Layer.merge(NodeFileSystem.layer, NodePath.layer),
)

it("gives the result of a command that ends while this process is busy", async () => {
  const cell = new Int32Array(new SharedArrayBuffer(4))
  const stalls = setInterval(() => Atomics.wait(cell, 0, 0, 15), 1)
  onTestFinished(() => clearInterval(stalls))
  const run = runShell(import.meta.dirname, "true", 60_000, { program: "sh", env: process.env })
  const results = await Effect.runPromise(
    Effect.provide(Effect.replicateEffect(run, 32, { concurrency: 8 }), SPAWNER),
  )
  expect(results.map(({ exitCode }) => exitCode)).toEqual(Array(32).fill(0))
})
