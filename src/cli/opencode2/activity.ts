import { Option, Schema, Stream } from "effect"
import { describeToolCall, eventsNaming } from "../feed.ts"

const event = <const Type extends string, Fields extends Schema.Struct.Fields>(
  type: Type,
  fields: Fields,
) =>
  Schema.Struct({
    type: Schema.Literal(type),
    data: Schema.Struct({ sessionID: Schema.String, ...fields }),
  })

const decodeEvent = Schema.decodeUnknownOption(
  Schema.fromJsonString(
    Schema.Union([
      event("session.tool.input.started", { id: Schema.String, name: Schema.String }),
      event("session.tool.called", {
        id: Schema.String,
        input: Schema.Record(Schema.String, Schema.Unknown),
      }),
      event("session.inbox.enqueued", {
        item: Schema.Struct({ payload: Schema.Struct({ description: Schema.String }) }),
      }),
    ]),
  ),
)

/** A session's tool calls and status lines, out of the host's feed of server-sent events. */
export const activityIn = <E>(
  feed: Stream.Stream<Uint8Array, E>,
  sessionID: string,
): Stream.Stream<string> => {
  const toolNames = new Map<string, string>()
  const describe = (json: string): ReadonlyArray<string> => {
    const seen = Option.getOrUndefined(decodeEvent(json))
    if (seen?.data.sessionID !== sessionID) return []
    switch (seen.type) {
      case "session.tool.input.started":
        toolNames.set(seen.data.id, seen.data.name)
        return []
      case "session.tool.called": {
        const name = toolNames.get(seen.data.id) ?? "tool"
        toolNames.delete(seen.data.id)
        return [describeToolCall(name, seen.data.input)]
      }
      case "session.inbox.enqueued":
        return [seen.data.item.payload.description]
    }
  }
  return eventsNaming(feed, sessionID).pipe(
    Stream.map(describe),
    Stream.flattenIterable,
    Stream.ignore,
  )
}
