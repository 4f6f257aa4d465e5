import { spawnSync } from "node:child_process"
import { join } from "node:path"
import { RELEASES } from "./releases.ts"

// Before the workers start, so that no two install the same release and no test waits for it.
await Promise.all(Object.values(RELEASES).map((install) => install()))

const config = join(import.meta.dirname, "vitest.config.ts")
const { status } = spawnSync("vitest", ["run", "--config", config, ...process.argv.slice(2)], {
  stdio: "inherit",
})
process.exit(status ?? 1)
