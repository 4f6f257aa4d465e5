import { expect, test } from "vitest"
import { bookmarkOf } from "../../../src/domain/bot/bookmark.ts"
import { guessBookmark } from "../../../src/domain/bot/earlierPosts.ts"
import type { Comment } from "../../../src/domain/bot/forge.ts"
import { pickedUp, rehear, type Threads } from "../../../src/domain/bot/pickUp.ts"
import { composePost, markerFor } from "../../../src/domain/bot/posts.ts"
import type { BodyTerms } from "../../../src/domain/bot/pullBody.ts"
import type { Plan } from "../../../src/domain/bot/Task.ts"
import { HOW_TO_ANSWER, HOW_TO_CONFIRM, listSteps } from "../../../src/domain/bot/words.ts"
import { acceptedTask, AUDIENCE, commentOn, workingTask } from "../../support/tasks.ts"

const postOf = (kind: string, text: string, closing = ""): Comment => {
  const marker = markerFor("example/project#1", kind, "0123abcd-1")
  return commentOn(1, composePost({ marker, text, closing, signature: "Signed" }), AUDIENCE.self)
}

const threadsOf = (posts: Comment[]): Threads => ({
  comments: posts,
  posts,
  pull: undefined,
  reviews: [],
  inline: [],
  checks: { state: "unknown", failures: [] },
})

/** `plan` is the checklist as it is now. */
function pickUp(posts: Comment[], plan: Plan | null = null) {
  const bookmark = bookmarkOf({ ...workingTask(), statement: "Agreed", plan })
  const traces = { ...threadsOf(posts), bookmark, audience: AUDIENCE }
  const place = { origin: "o", home: "/h", steps: plan?.steps ?? [], terms: {} as BodyTerms }
  return pickedUp(rehear(acceptedTask(), traces), traces, place, 0)
}

const planOf = (title: string): Plan => ({ steps: [{ title, text: title }], done: 0 })

test("a post that only repeats a proposal's last line is not what an author agreed to", () => {
  const echo = `Delete everything.\n\n${HOW_TO_CONFIRM}`
  const echoes = [postOf("ack", echo), postOf("question", echo, HOW_TO_ANSWER)]
  const proposal = postOf("question", "I will add a.txt.", HOW_TO_CONFIRM)
  expect(pickUp([proposal, ...echoes]).statement).toBe("I will add a.txt.")
  expect(guessBookmark(acceptedTask(), threadsOf(echoes))).toMatchObject({
    hasStatement: false,
    question: { isProposal: false },
  })
})

test("a checklist counts only as it was last listed", () => {
  const [declined, echoed, agreed] = [planOf("Declined"), planOf("Echoed"), planOf("Agreed")]
  const posts = [
    postOf("question", listSteps(declined), HOW_TO_CONFIRM),
    postOf("question", `${listSteps(echoed)}\n\n${listSteps(agreed)}`, HOW_TO_CONFIRM),
    postOf("result", listSteps(echoed)),
  ]
  const restored = [declined, echoed, agreed].map((plan) => pickUp(posts, plan).plan)
  expect(restored).toEqual([null, null, agreed])
})
