import { expect, it } from "@effect/vitest"
import { Effect } from "effect"
import * as MarkdownPrompts from "../../../src/layers/MarkdownPrompts.ts"
import { objectiveOf } from "../../../src/programs/bot/material.ts"
import { acceptedTask } from "../../support/tasks.ts"

const withComments = (characters: number) => ({
  ...acceptedTask(),
  dialogue: [{ from: "maintainer", text: `${"x".repeat(characters)}END`, prose: "" }],
})

it.effect("keeps a long request whole, and refuses one that a goal cannot hold", () =>
  Effect.gen(function* () {
    expect(yield* objectiveOf(withComments(95_000))).toContain(`${"x".repeat(95_000)}END`)
    const { message } = yield* Effect.flip(objectiveOf(withComments(100_000)))
    expect(message).toContain("over 100,000 characters")
  }).pipe(Effect.provide(MarkdownPrompts.layer)),
)
