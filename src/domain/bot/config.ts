import { Result, Schema, Struct } from "effect"
import type { Refusal } from "../Refusal.ts"
import {
  decodeSettings,
  matching,
  ModelName,
  NonBlank,
  orElse,
  Positive,
  PositiveInt,
} from "../settings.ts"
import { CONFIG_PATH } from "./paths.ts"

const optional = <S extends Schema.Top>(schema: S, description: string) =>
  Schema.optionalKey(schema).annotateKey({ description })

/** Editors show the default too. */
const defaulted = <S extends Schema.Top>(
  schema: S,
  description: string,
  fallback: S["Type"] & S["Encoded"],
) => orElse(schema.annotateKey({ description, default: fallback }), fallback)

/** Only a path can hold a space. Otherwise it is a whole command line, which no round could run. */
const Program = matching(
  /^(\S+|\S*[/\\].*)$/u,
  'a program, and then each argument apart, like ["npm", "test"]',
)
const Command = Schema.TupleWithRest(Schema.Tuple([Program]), [Schema.NonEmptyString])
const Capability = Schema.Literals(["text", "vision", "audio"])
export type Capability = typeof Capability.Type
const Capabilities = Schema.Array(Capability).check(
  Schema.makeFilter((list) => list.includes("text"), {
    expected: 'a list that includes "text"',
    toJsonSchema: () => ({ contains: { const: "text" } }),
  }),
)

/** Decoding fills in the defaults that need no outside knowledge. */
const Config = Schema.Struct({
  $schema: optional(Schema.String, "The JSON Schema that editors check this file against."),
  model: ModelName.annotateKey({ description: "The model that does the work, as provider/model." }),
  trigger: defaulted(
    matching(/^@[\w-]+$/u, "a mention like @opencodebot"),
    "The mention that starts work.",
    "@opencodebot",
  ),
  label: optional(NonBlank, "An author who sets this label on an issue starts work."),
  readFrom: defaulted(
    Schema.Array(
      matching(
        /^([\w.-]+(\[bot\])?|@writers|@reporter)$/u,
        'a login without the @, "@writers" or "@reporter"',
      ),
    ),
    'Whose comments models get as quoted data, which starts and approves nothing: logins, "@writers" and "@reporter".',
    [],
  ),
  authors: optional(
    Schema.Array(matching(/^([\w.-]+|@writers)$/u, 'a login without the @, or "@writers"')).check(
      Schema.isMinLength(1),
    ),
    'Logins that may start, answer and approve work. "@writers" is everyone with write access. Defaults to the login of the token.',
  ),
  everySeconds: defaulted(PositiveInt, "Seconds between scans.", 60),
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
  branchPrefix: defaulted(
    matching(
      /^(?!-|.*\.\.|.*\.lock\/)(\w[\w.-]*\/)*(\w[\w.-]*)?$/u,
      "the start of a branch name, like bot/",
    ),
    "What the names of the bot's branches start with.",
    "automation/",
  ),
  pullRequest: orElse(
    Schema.Struct({
      draft: defaulted(Schema.Boolean, "Opens each as a draft.", false),
      labels: defaulted(Schema.Array(NonBlank), "Labels to set on each.", []),
      reviewers: defaulted(
        Schema.Array(matching(/^[\w.-]+(\/[\w.-]+)?$/u, "a login without the @, or org/team")),
        "Who is asked to review each: logins, or teams as org/team.",
        [],
      ),
      signOff: defaulted(Schema.Boolean, "Ends each commit with Signed-off-by.", false),
    }).annotateKey({ description: "How the bot's pull requests are opened." }),
    {},
  ),
  holdLabels: defaulted(
    Schema.Array(NonBlank),
    "A pull request with one of these labels, in any letter case, is not merged.",
    ["do-not-merge", "hold"],
  ),
  capabilities: defaulted(Capabilities, "What the model can take in.", ["text"]),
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
  autoMerge: orElse(
    Schema.Struct({
      enabled: optional(
        Schema.Boolean,
        "Whether to merge. Defaults to true, unless the bot shares an author's account.",
      ),
      method: defaulted(Schema.Literals(["merge", "squash", "rebase"]), "How to merge.", "squash"),
      comments: defaulted(
        Schema.Array(NonBlank).check(Schema.isMinLength(1)),
        "Phrases that approve a pull request when one is the whole comment.",
        ["/merge", "lgtm, merge", "approved, merge"],
      ),
    }).annotateKey({ description: "Merging a pull request once an author approves it." }),
    {},
  ),
  autoApproveRepositoryFiles: defaulted(
    Schema.Boolean,
    "Allows requests for files in the task's worktree without asking. Never covers .git or shell commands.",
    false,
  ),
  repository: optional(
    matching(/^[\w.-]+\/[\w.-]+$/u, "a name like owner/name"),
    "The repository, as owner/name. Defaults to the one that origin points to.",
  ),
  setup: optional(Command, "The program and arguments to run in each new worktree."),
  concurrency: defaulted(PositiveInt, "How many tasks run at once.", 2),
  maxRounds: defaulted(PositiveInt, "How many rounds a task may take.", 20),
  maxAttempts: defaulted(PositiveInt, "How often a failing step is tried.", 5),
  dailyBudget: orElse(
    Schema.Struct({
      tokens: defaulted(PositiveInt, "Tokens a day.", 50_000_000),
      cost: optional(Positive, "US dollars a day."),
    }).annotateKey({
      description: "What all tasks together may spend in a day. Past it they wait for the next.",
    }),
    {},
  ),
}).annotate({ title: CONFIG_PATH, description: "Sets up Steward's issue bot for a repository." })

export type BotConfig = typeof Config.Type

/** The file as it is written. */
export const ConfigFile = Schema.toEncoded(Config)

/** Logins come in lower case, and the signature and the phrases trimmed. */
export const decodeConfig = (input: unknown): Result.Result<BotConfig, Refusal> =>
  Result.map(decodeSettings(Config, `${CONFIG_PATH} is wrong`, input), (file) => ({
    ...Struct.omit(file, ["$schema"]),
    authors: file.authors?.map((login) => login.toLowerCase()),
    readFrom: file.readFrom.map((login) => login.toLowerCase()),
    signature: file.signature?.trim(),
    autoMerge: { ...file.autoMerge, comments: file.autoMerge.comments.map((it) => it.trim()) },
  }))
