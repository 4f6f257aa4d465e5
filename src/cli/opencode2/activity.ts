import { Option, Predicate, Schema, Stream } from "effect"
import { preview } from "../../domain/text.ts"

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
  const describe = (line: string): ReadonlyArray<string> => {
    const seen = Option.getOrUndefined(decodeEvent(line.replace(/^data:/, "")))
    if (seen?.data.sessionID !== sessionID) return []
    switch (seen.type) {
      case "session.tool.input.started":
        toolNames.set(seen.data.id, seen.data.name)
        return []
      case "session.tool.called": {
        const name = toolNames.get(seen.data.id) ?? "tool"
        const subject = Object.values(seen.data.input).find(Predicate.isString) ?? ""
        toolNames.delete(seen.data.id)
        return [`  ${preview(`${name} ${subject}`, 76)}`]
      }
      case "session.inbox.enqueued":
        return [seen.data.item.payload.description]
    }
  }
  return feed.pipe(
    Stream.decodeText(),
    Stream.splitLines,
    Stream.filter((line) => line.includes(sessionID)),
    Stream.map(describe),
    Stream.flattenIterable,
    Stream.ignore,
  )
}
