import { Effect, Result } from "effect"
import { type BotConfig } from "../../domain/bot/config.ts"
import { repositoryOf } from "../../domain/bot/forge.ts"
import { CONFIG_PATH } from "../../domain/bot/paths.ts"
import { failed, type Finding, ok, skipped, warning } from "../../domain/Finding.ts"
import { shellCommand } from "../../domain/shellWords.ts"
import { Project, ProjectError } from "../../services/Project.ts"
import { Worktrees } from "../../services/Worktrees.ts"
import { examineToken } from "./token.ts"

const NO_BOT = `No bot here. \`opencode-steward init\` writes ${CONFIG_PATH}.`

/** The config, if there is one, once everything on this machine that it names has been found. */
const readConfig = Effect.fnUntraced(function* (directory: string) {
  const project = yield* Project
  const text = yield* project.configText(directory)
  if (text === undefined) return undefined
  const config = yield* project.parseConfig(text)
  if (!(yield* project.isMainCheckout(directory))) {
    const message = "The bot runs only at the top of a repository's main checkout."
    return yield* new ProjectError({ message })
  }
  if (config.systemPromptFile !== undefined) {
    yield* project.readPrompt(directory, config.systemPromptFile)
  }
  const check = config.check ?? (yield* project.testCommand(directory))
  if (check !== undefined) return { ...config, check }
  const message = 'No test script was found. Set "check" to a command, or to false.'
  return yield* new ProjectError({ message })
})

/** The first with `merge-tree --write-tree`. */
const GIT_FOR_MERGING = "2.38"

const examineGit = Effect.fnUntraced(function* (directory: string, hasBot: boolean) {
  const { gitVersion } = yield* Worktrees
  if (gitVersion === undefined) return skipped("git", "A layer of your own does git's work.")
  const fix = `Install git ${GIT_FOR_MERGING} or later, and put it on OpenCode's PATH.`
  const read = yield* Effect.result(gitVersion(directory))
  if (Result.isFailure(read))
    return failed("git", `git cannot be run: ${read.failure.message}`, fix)
  const version = read.success
  if (version.localeCompare(GIT_FOR_MERGING, "en", { numeric: true }) >= 0)
    return ok("git", version)
  const detail = `${version} is too old for the bot to merge branches.`
  return (hasBot ? failed : warning)("git", detail, fix)
})

const examineOrigin = (url: string, fullName: string | undefined): Finding => {
  if (fullName === undefined) {
    return failed("origin", `${url} names no repository.`, `Set "repository" in ${CONFIG_PATH}.`)
  }
  return repositoryOf(url)?.toLowerCase() === fullName.toLowerCase()
    ? ok("origin", url)
    : warning(
        "origin",
        `Branches go to ${url}, and pull requests to ${fullName}.`,
        'Unless these are one repository, correct "repository" or origin.',
      )
}

const examineForge = Effect.fnUntraced(function* (
  directory: string,
  config?: Pick<BotConfig, "repository" | "authors">,
) {
  const origin = yield* Effect.result(Worktrees.use((git) => git.origin(directory)))
  const url = Result.getOrUndefined(origin)
  const fullName = config?.repository ?? repositoryOf(url ?? "")
  return [
    Result.match(origin, {
      onSuccess: (address) => examineOrigin(address, fullName),
      onFailure: ({ message }) => failed("origin", message, "Run `git remote add origin <URL>`."),
    }),
    fullName === undefined
      ? skipped("token", "The repository is not known.")
      : yield* examineToken(fullName, config),
  ]
})

/** A new worktree has no dependencies, so the check would fail in every round. */
const examineSetup = Effect.fnUntraced(function* (
  directory: string,
  { setup, check }: Pick<BotConfig, "setup"> & { readonly check: unknown },
) {
  const project = yield* Project
  if (setup !== undefined || check === false) return []
  const command = yield* Effect.orElseSucceed(project.setupCommand(directory), () => undefined)
  if (command === undefined) return []
  const detail = "There is a lock file, but nothing installs its packages in a new worktree."
  return [warning("setup", detail, `Add "setup": ${JSON.stringify(command)} to ${CONFIG_PATH}.`)]
})

const describeConfig = (model: string, check: ReadonlyArray<string> | false): string =>
  `${CONFIG_PATH}: ${model}, ${check ? `checked by ${shellCommand(check)}` : "with no check"}`

/**
 * What a project's bot needs: git, its config, origin and token. This takes no host and no store, so the
 * command line can run it too. `lacksModel` tells whether a model is missing from the host's catalog.
 */
export const examineBot = Effect.fnUntraced(function* (
  directory: string,
  lacksModel: (name: string) => boolean,
) {
  const read = yield* Effect.result(readConfig(directory))
  const git = yield* examineGit(directory, Result.isFailure(read) || read.success !== undefined)
  if (Result.isFailure(read)) {
    const problem = failed("config", read.failure.message, `Correct ${CONFIG_PATH}.`)
    return [git, problem, ...(yield* examineForge(directory))]
  }
  const config = read.success
  if (config === undefined) return [git, skipped("config", NO_BOT)]
  const unknown = [config.model, config.mediaModel?.model].find((name) => name && lacksModel(name))
  const fix = `Name one that \`opencode models\` lists in ${CONFIG_PATH}.`
  return [
    git,
    unknown === undefined
      ? ok("config", describeConfig(config.model, config.check))
      : failed("config", `${unknown} is not in the model catalog.`, fix),
    ...(yield* examineSetup(directory, config)),
    ...(yield* examineForge(directory, config)),
  ]
})
