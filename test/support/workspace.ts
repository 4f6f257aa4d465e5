import { mkdtempSync, realpathSync, rmSync } from "node:fs"
import { tmpdir } from "node:os"
import { join } from "node:path"
import { Effect } from "effect"
import { afterAll } from "vitest"
import { describeChange } from "../../src/domain/review/Review.ts"
import * as GitWorkspace from "../../src/layers/GitWorkspace.ts"
import { Workspace } from "../../src/services/Workspace.ts"

/** A directory that is removed after the file's tests. */
export function useScratch(): string {
  const directory = realpathSync(mkdtempSync(join(tmpdir(), "steward-")))
  afterAll(() => rmSync(directory, { recursive: true, force: true }))
  return directory
}

/** Begins a goal's record of `directory` with the real Workspace, kept under `scratch`. */
export async function beginIn(scratch: string, directory: string) {
  const site = { id: crypto.randomUUID(), directory }
  const use = <A, E>(act: (workspace: Workspace["Service"]) => Effect.Effect<A, E>) =>
    Effect.runPromise(Effect.provide(Workspace.use(act), GitWorkspace.layer(join(scratch, "data"))))
  const baseline = await use((workspace) => workspace.begin(site))
  const tree = () => use((workspace) => workspace.snapshot(site))
  const diff = async (maxBytes = 1_000_000) => {
    const span = { from: baseline!, to: await tree() }
    return use((workspace) => workspace.diff(site, span, maxBytes))
  }
  return {
    site,
    use,
    baseline,
    tree,
    diff,
    /** Each change, described, with its patch. */
    patches: async () =>
      Object.fromEntries((await diff())!.map((file) => [describeChange(file), file.patch])),
    protect: (glob: string) => use((workspace) => workspace.protect(site, glob)),
    violations: (glob: string) => use((workspace) => workspace.violations(site, glob)),
    read: async (path: string, maxBytes = 1000) => {
      const at = baseline && (await tree())
      return use((workspace) => workspace.readFile(site, at, path, maxBytes))
    },
  }
}
