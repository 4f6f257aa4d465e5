import { execFile } from "node:child_process"
import { existsSync, mkdirSync, mkdtempSync, renameSync, writeFileSync } from "node:fs"
import { homedir } from "node:os"
import { join } from "node:path"
import { promisify } from "node:util"

const CACHE = join(process.env.XDG_CACHE_HOME || join(homedir(), ".cache"), "opencode-steward")

export const npm = async (...args: string[]): Promise<string> =>
  (await promisify(execFile)("npm", args)).stdout

/** Installs an npm package under `prefix`, and gives its folder. */
export async function install(prefix: string, name: string, version: string): Promise<string> {
  const manifest = { dependencies: { [name]: version }, allowScripts: { [name]: true } }
  mkdirSync(prefix, { recursive: true })
  writeFileSync(join(prefix, "package.json"), JSON.stringify(manifest))
  await npm("install", "--prefix", prefix, "--no-audit", "--no-fund")
  return join(prefix, "node_modules", name)
}

/** Installs an npm package once, outside the project's dependencies, and gives its folder. */
export async function cached(name: string, version: string): Promise<string> {
  const prefix = join(CACHE, `${name.replace("/", "+")}@${version}`)
  if (!existsSync(prefix)) {
    mkdirSync(CACHE, { recursive: true })
    // Moved into place when whole, so that an interrupted install is never taken for one.
    const draft = mkdtempSync(`${prefix}-`)
    await install(draft, name, version)
    renameSync(draft, prefix)
  }
  return join(prefix, "node_modules", name)
}
