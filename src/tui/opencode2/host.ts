import type { Plugin } from "@opencode/plugin/tui"
import type { RGBA } from "@opentui/core"
import { Effect } from "effect"
import { StewardRpc } from "../../rpc.ts"
import type { Input, Method, Output } from "../../rpcMethods.ts"
import { asRefusal, type Host } from "../Host.ts"

export type Context = Plugin.Context

type Calls = { [M in Method]: (input: Input<M>, options: object) => Promise<Output<M>> }

/** The part of the host's theme that is used. */
interface Theme {
  readonly text: Record<"base" | "muted", RGBA> & {
    readonly feedback: Record<"info" | "success" | "warning" | "error", { readonly base: RGBA }>
  }
}

/** The project that the TUI was started in. A bot session's own directory is its worktree. */
export const projectOf = (ctx: Context): string => ctx.data.location.default().directory

export const makeHost = (ctx: Context): Host => {
  const rpc = ctx.client.rpc(StewardRpc)
  const rootOf = (sessionID: string): string => ctx.data.session.root(sessionID)
  return {
    call: <M extends Method>(method: M, input: Input<M>) =>
      Effect.tryPromise({
        try: (signal) =>
          (rpc as Calls)[method](input, { signal, location: { directory: projectOf(ctx) } }),
        catch: asRefusal,
      }),
    onChange: (listener) => rpc.events.on("changed", ({ data }) => listener(data)),
    currentSession: () => {
      const route = ctx.ui.router.current()
      return route.type === "session" ? rootOf(route.sessionID) : undefined
    },
    rootOf,
    openSession: (sessionID) => ctx.ui.router.navigate({ type: "session", sessionID }),
    colourOf: (tone) => {
      const { text }: Theme = ctx.theme
      if (tone === "heading" || tone === "plain") return text.base
      return tone === "muted" ? text.muted : text.feedback[tone].base
    },
    addSlots: (footer, sidebar) => {
      const removals = [
        ctx.ui.slot({ append: "prompt.footer.status", render: footer }),
        ctx.ui.slot({ append: "sidebar.content", render: sidebar }),
      ]
      return () => removals.forEach((remove) => remove())
    },
    addCommand: ({ slash, run, ...names }) => {
      const command = {
        ...names,
        group: "Steward",
        palette: true as const,
        ...(slash !== undefined && { slash: { name: slash, arguments: true as const } }),
        run: (input = "") => run(input),
      }
      ctx.keymap.layer(() => ({ mode: "global", commands: [command] }))
    },
    toast: (variant, message) => ctx.ui.toast.show({ variant, message }),
    choose: (menu) => {
      const chosen = ctx.ui.dialog.select(menu)
      ctx.ui.dialog.set({ size: "large" })
      return chosen
    },
    ask: (title, description) => ctx.ui.dialog.prompt({ title, description }),
    read: (title, message) => ctx.ui.dialog.alert({ title, message }),
  }
}
