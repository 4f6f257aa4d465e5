import { Effect, Layer } from "effect"
import { Reviewer, type ReviewerError } from "../services/Reviewer.ts"

const MODEL = { providerID: "scripted", modelID: "reviewer" }

/** A reviewer that answers each request with whatever `answer` gives, and needs no model. */
export const scriptedReviewer = (
  answer: (request: string) => string | Effect.Effect<string, ReviewerError>,
): Layer.Layer<Reviewer> =>
  Layer.sync(Reviewer, () => {
    let opened = 0
    const ask = (request: string): Effect.Effect<string, ReviewerError> =>
      Effect.suspend(() => {
        const reply = answer(request)
        return typeof reply === "string" ? Effect.succeed(reply) : reply
      })
    return Reviewer.of({
      candidates: () =>
        Effect.succeed({
          catalog: [{ ...MODEL, variants: [], inputTokens: 200_000 }],
          pinned: MODEL,
          parent: undefined,
        }),
      open: () => Effect.sync(() => ({ sessionID: `scripted-${++opened}`, ask })),
    })
  })
