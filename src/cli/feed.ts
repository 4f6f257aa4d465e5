import { Predicate, Stream } from "effect"
import { preview } from "../domain/text.ts"

/** The JSON of those server-sent events that may be about a session. */
export const eventsNaming = <E>(
  feed: Stream.Stream<Uint8Array, E>,
  sessionID: string,
): Stream.Stream<string, E> =>
  feed.pipe(
    Stream.decodeText(),
    Stream.splitLines,
    Stream.filter((line) => line.includes(sessionID)),
    Stream.map((line) => line.replace(/^data:/, "")),
  )

export const describeToolCall = (name: string, input: Readonly<Record<string, unknown>>): string =>
  `  ${preview(`${name} ${Object.values(input).find(Predicate.isString) ?? ""}`, 76)}`
