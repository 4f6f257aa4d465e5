import { Schema } from "effect"
import { StewardRpc } from "../../rpc.ts"
import { HostError } from "../Host.ts"

const Text = Schema.optional(Schema.String)

export const Plugins = Schema.Struct({
  data: Schema.Array(
    Schema.Struct({
      id: Text,
      source: Schema.Struct({ target: Text, path: Text }),
      state: Schema.Struct({ error: Text, ref: Text }),
    }),
  ),
})

/** Why Steward's methods are missing in a project, from the host's list of plugins. */
export const whyUnloaded = (directory: string, { data }: typeof Plugins.Type): HostError => {
  const unloaded = (problem: string, fix: string) =>
    new HostError({ reason: "unloaded", problem, fix })
  const failed = data.filter(({ state }) => state.error !== undefined)

  const own = failed.find(({ id }) => id === StewardRpc.id)?.state.error
  if (own !== undefined) {
    return unloaded(
      `Steward failed to start: ${own.replace(/^\w+: |\n\s+at .*/g, "")}`,
      "Put that right, then run `opencode reload`.",
    )
  }
  // A plugin that could not be installed or imported never got to say its id.
  const nameless = failed.filter(({ id }) => id === undefined)
  if (nameless.length === 0) {
    return unloaded(
      `Steward is not among OpenCode's plugins in ${directory}.`,
      "Run `opencode plugin add <git URL of Steward>`.",
    )
  }
  const sources = nameless.map(({ source }) => source.target ?? source.path).join(", ")
  const refs = nameless.flatMap(({ state }) => state.ref ?? []).join(", ") || "the plugin"
  return unloaded(
    `Steward is not loaded. OpenCode could not install or import ${sources}.`,
    `Look for ${refs} in OpenCode's log (\`opencode debug paths\`), then run \`opencode reload\`.`,
  )
}
