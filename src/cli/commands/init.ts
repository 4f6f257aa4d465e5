import { dirname, join } from "node:path"
import { fileURLToPath } from "node:url"
import { Effect, FileSystem, Option } from "effect"
import { Command, Flag } from "effect/cli"
import { CONFIG_PATH, WORKFLOW_PATH } from "../../domain/bot/paths.ts"
import { refusal } from "../../domain/Refusal.ts"
import { Project } from "../../services/Project.ts"
import { Host } from "../Host.ts"
import { nextInActions, writeWorkflow } from "../init/actions.ts"
import { type Flags, flags, gather } from "../init/answers.ts"
import { answer, toJson } from "../output.ts"
import { projectRoot } from "../project.ts"

/** It is copied beside the config, where it has the same path on every machine. */
const SCHEMA = "automation.schema.json"
const INSTALLED_SCHEMA = fileURLToPath(new URL(`../../../${SCHEMA}`, import.meta.url))

const NEXT = `Next: \`opencode-steward doctor\` checks it, and \`opencode-steward up\` starts the bot.
Then mention @opencodebot in an issue.`

const PAUSE_HERE =
  "If the bot has been running on this machine, run `opencode-steward pause`, so that only one answers."

const actions = Flag.Boolean("actions").pipe(
  Flag.withDefault(false),
  Flag.withDescription("Also write a workflow that runs the bot in GitHub Actions"),
)

const isThere = (path: string) =>
  refusal(`${path} exists, and is left as it is. Edit it, or delete it first.`)

/** For a repository that has its config already. */
const addWorkflow = Effect.fnUntraced(function* (directory: string, text: string, given: Flags) {
  if (
    Object.values(given).some((value) => Option.isOption(value) && Option.isSome<unknown>(value))
  ) {
    return yield* refusal(
      `${CONFIG_PATH} exists, and no flag changes it. Edit it, then pass only --actions.`,
    )
  }
  const { model, authors } = yield* Project.use(({ parseConfig }) => parseConfig(text))
  if (authors === undefined) {
    return yield* refusal(`In Actions the bot is no person. Set "authors" in ${CONFIG_PATH} first.`)
  }
  const workflow = yield* writeWorkflow(directory, model)
  return yield* answer({ workflow }, `Wrote ${workflow}\n${nextInActions(model)}\n${PAUSE_HERE}`)
})

export const init = Command.make(
  "init",
  { ...flags, actions },
  Effect.fnUntraced(function* (given) {
    const fs = yield* FileSystem.FileSystem
    const project = yield* Project
    const { family } = yield* Host
    const directory = yield* projectRoot
    const path = join(directory, CONFIG_PATH)

    if (!(yield* project.isMainCheckout(directory))) {
      return yield* refusal("The bot needs a git repository. Run this in its main checkout.")
    }
    if (given.actions) {
      if (yield* project.hasWorkflow(directory))
        return yield* isThere(join(directory, WORKFLOW_PATH))
      const text = yield* project.configText(directory)
      if (text !== undefined) return yield* addWorkflow(directory, text, given)
    }
    if (yield* fs.exists(path)) return yield* isThere(path)
    if (!given.yes && !process.stdin.isTTY) {
      return yield* refusal("There is no terminal to ask in. Pass --yes.")
    }

    const config = yield* gather(directory, given)
    // Before the config, with which a host that has the project open would start a bot here.
    const workflow = given.actions ? yield* writeWorkflow(directory, config.model) : undefined
    yield* fs.makeDirectory(dirname(path), { recursive: true })
    yield* fs.copyFile(INSTALLED_SCHEMA, join(dirname(path), SCHEMA))
    yield* Effect.catchIf(
      fs.writeFileString(path, `${toJson({ $schema: `./${SCHEMA}`, ...config })}\n`, {
        flag: "wx",
      }),
      ({ reason }) => reason._tag === "AlreadyExists",
      () => isThere(path),
    )
    const lines = Object.entries(config).map(([key, value]) => `  ${key}: ${JSON.stringify(value)}`)
    if (workflow !== undefined) {
      const text = [`Wrote ${path}`, ...lines, `Wrote ${workflow}`, nextInActions(config.model)]
      return yield* answer({ path, config, workflow }, text.join("\n"))
    }
    yield* project.setListed(family, directory, true)
    return yield* answer({ path, config }, [`Wrote ${path}`, ...lines, NEXT].join("\n"))
  }),
).pipe(Command.withDescription(`Set the bot up for this repository`))
