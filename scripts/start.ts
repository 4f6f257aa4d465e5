import { spawnSync } from "node:child_process"
import { parse } from "jsonc-parser"
import { CHECKOUT, OPENCODE } from "../test/support/host.ts"

// Inline config is one more layer over the user's files, so none of them has to change.
const inline = parse(process.env.OPENCODE_CONFIG_CONTENT ?? "{}")
const config = { ...inline, plugins: [...(inline.plugins ?? []), CHECKOUT] }

// A background service that is already running would not see this environment.
const { status, error } = spawnSync(OPENCODE, ["--standalone", ...process.argv.slice(2)], {
  cwd: process.env.INIT_CWD,
  env: {
    ...process.env,
    OPENCODE_CONFIG_CONTENT: JSON.stringify(config),
    OPENCODE_DISABLE_AUTOUPDATE: "1",
  },
  stdio: "inherit",
})
if (error) throw error
process.exitCode = status ?? 1
