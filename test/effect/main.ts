import { spawnSync } from "node:child_process"
import {
  cpSync,
  globSync,
  mkdirSync,
  mkdtempSync,
  readFileSync,
  rmSync,
  symlinkSync,
} from "node:fs"
import { tmpdir } from "node:os"
import { dirname, join } from "node:path"
import { CHECKOUT } from "../support/host.ts"
import { cached, npm } from "../support/npm.ts"

/** What OpenCode 2.1 and 2.2 inject, and what the newest plugin API declares. */
const PINNED = ["4.0.1", "4.0.6", "4.1.0"]
const LEFT_OUT = new Set(["node_modules", ".git"])
const MODULES = join(CHECKOUT, "node_modules")

async function newest(): Promise<string> {
  const versions: string[] = JSON.parse(await npm("view", "effect@4", "version", "--json"))
  return versions.toSorted((a, b) => a.localeCompare(b, "en", { numeric: true })).at(-1)!
}

/** A copy of the checkout in which every import of `effect` finds the one in `effectFolder`. */
function copyWith(effectFolder: string): string {
  const copy = mkdtempSync(join(tmpdir(), "steward-effect-"))
  const filter = (path: string) => !LEFT_OUT.has(path.slice(CHECKOUT.length + 1))
  cpSync(CHECKOUT, copy, { recursive: true, filter })
  for (const manifest of globSync(["*/package.json", "@*/*/package.json"], { cwd: MODULES })) {
    const name = dirname(manifest)
    const target = join(copy, "node_modules", name)
    const { peerDependencies } = JSON.parse(readFileSync(join(MODULES, manifest), "utf8"))
    mkdirSync(dirname(target), { recursive: true })
    // A link would be followed back to the checkout's own Effect.
    if (peerDependencies?.effect) cpSync(join(MODULES, name), target, { recursive: true })
    else symlinkSync(name === "effect" ? effectFolder : join(MODULES, name), target)
  }
  return copy
}

async function passesOn(version: string): Promise<boolean> {
  console.log(`\nEffect ${version}`)
  const cwd = copyWith(await cached("effect", version))
  try {
    const args = ["test/effect/load.ts", version]
    return spawnSync(process.execPath, args, { cwd, stdio: "inherit" }).status === 0
  } finally {
    rmSync(cwd, { recursive: true, force: true })
  }
}

const wanted = process.argv.slice(2)
const failed: string[] = []
for (const version of wanted.length > 0 ? wanted : new Set([...PINNED, await newest()])) {
  if (!(await passesOn(version))) failed.push(version)
}
if (failed.length > 0) {
  console.error(`\nFailed on Effect ${failed.join(", ")}.`)
  process.exitCode = 1
}
