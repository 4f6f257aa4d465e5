import { Effect } from "effect"
import { repositoryOf } from "../../domain/bot/forge.ts"
import { shellCommand } from "../../domain/shellWords.ts"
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

export const detectRepository = (directory: string) =>
  Worktrees.use((git) => git.origin(directory)).pipe(
    Effect.map(repositoryOf),
    guess("the repository"),
  )

export const detectLogin = (repository: string) =>
  GitHub.use((github) => github.connect(repository)).pipe(
    Effect.map(({ login }) => login),
    guess("your login"),
  )

export const detectModel = (directory: string) =>
  guess("a model")(Host.use((host) => host.defaultModel(directory)))

export const detectCheck = (directory: string) =>
  Project.use((project) => project.testCommand(directory, { anyLanguage: true })).pipe(
    Effect.map((command) => command && shellCommand(command)),
    guess("the test command"),
  )
