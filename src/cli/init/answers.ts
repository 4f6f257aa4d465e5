import { Effect, Option, Result } from "effect"
import { Flag, Prompt } from "effect/cli"
import { type ConfigFile, decodeConfig } from "../../domain/bot/config.ts"
import { looksLikeBot, repositoryOf } from "../../domain/bot/forge.ts"
import { refusal } from "../../domain/Refusal.ts"
import { shellCommand } from "../../domain/shellWords.ts"
import { printable } from "../../domain/text.ts"
import { GitHub } from "../../services/GitHub.ts"
import { Project } from "../../services/Project.ts"
import { Worktrees } from "../../services/Worktrees.ts"
import { Host } from "../Host.ts"
import { remark } from "../output.ts"

/** What cannot be detected can still be given, so a failure is only remarked on. */
const guess =
  (what: string) =>
  <R>(detection: Effect.Effect<string | undefined, { readonly message: string }, R>) =>
    Effect.catch(detection, ({ message }) =>
      Effect.as(remark(`Could not detect ${what}: ${message}`), undefined),
    )

const detectRepository = (directory: string) =>
  Worktrees.use((git) => git.origin(directory)).pipe(
    Effect.map(repositoryOf),
    guess("the repository"),
  )

/** With only a bot's own account as its author, nobody could call it. */
const detectAuthors = (repository: string) =>
  GitHub.use((github) => github.connect(repository)).pipe(
    Effect.map(({ login }) => (looksLikeBot(login) ? "@writers" : login)),
    guess("your login"),
  )

const detectModel = (directory: string) =>
  guess("a model")(Host.use((host) => host.defaultModel(directory)))

const detectCheck = (directory: string) =>
  Project.use((project) => project.testCommand(directory, { anyLanguage: true })).pipe(
    Effect.map((command) => command && shellCommand(command)),
    guess("the test command"),
  )

type File = typeof ConfigFile.Type

const text = (name: string, description: string) =>
  Flag.String(name).pipe(Flag.withDescription(description), Flag.optional)

export const flags = {
  yes: Flag.Boolean("yes").pipe(
    Flag.withAlias("y"),
    Flag.withDefault(false),
    Flag.withDescription("Ask nothing: take the flags, and detect the rest"),
  ),
  repository: text("repository", "As owner/name. Else the one that origin points to"),
  model: text("model", "As provider/model. Else OpenCode's default"),
  authors: text(
    "authors",
    "Logins that may start work, with commas. Else the token's, or for a bot's token @writers",
  ),
  check: text("check", 'The test command, or "none". Else the one that is detected'),
  setup: text("setup", 'The install command, or "none". Else the one for the lock file'),
  autoMerge: Flag.Boolean("auto-merge").pipe(
    Flag.withDescription("Merge once an author approves. --no-auto-merge leaves that to you"),
    Flag.optional,
  ),
}

export type Flags = { readonly [Name in keyof typeof flags]: ValueOf<(typeof flags)[Name]> }
type ValueOf<F> = F extends Flag.Flag<infer A> ? A : never

const QUESTIONS = {
  repository: "Repository, as owner/name",
  model: "Model, as provider/model",
  authors: "Logins that may start work",
  check: 'Test command, or "none"',
} as const

const toLogins = (list: string): ReadonlyArray<string> =>
  (list.match(/[^\s,]+/g) ?? []).map((login) => login.replace(/^@(?!writers$)/, ""))

/** Plain words are the program and its arguments. Anything more takes a shell. */
export const toCheck = (line: string): NonNullable<File["check"]> => {
  if (line === "none" || line === "false") return false
  const [program = "", ...rest] = line.match(/\S+/g) ?? []
  return /^[\w@%+:,./ -]*$/.test(line) ? [program, ...rest] : ["sh", "-c", line]
}

const READERS = { repository: String, model: String, authors: toLogins, check: toCheck }

/** Judges one answer by the rules of the whole file. */
const accept = (key: keyof typeof QUESTIONS, answer: string) =>
  Result.mapBoth(decodeConfig({ model: "any/model", [key]: READERS[key](answer.trim()) }), {
    onSuccess: () => answer.trim(),
    onFailure: ({ message }) => message.replace(/^.*? is wrong: ".*?": /, ""),
  })

const settleSetup = Effect.fnUntraced(function* (directory: string, given: Option.Option<string>) {
  const detect = Project.use((project) => project.setupCommand(directory)).pipe(
    Effect.map((command) => command && shellCommand(command)),
    guess("the setup command"),
  )
  const line = (Option.getOrUndefined(given) ?? (yield* detect) ?? "").trim()
  const setup = toCheck(line || "none")
  return setup === false ? {} : { setup }
})

/** The config, from flags first, then from the person, who is offered what was detected. */
export const gather = Effect.fnUntraced(function* (directory: string, given: Flags) {
  const settle = Effect.fnUntraced(function* <R>(
    key: keyof typeof QUESTIONS,
    detect: Effect.Effect<string | undefined, never, R>,
  ) {
    const found = Option.getOrUndefined(given[key]) ?? (yield* detect)
    if (Option.isNone(given[key]) && !given.yes) {
      // The prompt's own default is text in the field, to which whatever is typed would be added.
      return yield* Prompt.String({
        message: QUESTIONS[key] + (found === undefined ? "" : ` (${printable(found)})`),
        validate: (typed) => {
          const answer = typed.trim() || found
          return answer ? Effect.fromResult(accept(key, answer)) : Effect.fail("Type an answer.")
        },
      })
    }
    if (found === undefined) return yield* refusal(`Pass --${key}: nothing was detected for it.`)
    return yield* Effect.mapError(Effect.fromResult(accept(key, found)), (problem) =>
      refusal(`--${key} is wrong: ${problem}`),
    )
  })

  const repository = yield* settle("repository", detectRepository(directory))
  const authors = toLogins(yield* settle("authors", detectAuthors(repository)))
  const model = yield* settle("model", detectModel(directory))
  const check = toCheck(yield* settle("check", detectCheck(directory)))
  const setup = yield* settleSetup(directory, given.setup)
  const enabled =
    Option.getOrUndefined(given.autoMerge) ??
    (given.yes
      ? undefined
      : yield* Prompt.Confirm({ message: "Merge a pull request once an author approves it?" }))
  const autoMerge = enabled === undefined ? {} : { autoMerge: { enabled } }
  return { repository, authors, model, check, ...setup, ...autoMerge } satisfies File
})
