import { Option, Schema } from "effect"

const decodeManifest = Schema.decodeUnknownOption(
  Schema.fromJsonString(Schema.Struct({ scripts: Schema.Struct({ test: Schema.String }) })),
)

/** `bun test` would run Bun's own test runner instead of the script. */
const BY_LOCK_FILE: ReadonlyArray<readonly [string, ReadonlyArray<string>]> = [
  ["pnpm-lock.yaml", ["pnpm", "test"]],
  ["yarn.lock", ["yarn", "test"]],
  ["bun.lock", ["bun", "run", "test"]],
  ["bun.lockb", ["bun", "run", "test"]],
]

const STUB = /^\s*(echo [^&;|]*no tests? specified[^&;|]*((&&|;)\s*exit \d)?\s*)?$/i

/** From the text of a package.json and the names of the files beside it. */
export const testCommandOf = (
  manifest: string,
  files: ReadonlyArray<string>,
): ReadonlyArray<string> | undefined => {
  const script = Option.getOrUndefined(decodeManifest(manifest))?.scripts.test ?? ""
  if (STUB.test(script)) return undefined
  return BY_LOCK_FILE.find(([name]) => files.includes(name))?.[1] ?? ["npm", "test"]
}
