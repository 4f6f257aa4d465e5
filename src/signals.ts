import { Option, Schema } from "effect"
import { Changes, Notice } from "./domain/notice.ts"

/**
 * What the plugin and its part of OpenCode 1's TUI say to each other. That host has no events for
 * plugins, but it broadcasts the name of a TUI command to both, and ignores one that is unknown.
 */
const Signal = Schema.Union([
  Schema.TaggedStruct("Call", { id: Schema.String, method: Schema.String, input: Schema.Unknown }),
  Schema.TaggedStruct("Output", { id: Schema.String, output: Schema.Unknown }),
  Schema.TaggedStruct("Refused", { id: Schema.String, message: Schema.String }),
  Schema.TaggedStruct("Changed", Changes.fields),
  Schema.TaggedStruct("Notice", { notice: Notice }),
])
export type Signal = typeof Signal.Type

export const CARRIER = "tui.command.execute"
const PREFIX = "steward.signal:"

const decode = Schema.decodeUnknownOption(Schema.fromJsonString(Signal))

/** The body for `POST /tui/publish`. */
export const carrying = (signal: Signal) =>
  ({ type: CARRIER, properties: { command: PREFIX + JSON.stringify(signal) } }) as const

export const signalIn = (command: string): Signal | undefined =>
  command.startsWith(PREFIX)
    ? Option.getOrUndefined(decode(command.slice(PREFIX.length)))
    : undefined
