import { dirname, join } from "node:path"
import { fileURLToPath } from "node:url"
import { Effect, FileSystem } from "effect"
import manifest from "../../../package.json" with { type: "json" }
import { WORKFLOW_PATH } from "../../domain/bot/paths.ts"
import { parseModel } from "../../domain/model.ts"

const FOLDER = dirname(WORKFLOW_PATH)

const TEMPLATE = fileURLToPath(new URL("workflow.yml", import.meta.url))
const OPENCODE = `@opencode/cli@${manifest.devDependencies["@opencode/cli"]}`

/** The usual name. For a provider that has another, the person changes it in the workflow. */
const keyOf = (model: string): string => {
  const provider = parseModel(model).providerID.toUpperCase().replace(/\W/g, "_")
  // A secret's name can start with neither.
  return `${provider.replace(/^(?=\d|GITHUB_)/, "MODEL_")}_API_KEY`
}

const NAME = /^name:[ \t]*(?:"(.+?)"|'(.+?)'|([^\s#>|].*?))[ \t]*(?:[ \t]#.*)?$/m

/** Actions starts nothing when a check of its own ends, unless that workflow is named. */
const workflowsIn = Effect.fnUntraced(function* (directory: string) {
  const fs = yield* FileSystem.FileSystem
  const folder = join(directory, FOLDER)
  const files = (yield* fs.exists(folder)) ? yield* fs.readDirectory(folder) : []
  const names: Array<string> = []
  for (const file of files.filter((name) => /\.ya?ml$/.test(name)).toSorted()) {
    const text = yield* fs.readFileString(join(folder, file))
    if (!/\b(push|pull_request(_target)?|merge_group)\b/.test(text)) continue
    const [, double, single, plain] = NAME.exec(text) ?? []
    names.push(double ?? single?.replaceAll("''", "'") ?? plain ?? `${FOLDER}/${file}`)
  }
  return names.length === 0 ? ["CI"] : [...new Set(names)]
})

/** Each name is read as a pattern. */
const asPattern = (name: string): string => JSON.stringify(name.replace(/[*?+[\]!\\]/g, "\\$&"))

export const writeWorkflow = Effect.fnUntraced(function* (directory: string, model: string) {
  const fs = yield* FileSystem.FileSystem
  const values: Readonly<Record<string, string>> = {
    WORKFLOWS: (yield* workflowsIn(directory)).map(asPattern).join(", "),
    OPENCODE_PACKAGE: OPENCODE,
    PROVIDER_KEY: keyOf(model),
  }
  const text = (yield* fs.readFileString(TEMPLATE)).replace(
    new RegExp(Object.keys(values).join("|"), "g"),
    (name) => values[name] ?? name,
  )
  const path = join(directory, WORKFLOW_PATH)
  yield* fs.makeDirectory(dirname(path), { recursive: true })
  yield* fs.writeFileString(path, text, { flag: "wx" })
  return path
})

export const nextInActions = (
  model: string,
): string => `Next, in the repository's settings for Actions:
  1. Add the variable STEWARD_URL: the git URL of Steward, ending in #<commit>.
  2. Add the secret ${keyOf(model)}, the key for ${model}. If its provider reads another variable, change the workflow.
  3. Allow GitHub Actions to create pull requests.
Commit the workflow and .opencode/automation*.json to the default branch, and mention the bot in an issue.

Pull requests made with the token of Actions get no CI: their workflows do not start, or wait for a person's approval.
To have CI, use a GitHub App: add the variable STEWARD_APP_ID and the secret STEWARD_APP_PRIVATE_KEY.`
