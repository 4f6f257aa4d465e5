import { Effect, FileSystem } from "effect"
import { repositoryOf } from "../../domain/bot/origin.ts"
import { shellCommand } from "../../domain/shellWords.ts"
import { GitHub } from "../../services/GitHub.ts"
import { Project } from "../../services/Project.ts"
import { Worktrees } from "../../services/Worktrees.ts"
import { Host } from "../Host.ts"
import { remark } from "../output.ts"

const CHECK_BY_FILE = [
  ["Cargo.toml", "cargo test"],
  ["go.mod", "go test ./..."],
  ["pytest.ini", "pytest"],
  ["conftest.py", "pytest"],
] as const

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

export const detectCheck = Effect.fnUntraced(function* (directory: string) {
  const script = yield* Project.use((project) => project.testCommand(directory))
  if (script !== undefined) return shellCommand(script)
  const files = yield* FileSystem.FileSystem.use((fs) => fs.readDirectory(directory))
  return CHECK_BY_FILE.find(([file]) => files.includes(file))?.[1]
}, guess("the test command"))
