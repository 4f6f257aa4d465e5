import { Effect, Layer, Redacted } from "effect"
import type { Changes } from "../../../src/domain/bot/forge.ts"
import { type Connection, GitHub, GitHubError } from "../../../src/services/GitHub.ts"
import { BOT, ISSUE } from "../Forge.ts"
import type { Process } from "../Process.ts"

const REPOSITORY = { id: 1, fullName: "owner/repo", defaultBranch: "main", isPrivate: true }

const lost = () => new GitHubError({ reason: "passing", message: "The connection broke." })

/** The list of changes may repeat old ones, or lag behind the threads. */
const changesSince = ({ world }: Process, cursor: string | null): Changes => {
  const { forge, faults, timeline } = world
  const seen = Number(cursor)
  const from = seen > 0 && faults.strikes("duplicate event", "the forge's changes") ? 0 : seen
  const lags = seen < forge.changes.length && faults.strikes("late event", "the forge's changes")
  const to = lags ? seen : forge.changes.length
  const listed = forge.changes.slice(from, to)
  return {
    issues: listed.includes("issue") ? [forge.issue!] : [],
    comments: listed.filter((change) => change !== "issue"),
    unread: [],
    since: cursor === null ? null : timeline.now,
    cursor: String(to),
  }
}

const connect = (process: Process): Connection => {
  const { forge, judge } = process.world
  const read = <A>(name: string, answer: () => A) =>
    process.read(`reading ${name}`, () => Effect.sync(answer), lost)
  const write = <A>(name: string, act: () => A) => process.write(name, () => Effect.sync(act), lost)
  const pull = (number: number) => forge.pulls.find((it) => it.number === number)!

  return {
    host: "forge.invalid",
    login: BOT,
    token: Redacted.make("simulated-token"),
    repository: Effect.succeed(REPOSITORY),
    changes: (cursor) => read("changes", () => changesSince(process, cursor)),
    canWrite: () => read("access", () => true),
    issue: (number) =>
      read("the issue", () => ({ ...forge.issue!, number, isPullRequest: number !== ISSUE })),
    comments: (number) =>
      read("comments", () => forge.comments.filter((it) => it.issue === number)),
    comment: (number, body) =>
      write("a comment", () => {
        judge.posting(body)
        return forge.comment(BOT, number, body)
      }),
    editComment: (id, body) => write("an edit", () => forge.edit(id, body)),
    react: () => write("a reaction", () => {}),
    deleteComment: () => Effect.die("Only a second copy is deleted, and that has failed the run."),
    closeIssue: () => write("closing the issue", () => forge.closeIssue()),
    signedUrl: (_, url) => Effect.succeed(url),
    pullRequest: (number) => read("the pull request", () => forge.view(pull(number))),
    findPullRequest: (branch) =>
      read("pull requests", () => {
        const found = forge.pulls.find((it) => it.branch === branch && !it.isMerged)
        return found && forge.view(found)
      }),
    createPullRequest: (draft) =>
      write("a pull request", () => {
        judge.openingPull()
        const number = ISSUE + forge.pulls.length + 1
        forge.pulls.push({ ...draft, number, isMerged: false })
        return forge.view(pull(number))
      }),
    setPullRequestBody: (number, body) =>
      write("a pull request's body", () => void (pull(number).body = body)),
    reviews: () => read("reviews", () => []),
    inlineComments: () => read("inline comments", () => []),
    checks: () => read("checks", () => ({ state: "green", failures: [] })),
    merge: (number, head) =>
      process.write(
        "a merge",
        () => {
          const { state, head: actual } = forge.view(pull(number))
          if (state !== "open" || head !== actual) {
            return Effect.fail(new GitHubError({ reason: "conflict", message: "Not mergeable." }))
          }
          judge.merging(head)
          pull(number).isMerged = true
          return Effect.sync(() => forge.closeIssue())
        },
        lost,
      ),
  }
}

export const githubLayer = (process: Process): Layer.Layer<GitHub> =>
  Layer.succeed(GitHub, { connect: () => Effect.sync(() => connect(process)) })
