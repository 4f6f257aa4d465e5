import { expect, test } from "vitest"
import { forLog, outcomeOf } from "../../../src/cli/once/report.ts"
import { bookmarkOf, newestBookmark, textOf } from "../../../src/domain/bot/bookmark.ts"
import { withBookmark } from "../../../src/domain/bot/bookmark.ts"
import { NO_RULES, type PullRequest, type PullStatus } from "../../../src/domain/bot/forge.ts"
import { askPermission } from "../../../src/domain/bot/moves.ts"
import { awaitedBy } from "../../../src/domain/bot/once.ts"
import { markerFor } from "../../../src/domain/bot/posts.ts"
import type { OnceView } from "../../../src/domain/views.ts"
import { acceptedTask, commentOn, hear, on, PULL, publishedTask } from "../../support/tasks.ts"
import { reviewOf, sent, statusWith, watchPull, workingTask } from "../../support/tasks.ts"

const MARKER = markerFor("example/project#1", "result", "0123abcd-1")

const approved = (pull: Partial<PullRequest>, more: Partial<PullStatus> = {}) =>
  watchPull(publishedTask(), {
    ...statusWith([reviewOf("approved")], { ...PULL, ...pull }),
    ...more,
  })

test("a bookmark holds nobody's words, and no name can end its comment", () => {
  const task = { ...hear(workingTask(), "Secret words"), base: "a-->$&<b>" }
  const twice = withBookmark(`${MARKER}\n\nText\n\nSigned`, bookmarkOf(acceptedTask()))
  const post = commentOn(1, withBookmark(twice, bookmarkOf(task)))
  expect(post.body.raw.match(/-->/g)).toHaveLength(2)
  expect(post.body.raw).not.toContain("Secret")
  expect([newestBookmark([post]), textOf(post)]).toEqual([bookmarkOf(task), "Text"])
})

test("a bookmark in a post's text, or a broken one, is none", () => {
  const [, line] = withBookmark(MARKER, bookmarkOf(workingTask())).split("\n")
  const posts = [`${MARKER}\n\n${line}`, `${MARKER}\n${line?.replace("working", "flying")}`]
  expect(newestBookmark(posts.map((text) => commentOn(1, text)))).toBeUndefined()
})

test("a run stays for the bot and for a short wait on the forge, but not for CI or tomorrow", () => {
  const checked = (state: "none" | "pending") => approved({}, { checks: { state, failures: [] } })
  expect(awaitedBy({ ...workingTask(), phase: "sleeping" }, false, 0)).toBe("bot")
  expect(awaitedBy(acceptedTask(), true, 0)).toBe("budget")
  expect(awaitedBy(checked("none"), false, 0)).toBe("forge")
  expect(awaitedBy(checked("pending"), false, 0)).toBe("someone")
  const unknown = approved({ mergeable: null })
  expect([0, 60_000].map((now) => awaitedBy(unknown, false, now))).toEqual(["forge", "someone"])
})

test("a task that is given back counts its cut-off round, and does not ask for permission again", () => {
  const left = { _tag: "Left", maxRounds: 2 } as const
  const first = on(workingTask(), left)
  expect(first).toMatchObject({ machine: null, phase: "queued", rounds: 2 })
  expect(on({ ...first, phase: "working" }, left)).toMatchObject({ block: "rounds" })
  const asked = sent(askPermission(workingTask(), { action: "publish", resources: ["AGENTS.md"] }))
  expect(on(asked, left)).toMatchObject({ block: "failed", question: null })
})

test("time that is up with nothing left to do is no failure, and a spent budget is", () => {
  const view = (awaits: string) => ({ problem: null, tasks: [{ awaits }] }) as unknown as OnceView
  expect(outcomeOf(view("someone"), true)).toBe("ok")
  expect(outcomeOf(view("budget"), false)).toBe("budget")
})

test("no text becomes a command to Actions", () => {
  expect(forLog("a\n  ::stop-commands::x ##[error]")).toBe("a\n  : :stop-commands::x ## [error]")
})

test("a merge waits for what the forge knows and the bot cannot see", () => {
  const checks = { state: "green", failures: [], isOnlyActions: true } as const
  expect(approved({ mergeState: "unknown" }).pull?.mergeBlocker).toBe("not-mergeable")
  expect(approved({ mergeState: "unstable" }, { checks }).pull?.mergeBlocker).toBe("checks-unknown")
  expect(approved({ mergeState: "blocked" }).pull?.mergeBlocker).toBe("protected")
  const rules = { ...NO_RULES, hasMergeQueue: true }
  expect(approved({ mergeState: "blocked" }, { rules }).phase).toBe("merging")
})

test("a stop that overtakes the joining of a queue takes the pull request out before any comment", () => {
  const stopped = on(approved({}), { _tag: "Commanded", command: "stop" })
  const { outbox, phase } = on(stopped, { _tag: "Enqueued", head: PULL.head })
  expect([phase, outbox[0]?.kind]).toEqual(["blocked", "dequeue"])
})
