import type { RGBA } from "@opentui/core"
import type { JSX } from "@opentui/solid/jsx-runtime"
import { Effect, Predicate } from "effect"
import type { Changes } from "../domain/notice.ts"
import { type Refusal, refusal } from "../domain/Refusal.ts"
import type { Input, Method, Output } from "../rpcMethods.ts"
import type { Tone } from "./line.ts"
import type { Menu } from "./menus.ts"

export type Render = (input: { readonly sessionID?: string }) => JSX.Element

export interface Command {
  readonly id: string
  readonly title: string
  readonly description: string
  /** Without it, the command is only in the palette. */
  readonly slash?: string
  readonly run: (input: string) => void
}

/** What the plugin needs of either OpenCode's TUI. */
export interface Host {
  /** Calls the plugin's server half, in the project that the TUI was started in. */
  readonly call: <M extends Method>(method: M, input: Input<M>) => Effect.Effect<Output<M>, Refusal>
  /** Gives what stops the listening. */
  readonly onChange: (listener: (changes: Changes) => void) => () => void
  /** The root of the session on screen. */
  readonly currentSession: () => string | undefined
  readonly rootOf: (sessionID: string) => string
  readonly openSession: (sessionID: string) => void
  readonly colourOf: (tone: Tone) => RGBA
  /** Gives what takes them away. */
  readonly addSlots: (footer: Render, sidebar: Render) => () => void
  readonly addCommand: (command: Command) => void
  readonly toast: (variant: "info" | "success" | "error", message: string) => void
  readonly choose: <Value>(menu: Menu<Value>) => Promise<Value | undefined>
  /** Gives what the person types under the message, unless they leave the dialog. */
  readonly ask: (title: string, message: string) => Promise<string | undefined>
  readonly read: (title: string, message: string) => Promise<unknown>
}

export const asRefusal = (error: unknown): Refusal =>
  refusal(String(Predicate.hasProperty(error, "message") ? error.message : error))

/** Undoes a registration with the host when the plugin unloads. */
export const registered = (register: () => () => void) =>
  Effect.acquireRelease(Effect.sync(register), (unregister) => Effect.sync(unregister))
