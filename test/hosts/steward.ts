import { join } from "node:path"
import { CHECKOUT, type Host } from "../support/host.ts"
import { startCommand } from "../support/installedCli.ts"

export const STEWARD = join(CHECKOUT, "bin/opencode-steward.js")

/** Starts the checkout's command line, pointed at a host. */
export const steward = (host: Host, cwd: string, ...args: string[]) =>
  startCommand(STEWARD, [...args, "--server", host.url], cwd, host.env)
