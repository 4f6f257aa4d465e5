import { Schema } from "effect"

/** Scripts rely on these. */
export const EXIT = { ok: 0, error: 1, usage: 2, blocked: 3, budget: 4, person: 5 } as const

/** Ends a command that has already said what there is to say. */
export class Exited extends Schema.TaggedError<Exited>()("Exited", { code: Schema.Int }) {}
