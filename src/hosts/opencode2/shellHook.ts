import { Effect } from "effect"
import { dataDirectory } from "../../layers/dataDirectory.ts"
import { forAgentShell } from "../../layers/environment.ts"
import type { HostContext } from "../../layers/opencode2/Host.ts"

/** The hook names no session, so it holds for every shell in the project. */
export const registerShellHook = (ctx: HostContext) =>
  ctx.shell.hook("create.before", ({ env }) =>
    Effect.sync(() => {
      const changes = forAgentShell(dataDirectory(), ctx.location.directory, env)
      for (const [name, value] of Object.entries(changes)) {
        if (value === undefined) delete env[name]
        else env[name] = value
      }
    }),
  )
