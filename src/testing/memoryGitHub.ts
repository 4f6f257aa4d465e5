import { Clock, Effect, Layer, Redacted } from "effect"
import type { Body, Comment, Issue, PullRequest } from "../domain/bot/forge.ts"
import { type Connection, GitHub, GitHubError } from "../services/GitHub.ts"

const BOT = "steward-bot"
const PERSON = "maintainer"

/** A layer, and the handles with which a test plays the people on GitHub. */
export interface MemoryGitHub {
  readonly layer: Layer.Layer<GitHub>
  /** Gives the issue's number. The author is `maintainer` unless one is given. */
  readonly openIssue: (text: string, author?: string) => Effect.Effect<number>
  /** Comments on an issue or a pull request, and gives the comment's id. */
  readonly comment: (thread: number, text: string, author?: string) => Effect.Effect<number>
  /** A thread's comments as they were written, oldest first. */
  readonly comments: (thread: number) => Effect.Effect<ReadonlyArray<string>>
  readonly pullRequests: Effect.Effect<ReadonlyArray<PullRequest>>
}

type Pull = Omit<PullRequest, "head"> & { readonly branch: string }

const plain = (raw: string): Body => ({ raw, visible: raw, prose: raw, isOnlyProse: true })

const account = (login: string) => ({ login: login.toLowerCase(), isBot: false })

const find = <A>(all: Map<number, A>, number: number): Effect.Effect<A, GitHubError> =>
  Effect.suspend(() => {
    const found = all.get(number)
    if (found !== undefined) return Effect.succeed(found)
    return Effect.fail(new GitHubError({ reason: "gone", message: `There is no #${number}.` }))
  })

/**
 * One repository in memory, where everyone may write, checks are green and nobody reviews. It reads
 * no Markdown and holds no commits, so `headOf` says which commit a pushed branch is at.
 */
export const memoryGitHub = (headOf: (branch: string) => string): MemoryGitHub => {
  const issues = new Map<number, Issue>()
  const pulls = new Map<number, Pull>()
  const comments = new Map<number, Comment>()
  /** A cursor is a place in this list. */
  const changes: Array<{ readonly issue?: number; readonly comment?: number; at: number }> = []

  const noteChange = (change: { issue: number } | { comment: number }) =>
    Effect.map(Clock.currentTimeMillis, (at) => void changes.push({ ...change, at }))

  const saveIssue = (issue: Issue) =>
    Effect.suspend(() => {
      issues.set(issue.number, issue)
      return Effect.as(noteChange({ issue: issue.number }), issue.number)
    })

  const open = (title: string, text: string, author: string, isPullRequest: boolean) =>
    Effect.suspend(() =>
      saveIssue({
        number: issues.size + 1,
        isPullRequest,
        isOpen: true,
        author: account(author),
        title,
        body: plain(text),
      }),
    )

  const close = (number: number) =>
    Effect.flatMap(find(issues, number), (issue) =>
      Effect.asVoid(saveIssue({ ...issue, isOpen: false })),
    )

  const comment = Effect.fnUntraced(function* (issue: number, text: string, author: string) {
    yield* find(issues, issue)
    const now = yield* Clock.currentTimeMillis
    const id = changes.length + 1
    const written = { author: account(author), body: plain(text), createdAt: now, updatedAt: now }
    comments.set(id, { id, issue, ...written })
    yield* noteChange({ comment: id })
    return id
  })

  const commentsOn = (thread: number) =>
    Effect.map(find(issues, thread), () =>
      [...comments.values()].filter(({ issue }) => issue === thread),
    )

  const changesSince = (cursor: string | null) => {
    const seen = Number(cursor)
    const unseen = changes.slice(seen)
    return {
      issues: [...issues.values()].filter(({ number }) => unseen.some((it) => it.issue === number)),
      comments: [...comments.values()].filter(({ id }) => unseen.some((it) => it.comment === id)),
      unread: [],
      since: cursor === null ? null : (changes[seen - 1]?.at ?? 0),
      cursor: String(changes.length),
    }
  }

  const view = ({ branch, ...pull }: Pull): PullRequest => ({ ...pull, head: headOf(branch) })

  const connect = (fullName: string): Connection => ({
    host: "github.invalid",
    login: BOT,
    token: Redacted.make("token-of-the-memory-github"),
    repository: Effect.succeed({ id: 1, fullName, defaultBranch: "main", isPrivate: true }),
    changes: (cursor) => Effect.sync(() => changesSince(cursor)),
    canWrite: () => Effect.succeed(true),
    issue: (number) => find(issues, number),
    comments: commentsOn,
    comment: (thread, text) => comment(thread, text, BOT),
    deleteComment: (id) => Effect.sync(() => void comments.delete(id)),
    closeIssue: close,
    signedUrl: (_, url) => Effect.succeed(url),
    pullRequest: (number) => Effect.map(find(pulls, number), view),
    findPullRequest: (branch) =>
      Effect.sync(() => {
        const found = [...pulls.values()].find((it) => it.branch === branch && it.state === "open")
        return found && view(found)
      }),
    createPullRequest: ({ branch, base, title, body }) =>
      Effect.map(open(title, body, BOT, true), (number) => {
        const url = `https://github.invalid/${fullName}/pull/${number}`
        const pull: Pull = { number, url, branch, base, body, state: "open", mergeable: true }
        pulls.set(number, pull)
        return view(pull)
      }),
    setPullRequestBody: (number, body) =>
      Effect.map(find(pulls, number), (pull) => void pulls.set(number, { ...pull, body })),
    reviews: () => Effect.succeed([]),
    inlineComments: () => Effect.succeed([]),
    checks: () => Effect.succeed({ state: "green", failures: [] }),
    merge: Effect.fnUntraced(function* (number, head) {
      const pull = yield* find(pulls, number)
      if (pull.state !== "open" || headOf(pull.branch) !== head) {
        const message = `#${number} is not open at ${head}.`
        return yield* new GitHubError({ reason: "conflict", message })
      }
      pulls.set(number, { ...pull, state: "merged" })
      yield* close(number)
    }),
  })

  return {
    layer: Layer.succeed(GitHub, { connect: (fullName) => Effect.succeed(connect(fullName)) }),
    openIssue: (text, author = PERSON) => open(text.split("\n", 1).join(""), text, author, false),
    comment: (thread, text, author = PERSON) => Effect.orDie(comment(thread, text, author)),
    comments: (thread) =>
      Effect.map(Effect.orDie(commentsOn(thread)), (all) => all.map(({ body }) => body.raw)),
    pullRequests: Effect.sync(() => [...pulls.values()].map(view)),
  }
}
