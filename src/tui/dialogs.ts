import { Effect, FiberSet } from "effect"
import { preview } from "../domain/text.ts"
import type { Host } from "./Host.ts"
import type { Menu } from "./menus.ts"

/** What a command talks to the person with. `start` runs it, and shows a failure as a toast. */
export const dialogsOf = Effect.fnUntraced(function* (host: Host) {
  const run = yield* FiberSet.makeRuntime()
  const toast = (variant: "info" | "success" | "error", message: string) =>
    Effect.sync(() => host.toast(variant, preview(message, 300)))
  return {
    toast,
    choose: <Value>(menu: Menu<Value>) => Effect.promise(() => host.choose(menu)),
    start: (command: Effect.Effect<unknown, { readonly message: string }>): void =>
      void run(Effect.catch(command, ({ message }) => toast("error", message))),
  }
})
