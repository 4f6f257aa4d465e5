import { mkdtempSync, rmSync, writeFileSync } from "node:fs"
import { tmpdir } from "node:os"
import { delimiter, join } from "node:path"

/** A folder of shell scripts that a host given this `PATH` finds before the real programs. */
export function scriptsOnPath() {
  const directory = mkdtempSync(join(tmpdir(), "steward-bin-"))
  return {
    directory,
    PATH: [directory, process.env.PATH].join(delimiter),
    add: (name: string, script: string) =>
      writeFileSync(join(directory, name), `#!/bin/sh\n${script}\n`, { mode: 0o755 }),
    [Symbol.dispose]: () => rmSync(directory, { recursive: true, force: true }),
  }
}
