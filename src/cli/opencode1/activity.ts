import { type Latch, Option, Schema, Stream } from "effect"
import { describeToolCall, eventsNaming } from "../feed.ts"

const Part = Schema.Union([
  Schema.Struct({
    id: Schema.String,
    tool: Schema.String,
    state: Schema.Struct({
      status: Schema.Literals(["running", "completed", "error"]),
      input: Schema.Record(Schema.String, Schema.Unknown),
    }),
  }),
  Schema.Struct({ id: Schema.String, ignored: Schema.Literal(true), text: Schema.String }),
])

const decodeEvent = Schema.decodeUnknownOption(
  Schema.fromJsonString(
    Schema.Struct({
      type: Schema.String,
      properties: Schema.Struct({ sessionID: Schema.String, part: Schema.optional(Part) }),
    }),
  ),
)

/** A session's tool calls and status lines. `stirred` opens whenever its goal may have moved. */
export const activityIn = <E>(
  feed: Stream.Stream<Uint8Array, E>,
  sessionID: string,
  stirred: Latch.Latch,
) => {
  // The host publishes a part again at each change.
  const shown = new Set<string>()
  const describe = (json: string): ReadonlyArray<string> => {
    const seen = Option.getOrUndefined(decodeEvent(json))
    if (seen?.properties.sessionID !== sessionID || seen.type === "message.part.delta") return []
    stirred.openUnsafe()
    const { part } = seen.properties
    if (part === undefined || shown.has(part.id)) return []
    shown.add(part.id)
    return ["tool" in part ? describeToolCall(part.tool, part.state.input) : part.text]
  }
  return eventsNaming(feed, sessionID).pipe(Stream.map(describe), Stream.flattenIterable)
}
