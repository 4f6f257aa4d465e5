import { Result, Schema } from "effect"
import { describeMistakes } from "../mistakes.ts"
import { type Refusal, refusal } from "../Refusal.ts"
import type { MergeMethod } from "./forge.ts"

export type Capability = "text" | "vision" | "audio"

/** `.opencode/automation.json`, with the defaults that need no outside knowledge filled in. */
export interface BotConfig {
  readonly model: string
  readonly trigger: string
  /** In lower case, and may hold "@writers". Undefined means the token's login. */
  readonly authors: ReadonlyArray<string> | undefined
  readonly everySeconds: number
  readonly check: ReadonlyArray<string> | false | undefined
  readonly baseBranch: string | undefined
  readonly capabilities: ReadonlyArray<Capability>
  readonly mediaModel:
    | { readonly model: string; readonly capabilities: ReadonlyArray<Capability> }
    | undefined
  readonly systemPromptFile: string | undefined
  readonly signature: string | undefined
  readonly autoMerge: {
    /** Undefined means on, unless the bot shares an author's account. */
    readonly enabled: boolean | undefined
    readonly method: MergeMethod
    readonly comments: ReadonlyArray<string>
  }
  readonly autoApproveRepositoryFiles: boolean
  readonly repository: string | undefined
  readonly setup: ReadonlyArray<string> | undefined
  readonly concurrency: number
  readonly maxRounds: number
  readonly maxAttempts: number
  readonly dailyBudget: { readonly tokens: number; readonly cost: number | undefined }
}

export const CONFIG_PATH = ".opencode/automation.json"

const DEFAULTS = {
  trigger: "@opencodebot",
  everySeconds: 60,
  capabilities: ["text"],
  method: "squash",
  comments: ["/merge", "lgtm, merge", "approved, merge"],
  concurrency: 2,
  maxRounds: 20,
  maxAttempts: 5,
  tokens: 50_000_000,
} as const

const matching = (pattern: RegExp, expected: string): Schema.String =>
  Schema.String.check(Schema.isPattern(pattern, { expected }))

const optional = <S extends Schema.Top>(schema: S, description: string, fallback?: S["Type"]) =>
  Schema.optionalKey(schema).annotateKey(
    fallback === undefined ? { description } : { description, default: fallback },
  )

const Count = Schema.Int.check(Schema.isGreaterThan(0))
const NonBlank = matching(/\S/u, "text that is not blank")
export const ModelName = matching(/^[^/\s]+\/\S+$/u, "a name like provider/model")
/** Only a path can hold a space. Otherwise it is a whole command line, which no round could run. */
const Program = matching(
  /^(\S+|\S*[/\\].*)$/u,
  'a program, and then each argument apart, like ["npm", "test"]',
)
const Command = Schema.TupleWithRest(Schema.Tuple([Program]), [Schema.NonEmptyString])
const Capabilities = Schema.Array(Schema.Literals(["text", "vision", "audio"])).check(
  Schema.makeFilter((list) => list.includes("text"), {
    expected: 'a list that includes "text"',
    toJsonSchema: () => ({ contains: { const: "text" } }),
  }),
)

/** The file as it is written. */
export const ConfigFile = Schema.Struct({
  $schema: optional(Schema.String, "The JSON Schema that editors check this file against."),
  model: ModelName.annotateKey({ description: "The model that does the work, as provider/model." }),
  trigger: optional(
    matching(/^@[\w-]+$/u, "a mention like @opencodebot"),
    "The mention that starts work.",
    DEFAULTS.trigger,
  ),
  authors: optional(
    Schema.Array(matching(/^([\w.-]+|@writers)$/u, 'a login without the @, or "@writers"')).check(
      Schema.isMinLength(1),
    ),
    'Logins that may start, answer and approve work. "@writers" is everyone with write access. Defaults to the login of the token.',
  ),
  everySeconds: optional(Count, "Seconds between scans.", DEFAULTS.everySeconds),
  check: optional(
    Schema.Union([Command, Schema.Literal(false)]).annotate({
      expected: 'a program and its arguments, like ["npm", "test"], or false',
    }),
    "The program and arguments that must pass before work is published, or false for none. Defaults to the package's test script.",
  ),
  baseBranch: optional(
    matching(/^(?!-|.*\.\.|.*\.lock$)[^\s~^:?*[\\]+$/u, "a branch name"),
    "The branch to start from when the issue names none. Defaults to the repository's default branch.",
  ),
  capabilities: optional(Capabilities, "What the model can take in.", DEFAULTS.capabilities),
  mediaModel: optional(
    Schema.Struct({
      model: ModelName.annotateKey({ description: "The model, as provider/model." }),
      capabilities: Capabilities.annotateKey({ description: "What it can take in." }),
    }),
    "A second model, for images and sound that the main one cannot take in.",
  ),
  systemPromptFile: optional(
    Schema.NonEmptyString,
    "A file of further instructions for the model, absolute or relative to the checkout.",
  ),
  signature: optional(
    matching(/^\s*\S([^\r\n]{0,198}\S)?\s*$/u, "one line of at most 200 characters"),
    "The line under every post. Defaults to <login>[Steward].",
  ),
  autoMerge: optional(
    Schema.Struct({
      enabled: optional(
        Schema.Boolean,
        "Whether to merge. Defaults to true, unless the bot shares an author's account.",
      ),
      method: optional(
        Schema.Literals(["merge", "squash", "rebase"]),
        "How to merge.",
        DEFAULTS.method,
      ),
      comments: optional(
        Schema.Array(NonBlank).check(Schema.isMinLength(1)),
        "Phrases that approve a pull request when one is the whole comment.",
        DEFAULTS.comments,
      ),
    }),
    "Merging a pull request once an author approves it.",
  ),
  autoApproveRepositoryFiles: optional(
    Schema.Boolean,
    "Allows requests for files in the task's worktree without asking. Never covers .git or shell commands.",
    false,
  ),
  repository: optional(
    matching(/^[\w.-]+\/[\w.-]+$/u, "a name like owner/name"),
    "The repository, as owner/name. Defaults to the one that origin points to.",
  ),
  setup: optional(Command, "The program and arguments to run in each new worktree."),
  concurrency: optional(Count, "How many tasks run at once.", DEFAULTS.concurrency),
  maxRounds: optional(Count, "How many rounds a task may take.", DEFAULTS.maxRounds),
  maxAttempts: optional(Count, "How often a failing step is tried.", DEFAULTS.maxAttempts),
  dailyBudget: optional(
    Schema.Struct({
      tokens: optional(Count, "Tokens a day.", DEFAULTS.tokens),
      cost: optional(Schema.Finite.check(Schema.isGreaterThan(0)), "US dollars a day."),
    }),
    "What all tasks together may spend in a day. Past it they wait for the next.",
  ),
}).annotate({ title: CONFIG_PATH, description: "Sets up Steward's issue bot for a repository." })

const decode = Schema.decodeUnknownResult(ConfigFile, {
  onExcessProperty: "error",
  errors: "all",
  reportInput: true,
})

export const decodeConfig = (input: unknown): Result.Result<BotConfig, Refusal> =>
  Result.mapBoth(decode(input), {
    onFailure: (error) => refusal(`${CONFIG_PATH} is wrong: ${describeMistakes(error)}`),
    onSuccess: ({ autoMerge = {}, dailyBudget = {}, ...file }) => ({
      model: file.model,
      trigger: file.trigger ?? DEFAULTS.trigger,
      authors: file.authors?.map((login) => login.toLowerCase()),
      everySeconds: file.everySeconds ?? DEFAULTS.everySeconds,
      check: file.check,
      baseBranch: file.baseBranch,
      capabilities: file.capabilities ?? DEFAULTS.capabilities,
      mediaModel: file.mediaModel,
      systemPromptFile: file.systemPromptFile,
      signature: file.signature?.trim(),
      autoMerge: {
        enabled: autoMerge.enabled,
        method: autoMerge.method ?? DEFAULTS.method,
        comments: autoMerge.comments?.map((phrase) => phrase.trim()) ?? DEFAULTS.comments,
      },
      autoApproveRepositoryFiles: file.autoApproveRepositoryFiles ?? false,
      repository: file.repository,
      setup: file.setup,
      concurrency: file.concurrency ?? DEFAULTS.concurrency,
      maxRounds: file.maxRounds ?? DEFAULTS.maxRounds,
      maxAttempts: file.maxAttempts ?? DEFAULTS.maxAttempts,
      dailyBudget: { tokens: dailyBudget.tokens ?? DEFAULTS.tokens, cost: dailyBudget.cost },
    }),
  })
