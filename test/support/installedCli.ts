import { spawn } from "node:child_process"
import { once } from "node:events"
import { mkdirSync, mkdtempSync, rmSync, symlinkSync } from "node:fs"
import { tmpdir } from "node:os"
import { delimiter, join } from "node:path"
import { type Host, OPENCODE } from "./host.ts"
import { npm, pack } from "./package.ts"

export interface Printed {
  code: number | null
  out: string
  err: string
}

/** Starts a command, and collects what it prints. */
export function startCommand(
  command: string,
  args: string[],
  cwd: string,
  env: Record<string, string>,
) {
  const child = spawn(command, args, {
    cwd,
    env,
    stdio: ["ignore", "pipe", "pipe"],
    timeout: 110_000,
  })
  const printed: Printed = { code: null, out: "", err: "" }
  child.stdout.setEncoding("utf8").on("data", (text) => (printed.out += text))
  child.stderr.setEncoding("utf8").on("data", (text) => (printed.err += text))
  const ended = once(child, "close").then(([code]): Printed => ({ ...printed, code }))
  return { child, printed, ended }
}

/** `opencode-steward` as a person has it: packed, installed elsewhere, and on the system's Node. */
export class InstalledCli {
  private readonly prefix = mkdtempSync(join(tmpdir(), "steward-cli-"))
  private readonly bin = join(this.prefix, "bin")

  async install() {
    mkdirSync(this.bin)
    symlinkSync(OPENCODE, join(this.bin, "opencode"))
    const quick = ["--prefer-offline", "--no-audit", "--no-fund"]
    const tarball = await pack(this.prefix)
    await npm(this.prefix, "install", "--global", "--prefix", this.prefix, ...quick, tarball)
    // The first run compiles the sources, which commands that start together would each do.
    const env = { PATH: this.path }
    await startCommand(join(this.bin, "opencode-steward"), ["--version"], this.prefix, env).ended
  }

  dispose() {
    rmSync(this.prefix, { recursive: true, force: true })
  }

  /** Without the folders that npm adds, one of which holds the Node that development uses. */
  get path(): string {
    const system = (process.env.PATH ?? "").split(delimiter)
    return [this.bin, ...system.filter((it) => !it.includes("node_modules"))].join(delimiter)
  }

  /** Starts the command in a host's home. */
  start(host: Host, cwd: string, args: string[], env: Record<string, string> = {}) {
    return startCommand(join(this.bin, "opencode-steward"), args, cwd, {
      ...host.env,
      PATH: this.path,
      ...env,
    })
  }

  run(...args: Parameters<InstalledCli["start"]>): Promise<Printed> {
    return this.start(...args).ended
  }
}
