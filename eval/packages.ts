import { execFileSync } from "node:child_process"
import { createHash } from "node:crypto"
import { mkdtempSync, readdirSync, readFileSync, rmSync } from "node:fs"
import { tmpdir } from "node:os"
import { join } from "node:path"
import type { Pair } from "./cases.ts"

type Source = Pair["source"]

/** By their integrity, so that a case can only get the bytes that it was written for. */
const tarballs = new Map<string, Buffer>()

/** Has npm fetch the packages, with the user's registry and cache. It runs none of their scripts. */
export function fetchPackages(sources: Source[]) {
  const specs = [...new Set(sources.map(({ spec }) => spec))]
  if (specs.length === 0) return
  const directory = mkdtempSync(join(tmpdir(), "steward-packages-"))
  try {
    const flags = ["--prefer-offline", "--ignore-scripts", "--loglevel=error"]
    execFileSync("npm", ["pack", ...flags, "--pack-destination", directory, ...specs], {
      stdio: "pipe",
    })
    for (const file of readdirSync(directory)) {
      const bytes = readFileSync(join(directory, file))
      tarballs.set(`sha512-${createHash("sha512").update(bytes).digest("base64")}`, bytes)
    }
  } finally {
    rmSync(directory, { recursive: true })
  }
  for (const source of sources) tarballOf(source)
}

export function unpack(source: Source, directory: string) {
  const input = tarballOf(source)
  execFileSync("tar", ["-xzf", "-", "--strip-components=1", "-C", directory], { input })
}

function tarballOf({ spec, integrity }: Source): Buffer {
  const bytes = tarballs.get(integrity)
  if (bytes === undefined) throw new Error(`What npm fetched as ${spec} is not ${integrity}.`)
  return bytes
}
