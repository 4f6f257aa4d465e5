import { Effect, Layer } from "effect"
import { Agents } from "../../../src/services/Agents.ts"
import { Reviewer, ReviewerError } from "../../../src/services/Reviewer.ts"
import { scriptedReviewer, withMethods } from "../../../src/testing/index.ts"
import { treeOf, wishesIn } from "../Files.ts"
import type { Hold } from "../Judge.ts"
import type { Process } from "../Process.ts"
import { Session } from "../Session.ts"
import { lostInHost } from "./sessions.ts"

/** It approves exactly when the files fulfil every wish in its request. */
export const reviewerLayer = (process: Process): Layer.Layer<Reviewer> => {
  const { dice, files, judge, sessions, subscription } = process.world
  const verdictOn = (sessionID: string, request: string): string => {
    const session = sessions.get(sessionID)!
    if (session.isAsking) {
      session.isAsking = false
      return "verdict: approved\nreason: Only the person can tell.\nunmet: none"
    }
    const fulfilled = files.at(session.directory)
    const unmet = wishesIn(request).filter((wish) => !fulfilled.includes(wish))
    if (unmet.length > 0) return `verdict: rejected\nreason: Not yet.\nunmet: ${unmet.join(" ")}`
    judge.approved(sessionID, treeOf(fulfilled))
    return "verdict: approved\nreason: All there.\nunmet: none"
  }
  const ask = Effect.fnUntraced(function* (sessionID: string, request: string, hold?: Hold) {
    judge.spent(sessionID, "the reviewer", hold)
    const refusal = subscription.refuseCall()
    if (refusal !== undefined) return yield* refusal
    const verdict = yield* process.write(
      "a review",
      () => Effect.sync(() => verdictOn(sessionID, request)),
      () => new ReviewerError({ message: "The connection broke." }),
    )
    yield* Effect.sleep(dice.between(100, 2000))
    return verdict
  })
  return withMethods(Reviewer, () => ({
    open: (sessionID) =>
      Effect.sync(() => {
        const hold = judge.holdOn(sessionID)
        return { sessionID: "ses_review", ask: (request) => ask(sessionID, request, hold) }
      }),
  }))(scriptedReviewer(() => ""))
}

export const agentsLayer = (process: Process): Layer.Layer<Agents> => {
  const { judge, schedule, sessions, subscription } = process.world
  // One object answers all of the bot's questions, since unknown fields are ignored.
  const answerTo = (prompt: string): string => {
    const isUnclear = schedule.story.isVague && wishesIn(prompt).length < 2
    const decision = isUnclear ? "ask" : "proceed"
    return JSON.stringify({
      decision,
      comment: "Hm.",
      branch: null,
      ambiguous: false,
      title: "Fix",
    })
  }
  return Layer.mock(Agents, {
    generate: (_, prompt) =>
      Effect.suspend(() => {
        judge.spent("the bot", "the bot", judge.holdOn("the bot"))
        const answer = () => subscription.refuseCall() ?? Effect.succeed(answerTo(prompt))
        return process.write("a model call", answer, lostInHost)
      }),
    equip: () => Effect.void,
    openWorker: ({ id, directory }) =>
      process.write(
        "making a session",
        () =>
          Effect.sync(() => void sessions.set(id, sessions.get(id) ?? new Session(id, directory))),
        lostInHost,
      ),
    isGuarded: (id) =>
      process.read(
        "loading a worktree",
        () => Effect.as(process.host.instanceIn(sessions.get(id)!.directory), true),
        lostInHost,
      ),
  })
}
