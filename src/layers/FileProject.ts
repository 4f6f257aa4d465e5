import { createHash } from "node:crypto"
import { basename, dirname, join, resolve } from "node:path"
import { Effect, FileSystem, Layer, Option, type PlatformError, Schema } from "effect"
import { CONFIG_PATH, WORKFLOW_PATH } from "../domain/bot/paths.ts"
import { INSTALLS } from "../domain/installs.ts"
import { onReason } from "../domain/reason.ts"
import { Project, ProjectError } from "../services/Project.ts"
import { dataDirectory, jobAt, OWNER_ONLY_DIRECTORY, OWNER_ONLY_FILE } from "./dataDirectory.ts"
import { isBotWorktree } from "./environment.ts"
import { gitIn, type Spawner, splitZ } from "./git/git.ts"
import * as Node from "./node.ts"
import { withDefaults } from "./withMethods.ts"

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

// A file for each project, which holds its path, so that no two processes ever edit the same list.
const folderOf = (host: string): string => join(dataDirectory(), "projects", host)

const setListed = Effect.fnUntraced(function* (host: string, directory: string, isListed: boolean) {
  const fs = yield* FileSystem.FileSystem
  const file = join(folderOf(host), createHash("sha256").update(directory).digest("hex"))
  if (!isListed) return yield* fs.remove(file, { force: true })
  // A bot or a job loads its own worktrees, whose entries would outlast them.
  if (isBotWorktree(dataDirectory(), directory) || jobAt(dataDirectory(), directory)) return
  yield* fs.makeDirectory(folderOf(host), OWNER_ONLY_DIRECTORY)
  // Without truncating, so that a reader never finds an entry that was whole half written.
  yield* fs.writeFileString(file, directory, {
    ...OWNER_ONLY_FILE,
    flag: (yield* fs.exists(file)) ? "r+" : "w",
  })
})

const listed = Effect.fnUntraced(function* (host: string) {
  const fs = yield* FileSystem.FileSystem
  if (!(yield* fs.exists(folderOf(host)))) return []
  const names = yield* fs.readDirectory(folderOf(host))
  const [directories] = yield* Effect.partition(
    names.filter((name) => /^[\da-f]{64}$/.test(name)),
    // An entry may be dropped while this reads.
    (name) => fs.readFileString(join(folderOf(host), name)),
  )
  return directories.filter((directory) => directory !== "").toSorted()
})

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

type Step<A> = Effect.Effect<A, { readonly message: string }, FileSystem.FileSystem | Spawner>

const ifThere = <A, R>(read: Effect.Effect<A, PlatformError.PlatformError, R>) =>
  Effect.catchIf(read, Node.isAbsent, () => Effect.undefined)

const readIfThere = (path: string) =>
  FileSystem.FileSystem.use((fs) => ifThere(fs.readFileString(path)))

/** Gives no output outside a work tree. */
const askGit = (directory: string, args: ReadonlyArray<string>) =>
  gitIn(directory)(args).pipe(onReason("no-repository", ""))

const isMainCheckout = Effect.fnUntraced(function* (directory: string) {
  const fs = yield* FileSystem.FileSystem
  const places = ["--path-format=absolute", "--show-toplevel", "--git-dir", "--git-common-dir"]
  const [top, own, common] = (yield* askGit(directory, ["rev-parse", ...places])).split("\n")
  if (top === undefined || top === "" || own !== common) return false
  return (yield* fs.realPath(top)) === (yield* fs.realPath(directory))
})

/** File systems that ignore case also take a letter such as the long s for its plain form. */
const fold = (path: string): string => path.normalize("NFKC").toUpperCase()

/** Whether git tracks `path`, or a link or submodule on the way to it. */
const tracks = Effect.fnUntraced(function* (directory: string, path: string) {
  const wanted = `${fold(path)}/`
  const tracked = splitZ(yield* askGit(directory, ["ls-files", "-z"]))
  return tracked.some((entry) => wanted.startsWith(`${fold(entry)}/`))
})

const isConfigTracked = Effect.fnUntraced(function* (directory: string) {
  const fs = yield* FileSystem.FileSystem
  if (yield* tracks(directory, CONFIG_PATH)) return true
  const real = yield* ifThere(fs.realPath(join(directory, CONFIG_PATH)))
  // A link of the user's own may still lead to a file that a pull changes.
  return real !== undefined && (yield* tracks(dirname(real), basename(real)))
})

const testCommand = Effect.fnUntraced(function* (directory: string, anyLanguage: boolean) {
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

const readPrompt = Effect.fnUntraced(function* (directory: string, file: string) {
  const path = resolve(directory, file)
  const wrong = (how: string) => new ProjectError({ message: `systemPromptFile ${path} ${how}` })
  const text = yield* Effect.mapError(readIfThere(path), ({ message }) =>
    wrong(`cannot be read: ${message}`),
  )
  if (text === undefined) return yield* wrong("does not exist.")
  return text.trim() === "" ? yield* wrong("is empty.") : text
})

const perform = <A>(step: Step<A>): Effect.Effect<A, ProjectError> =>
  step.pipe(
    // Not `instanceof`: OpenCode evaluates a plugin that is given by its path once for each project,
    // so a module that is loaded late can have another copy of the class.
    Effect.mapError((cause) =>
      Schema.is(ProjectError)(cause) ? cause : new ProjectError({ message: cause.message, cause }),
    ),
    Effect.provide(Node.layer),
  )

const loadBotConfig = Effect.promise(() => import("./botConfig.ts"))

const withPlanFile = <A>(use: (planFile: typeof import("./planFile.ts")) => Step<A>) =>
  Effect.promise(() => import("./planFile.ts")).pipe(Effect.flatMap(use), perform)

const setupCommand = (directory: string) =>
  FileSystem.FileSystem.use((fs) => fs.readDirectory(directory)).pipe(
    Effect.map((files) =>
      INSTALLS.flat()
        .find(([name]) => files.includes(name))?.[1]
        .split(" "),
    ),
    perform,
  )

const hasWorkflow: Project["Service"]["hasWorkflow"] = (directory) =>
  FileSystem.FileSystem.use((fs) => fs.exists(join(directory, WORKFLOW_PATH))).pipe(
    Effect.orElseSucceed(() => false),
    Effect.provide(Node.layer),
  )

const ADDED_METHODS = {
  hasWorkflow,
  setupCommand,
  readPlan: (path) => withPlanFile(({ readPlan }) => readPlan(path)),
  parsePlan: (text) => withPlanFile(({ parsePlan }) => parsePlan(text)),
  tickPlan: (path, ticks) => withPlanFile(({ tickPlan }) => tickPlan(path, ticks)),
} satisfies Partial<Project["Service"]>

/** A project that someone wrote whole, before it had these methods, gets them from files. */
export const withAddedMethods = withDefaults(Project, ADDED_METHODS)

export const layer: Layer.Layer<Project> = Layer.succeed(Project, {
  ...ADDED_METHODS,
  configText: (directory) => perform(readIfThere(join(directory, CONFIG_PATH))),
  isMainCheckout: (directory) => perform(isMainCheckout(directory)),
  isConfigTracked: (directory) => perform(isConfigTracked(directory)),
  parseConfig: (text) =>
    perform(Effect.flatMap(loadBotConfig, ({ parseConfig }) => parseConfig(text))),
  testCommand: (directory, options) =>
    perform(testCommand(directory, options?.anyLanguage ?? false)),
  readPrompt: (directory, file) => perform(readPrompt(directory, file)),
  listed: (host) => perform(listed(host)),
  setListed: (host, directory, isListed) => perform(setListed(host, directory, isListed)),
})
