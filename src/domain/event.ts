import { Equal } from "effect"

export type Event<Tag extends string, Data = unknown> = { readonly _tag: Tag } & Readonly<Data>

/** Compares by value. Field by field, so that the long texts that both rows share cost nothing. */
export const isSameRow = <Row extends object>(one: Row, other: Row): boolean =>
  one === other ||
  (Object.keys(one) as Array<keyof Row>).every((key) => Equal.equals(one[key], other[key]))

/** For each kind of event, the row after it. */
export type Rules<Row, E extends Event<string>> = {
  readonly [Tag in E["_tag"]]: (row: Row, event: Extract<E, Event<Tag>>, now: number) => Row
}

export const applyRule = <Row, E extends Event<string>>(
  rules: Rules<Row, E>,
  row: Row,
  event: E,
  now: number,
): Row => rules[event._tag as E["_tag"]](row, event as never, now)
