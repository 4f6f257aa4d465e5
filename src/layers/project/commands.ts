// The commands that test and set up a project, as its files suggest them.
import { join } from "node:path"
import { Effect, FileSystem, Option, Schema } from "effect"
import { INSTALLS } from "../../domain/installs.ts"
import { readIfThere } from "../files.ts"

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
const testCommandOf = (
  manifest: string,
  files: ReadonlyArray<string>,
): ReadonlyArray<string> | undefined => {
  const script = Option.getOrUndefined(decodeManifest(manifest))?.scripts.test ?? ""
  if (STUB.test(script)) return undefined
  return BY_LOCK_FILE.find(([name]) => files.includes(name))?.[1] ?? ["npm", "test"]
}

/** The first file that is there, and that holds the text if one is given, names the command. */
const OTHER_TEST_COMMANDS: ReadonlyArray<{
  file: string
  holds?: RegExp
  command: ReadonlyArray<string>
}> = [
  { file: "Cargo.toml", command: ["cargo", "test"] },
  { file: "go.mod", command: ["go", "test", "./..."] },
  { file: "pytest.ini", command: ["pytest"] },
  { file: "conftest.py", command: ["pytest"] },
  { file: "tests/conftest.py", command: ["pytest"] },
  { file: "pyproject.toml", holds: /\bpytest\b/, command: ["pytest"] },
  { file: "setup.cfg", holds: /^\[tool:pytest\]/m, command: ["pytest"] },
  { file: "Makefile", holds: /^test *:(?!=)/m, command: ["make", "test"] },
  { file: "Makefile", holds: /^check *:(?!=)/m, command: ["make", "check"] },
]

export const testCommand = Effect.fnUntraced(function* (directory: string, anyLanguage: boolean) {
  const fs = yield* FileSystem.FileSystem
  const manifest = yield* readIfThere(join(directory, "package.json"))
  const script =
    manifest === undefined ? undefined : testCommandOf(manifest, yield* fs.readDirectory(directory))
  if (script !== undefined || !anyLanguage) return script
  for (const { file, holds, command } of OTHER_TEST_COMMANDS) {
    const text = yield* readIfThere(join(directory, file))
    if (text !== undefined && (holds?.test(text) ?? true)) return command
  }
  return undefined
})

export const setupCommand = Effect.fnUntraced(function* (directory: string) {
  const files = yield* FileSystem.FileSystem.use((fs) => fs.readDirectory(directory))
  return INSTALLS.flat()
    .find(([name]) => files.includes(name))?.[1]
    .split(" ")
})
