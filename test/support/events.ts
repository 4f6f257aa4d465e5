import * as fc from "fast-check"
import { assert, expect } from "vitest"
import { forAll } from "./property.ts"

type Tagged = { readonly _tag: string }
type Data<Event, Tag> = Omit<Extract<Event, { readonly _tag: Tag }>, "_tag">

/** Each event's weight and fields. The type check fails until a new event or field is listed. */
export type Generators<Event extends Tagged> = {
  readonly [Tag in Event["_tag"]]: readonly [
    weight: number,
    fields: { readonly [Key in keyof Data<Event, Tag>]: fc.Arbitrary<Data<Event, Tag>[Key]> },
  ]
}

export const anyEvent = <Event extends Tagged>(generators: Generators<Event>) =>
  fc.oneof(
    ...Object.entries<readonly [number, object]>(generators).map(([_tag, [weight, fields]]) => ({
      weight,
      arbitrary: fc.record({ ...fields, _tag: fc.constant(_tag) }),
    })),
  ) as fc.Arbitrary<Tagged> as fc.Arbitrary<Event>

export interface Change<Row, Event> {
  before: Row
  event: Event
  after: Row
}

/** Ways to state what holds of every change in a row's generated lives. */
export function rulesFor<Row, Event extends Tagged>(
  lives: fc.Arbitrary<Change<Row, Event>[]>,
  runs?: number,
) {
  type Test = (change: Change<Row, Event>) => boolean
  return {
    /** Checks every change that `applies` to, and that such changes were generated at all. */
    always: async (applies: Test, holds: Test) => {
      let seen = 0
      await forAll(
        lives,
        (life) => {
          for (const change of life.filter(applies)) {
            seen++
            if (!holds(change)) assert.fail(JSON.stringify(change))
          }
        },
        runs,
      )
      expect(seen).toBeGreaterThan(10)
    },
    by:
      (...tags: Event["_tag"][]): Test =>
      ({ event }) =>
        tags.includes(event._tag),
    changes:
      (...keys: (keyof Row)[]): Test =>
      ({ before, after }) =>
        keys.some((key) => JSON.stringify(before[key]) !== JSON.stringify(after[key])),
  }
}
