import { dirname, join } from "node:path"
import { fileURLToPath } from "node:url"
import { Effect, FileSystem } from "effect"
import { Command } from "effect/cli"
import { CONFIG_PATH } from "../../domain/bot/config.ts"
import { refusal } from "../../domain/Refusal.ts"
import { Project } from "../../services/Project.ts"
import { Host } from "../Host.ts"
import { flags, gather } from "../init/answers.ts"
import { answer, toJson } from "../output.ts"
import { projectRoot } from "../project.ts"

/** It is copied beside the config, where it has the same path on every machine. */
const SCHEMA = "automation.schema.json"
const INSTALLED_SCHEMA = fileURLToPath(new URL(`../../../${SCHEMA}`, import.meta.url))

const NEXT = `Next: \`opencode-steward doctor\` checks it, and \`opencode-steward up\` starts the bot.
Then mention @opencodebot in an issue.`

export const init = Command.make(
  "init",
  flags,
  Effect.fnUntraced(function* (given) {
    const fs = yield* FileSystem.FileSystem
    const project = yield* Project
    const { family } = yield* Host
    const directory = yield* projectRoot
    const path = join(directory, CONFIG_PATH)
    const isThere = refusal(`${path} exists, and is left as it is. Edit it, or delete it first.`)

    if (!(yield* project.isMainCheckout(directory))) {
      return yield* refusal("The bot needs a git repository. Run this in its main checkout.")
    }
    if (yield* fs.exists(path)) return yield* isThere
    if (!given.yes && !process.stdin.isTTY) {
      return yield* refusal("There is no terminal to ask in. Pass --yes.")
    }

    const config = yield* gather(directory, given)
    yield* fs.makeDirectory(dirname(path), { recursive: true })
    yield* fs.copyFile(INSTALLED_SCHEMA, join(dirname(path), SCHEMA))
    yield* Effect.catchIf(
      fs.writeFileString(path, `${toJson({ $schema: `./${SCHEMA}`, ...config })}\n`, {
        flag: "wx",
      }),
      ({ reason }) => reason._tag === "AlreadyExists",
      () => isThere,
    )
    yield* project.setListed(family, directory, true)
    const lines = Object.entries(config).map(([key, value]) => `  ${key}: ${JSON.stringify(value)}`)
    yield* answer({ path, config }, [`Wrote ${path}`, ...lines, NEXT].join("\n"))
  }),
).pipe(Command.withDescription(`Set the bot up for this repository`))
