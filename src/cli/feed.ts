import { Predicate, Stream } from "effect"
import { Sse } from "effect/encoding"
import { preview } from "../domain/text.ts"

/** The JSON of those server-sent events that may be about a session. */
export const eventsNaming = <E>(
  feed: Stream.Stream<Uint8Array, E>,
  sessionID: string,
): Stream.Stream<string, E | Sse.Retry | Sse.SseError> =>
  feed.pipe(
    Stream.decodeText(),
    // An event may carry a whole attachment.
    Stream.pipeThroughChannel(Sse.decode({ maxEventSize: Infinity })),
    Stream.map(({ data }) => data),
    Stream.filter((data) => data.includes(sessionID)),
  )

export const describeToolCall = (name: string, input: Readonly<Record<string, unknown>>): string =>
  `  ${preview(`${name} ${Object.values(input).find(Predicate.isString) ?? ""}`, 76)}`
