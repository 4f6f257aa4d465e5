import { createHash } from "node:crypto"
import { join, resolve } from "node:path"
import { Effect, FileSystem, Layer, Schema } from "effect"
import { CONFIG_PATH, WORKFLOW_PATH } from "../domain/bot/paths.ts"
import { Project, ProjectError } from "../services/Project.ts"
import { dataDirectory, jobAt, OWNER_ONLY_DIRECTORY, OWNER_ONLY_FILE } from "./dataDirectory.ts"
import { isBotWorktree } from "./environment.ts"
import * as Files from "./files.ts"
import { withDefaults } from "./withMethods.ts"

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

type Step<A> = Effect.Effect<A, { readonly message: string }, FileSystem.FileSystem>

const readPrompt = Effect.fnUntraced(function* (directory: string, file: string) {
  const path = resolve(directory, file)
  const wrong = (how: string) => new ProjectError({ message: `systemPromptFile ${path} ${how}` })
  const text = yield* Effect.mapError(Files.readIfThere(path), ({ message }) =>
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
    Effect.provide(Files.layer),
  )

/** Performs a step whose code is loaded by its first use. */
const performWith =
  <Module>(load: () => Promise<Module>) =>
  <A>(use: (module: Module) => Step<A>): Effect.Effect<A, ProjectError> =>
    perform(Effect.flatMap(Effect.promise(load), use))

const withBotConfig = performWith(() => import("./project/botConfig.ts"))
const withCheckout = performWith(() => import("./project/checkout.ts"))
const withCommands = performWith(() => import("./project/commands.ts"))
const withPlanFile = performWith(() => import("./project/planFile.ts"))

const hasWorkflow: Project["Service"]["hasWorkflow"] = (directory) =>
  FileSystem.FileSystem.use((fs) => fs.exists(join(directory, WORKFLOW_PATH))).pipe(
    Effect.orElseSucceed(() => false),
    Effect.provide(Files.layer),
  )

const ADDED_METHODS = {
  hasWorkflow,
  setupCommand: (directory) => withCommands(({ setupCommand }) => setupCommand(directory)),
  readPlan: (path) => withPlanFile(({ readPlan }) => readPlan(path)),
  parsePlan: (text) => withPlanFile(({ parsePlan }) => parsePlan(text)),
  tickPlan: (path, ticks) => withPlanFile(({ tickPlan }) => tickPlan(path, ticks)),
} satisfies Partial<Project["Service"]>

/** A project that someone wrote whole, before it had these methods, gets them from files. */
export const withAddedMethods = withDefaults(Project, ADDED_METHODS)

export const layer: Layer.Layer<Project> = Layer.succeed(Project, {
  ...ADDED_METHODS,
  configText: (directory) => perform(Files.readIfThere(join(directory, CONFIG_PATH))),
  isMainCheckout: (directory) => withCheckout(({ isMainCheckout }) => isMainCheckout(directory)),
  isConfigTracked: (directory) => withCheckout(({ isConfigTracked }) => isConfigTracked(directory)),
  parseConfig: (text) => withBotConfig(({ parseConfig }) => parseConfig(text)),
  testCommand: (directory, options) =>
    withCommands(({ testCommand }) => testCommand(directory, options?.anyLanguage ?? false)),
  readPrompt: (directory, file) => perform(readPrompt(directory, file)),
  listed: (host) => perform(listed(host)),
  setListed: (host, directory, isListed) => perform(setListed(host, directory, isListed)),
})
