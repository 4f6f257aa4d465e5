import { join } from "node:path"
import { OPENCODE } from "../support/host.ts"
import { cached } from "../support/npm.ts"
import type { StageOptions } from "../support/stage.ts"

const binaryOf = async (name: string, version: string) =>
  join(await cached(name, version), "bin/opencode.exe")

/** The options that put a stage on each release. */
export const RELEASES = {
  "2.2": async () => ({ binary: OPENCODE }),
  "2.1": async () => ({ binary: await binaryOf("@opencode/cli", "2.1.2") }),
  "1.19": async () => ({ binary: await binaryOf("opencode-ai", "1.19.5"), opencode1: true }),
} satisfies Record<string, () => Promise<StageOptions>>

export type Release = keyof typeof RELEASES
