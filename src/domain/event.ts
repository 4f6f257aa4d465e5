import { Equal } from "effect"

export type Event<Tag extends string, Data = unknown> = { readonly _tag: Tag } & Readonly<Data>

/** Compares by value. Field by field, so that the long texts that both rows share cost nothing. */
export const isSameRow = <Row extends object>(one: Row, other: Row): boolean =>
  (Object.keys(one) as Array<keyof Row>).every((key) => Equal.equals(one[key], other[key]))
