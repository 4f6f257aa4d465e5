import { meetsRules, rulesetOf } from "./protection.ts"
import * as PullShapes from "./pullShapes.ts"
import {
  type Bearer,
  canWrite,
  found,
  invalid,
  type MergeMethod,
  type Post,
  Refusal,
} from "./records.ts"
import type { HostedRepository } from "./repository.ts"
import * as Shapes from "./shapes.ts"
import { mayUse, notAccessible } from "./tokens.ts"
import type { LoggedRequest, Reply } from "./traffic.ts"

export interface Call extends Pick<LoggedRequest, "query" | "body"> {
  repo: HostedRepository
  login: string
  bearer: Bearer
  /** The path after the repository's name. */
  rest: string
  /** The first variable in that path, and the same as a number. */
  name: string
  number: number
  render: Shapes.Render
}

const ok = (json: unknown, status = 200): Reply => ({ status, json })

/** Links name the repository by its id, as GitHub's do. */
function paged<T>({ repo, rest, query }: Call, all: T[], show: (page: T[]) => unknown): Reply {
  const size = Math.min(Number(query["per_page"] ?? 30), 100)
  const page = Number(query["page"] ?? 1)
  const last = Math.ceil(all.length / size)
  const link = Object.entries({
    ...(page > 1 && { prev: page - 1, first: 1 }),
    ...(page < last && { next: page + 1, last }),
  }).map(([relation, to]) => {
    const search = new URLSearchParams({ ...query, page: String(to) }).toString()
    return `<${repo.site.url}/repositories/${repo.id}${rest}?${search}>; rel="${relation}"`
  })
  const json = show(all.slice((page - 1) * size, page * size))
  return { status: 200, json, headers: link.length > 0 ? { link: link.join(", ") } : {} }
}

const list = <T>(
  call: Call,
  all: T[],
  shape: (repo: HostedRepository, item: T, render: Shapes.Render) => unknown,
) => paged(call, all, (page) => page.map((item) => shape(call.repo, item, call.render)))

function sorted<T extends Post>(posts: T[], query: Call["query"], direction: string): T[] {
  const key = query["sort"] === "updated" ? "updatedAt" : "createdAt"
  const since = Date.parse(query["since"] ?? "") || 0
  const rising = posts.filter((post) => post.updatedAt >= since).toSorted((a, b) => a[key] - b[key])
  return direction === "desc" ? rising.toReversed() : rising
}

const inState =
  ({ query: { state = "open" } }: Call) =>
  (issue: { state: string }) =>
    state === "all" || state === issue.state

function text({ body }: Call, field: string): string | undefined {
  const value = body[field]
  if (value === undefined || typeof value === "string") return value
  throw invalid(`${field} is not a string`)
}

function requireWrite({ repo, login }: Call) {
  if (!canWrite(repo.permissionOf(login))) throw new Refusal(403, "Must have push access.")
}

function update(call: Call) {
  const { repo, number, login } = call
  if (repo.issue(number).author !== login) requireWrite(call)
  repo.editIssue(number, { title: text(call, "title"), body: text(call, "body") })
  if (text(call, "state") === "closed") repo.closeIssue(number)
  if (text(call, "state") === "open") repo.reopenIssue(number)
}

const names = ({ body }: Call, field: string): string[] => (body[field] as string[]) ?? []

const withID = <T extends Post>(posts: T[], id: number) => found(posts.find((it) => it.id === id))

/** A second one of the same kind is the first, and answered with 200. */
function react(call: Call, on: Post): Reply {
  const { repo, login } = call
  const content = text(call, "content") ?? ""
  const earlier = repo.reactions(on).find((it) => it.login === login && it.content === content)
  const reaction = earlier ?? repo.react(on, content, { as: login })
  return ok(Shapes.reaction(repo, reaction), earlier ? 200 : 201)
}

/** Named as in GitHub's OpenAPI description, after `/repos/{owner}/{repo}`. The first match wins. */
const HANDLERS: Record<string, (call: Call) => Reply> = {
  "GET ": ({ repo }) => ok(Shapes.repository(repo)),
  "GET /collaborators/{username}/permission": (call) => {
    requireWrite(call)
    return ok(Shapes.permission(call.repo, call.repo.site.user(call.name)))
  },
  "GET /rules/branches/{branch}": ({ repo, name }) => ok(rulesetOf(repo, name)),

  // These three are only ever tried, to see whether the token may.
  "POST /git/refs": (call) => {
    requireWrite(call)
    throw invalid("ref and sha weren't supplied")
  },
  "POST /git/trees": (call) => {
    requireWrite(call)
    const hasWorkflow = JSON.stringify(call.body).includes(".github/workflows/")
    if (hasWorkflow && !mayUse(call.bearer, "workflows", true)) throw notAccessible(call.bearer)
    const sha = "0".repeat(40)
    const url = `${Shapes.apiRoot(call.repo)}/git/trees/${sha}`
    return ok({ sha, url, truncated: false, tree: [] }, 201)
  },
  "POST /issues": () => {
    throw invalid("title wasn't supplied")
  },

  "GET /branches/{branch}": ({ repo, name }) => ok(Shapes.branch(repo, name)),

  "GET /issues": (call) => {
    const issues = call.repo.issues().filter(inState(call))
    return list(call, sorted(issues, call.query, call.query["direction"] ?? "desc"), Shapes.issue)
  },
  "GET /issues/comments": (call) => {
    const direction = (call.query["sort"] && call.query["direction"]) ?? "asc"
    return list(call, sorted(call.repo.comments(), call.query, direction), Shapes.comment)
  },
  "DELETE /issues/comments/{comment_id}": ({ repo, number, login }) => {
    const comment = repo.comments().find(({ id }) => id === number)
    if (comment?.author !== login) throw new Refusal(404, "Not Found")
    repo.deleteComment(comment)
    return { status: 204 }
  },
  "PATCH /issues/comments/{comment_id}": (call) => {
    const comment = withID(call.repo.comments(), call.number)
    if (comment.author !== call.login) requireWrite(call)
    call.repo.edit(comment, text(call, "body") ?? "")
    return ok(Shapes.comment(call.repo, comment))
  },
  "POST /issues/comments/{comment_id}/reactions": (call) =>
    react(call, withID(call.repo.comments(), call.number)),
  "POST /issues/{issue_number}/reactions": (call) => react(call, call.repo.issue(call.number)),
  "GET /issues/{issue_number}/events": (call) =>
    list(call, call.repo.events(call.number), Shapes.issueEvent),
  "POST /issues/{issue_number}/labels": (call) => {
    const { repo, number, login } = call
    requireWrite(call)
    for (const name of names(call, "labels")) repo.label(number, name, { as: login })
    return ok(repo.issue(number).labels.map((name) => Shapes.label(repo, name)))
  },
  "GET /issues/{issue_number}": ({ repo, number, render }) =>
    ok(Shapes.issue(repo, repo.issue(number), render)),
  "PATCH /issues/{issue_number}": (call) => {
    update(call)
    return ok(Shapes.issue(call.repo, call.repo.issue(call.number)))
  },
  "GET /issues/{issue_number}/comments": (call) =>
    list(call, call.repo.comments(call.number), Shapes.comment),
  "POST /issues/{issue_number}/comments": (call) => {
    const { repo, number, login } = call
    return ok(
      Shapes.comment(repo, repo.comment(number, text(call, "body") ?? "", { as: login })),
      201,
    )
  },

  "GET /pulls": (call) => {
    const [owner, branch] = call.query["head"]?.split(":") ?? []
    const isOurs = owner?.toLowerCase() === call.repo.fullName.split("/")[0]?.toLowerCase()
    // GitHub ignores a `head` that has no owner in it.
    const pulls = call.repo.pulls().filter((pull) => !branch || (isOurs && pull.branch === branch))
    return list(call, pulls.filter(inState(call)).toReversed(), PullShapes.listedPull)
  },
  "POST /pulls": (call) => {
    requireWrite(call)
    const [head = "", base = "", title = "", body] = ["head", "base", "title", "body"].map(
      (field) => text(call, field),
    )
    const draft = { as: call.login, base, title, body, isDraft: call.body["draft"] === true }
    const pull = call.repo.openPull(head.replace(/^.*:/, ""), draft)
    return ok(
      { ...PullShapes.pull(call.repo, pull), mergeable: null, mergeable_state: "unknown" },
      201,
    )
  },
  "GET /pulls/comments": (call) => {
    const { repo, query } = call
    const submitted = repo
      .inlineComments()
      .filter(({ pull, reviewID }) => withID(repo.reviews(pull), reviewID).state !== "PENDING")
    const direction = (query["sort"] && query["direction"]) ?? "asc"
    return list(call, sorted(submitted, query, direction), PullShapes.inlineComment)
  },
  "POST /pulls/comments/{comment_id}/reactions": (call) =>
    react(call, withID(call.repo.inlineComments(), call.number)),
  "POST /pulls/{pull_number}/comments/{comment_id}/replies": (call) => {
    const { repo, number, rest, login } = call
    const first = withID(repo.inlineComments(number), Number(rest.split("/").at(-2)))
    if (first.inReplyTo !== undefined) throw invalid("Replies to replies are not supported.")
    const reply = repo.replyInline(first, text(call, "body") ?? "", { as: login })
    return ok(PullShapes.inlineComment(repo, reply, undefined), 201)
  },
  "POST /pulls/{pull_number}/requested_reviewers": (call) => {
    const { repo, number } = call
    const pull = repo.pull(number)
    const logins = names(call, "reviewers")
    if (logins.some((login) => login === pull.author || !canWrite(repo.permissionOf(login))))
      throw invalid("Reviews may only be requested from collaborators other than the author.")
    pull.reviewers = [...logins, ...names(call, "team_reviewers")]
    return ok(PullShapes.listedPull(repo, pull), 201)
  },
  "GET /pulls/{pull_number}": ({ repo, number }) => ok(PullShapes.pull(repo, repo.pull(number))),
  "PATCH /pulls/{pull_number}": (call) => {
    const pull = call.repo.pull(call.number)
    update(call)
    return ok(PullShapes.pull(call.repo, pull))
  },
  "PUT /pulls/{pull_number}/merge": (call) => {
    requireWrite(call)
    const method = (text(call, "merge_method") ?? "merge") as MergeMethod
    if (!["merge", "squash", "rebase"].includes(method)) throw invalid("merge_method is invalid")
    const pull = call.repo.pull(call.number)
    const isForbidden =
      call.repo.protections.get(pull.base)?.mergeQueue || !meetsRules(call.repo, pull)
    if (isForbidden && call.repo.permissionOf(call.login) !== "admin")
      throw new Refusal(405, "Repository rule violations found")
    const sha = call.repo.mergePull(call.number, { as: call.login, method, sha: text(call, "sha") })
    return ok({ sha, merged: true, message: "Pull Request successfully merged" })
  },
  "GET /pulls/{pull_number}/reviews": (call) => {
    const reviews = call.repo.reviews(call.repo.pull(call.number).number)
    const seen = reviews.filter(({ state, author }) => state !== "PENDING" || author === call.login)
    return list(call, seen, PullShapes.review)
  },
  "GET /pulls/{pull_number}/comments": (call) => {
    const { repo, number, login } = call
    const drafts = repo
      .reviews(number)
      .filter(({ state, author }) => state === "PENDING" && author !== login)
    const all = repo.inlineComments(repo.pull(number).number)
    const seen = all.filter(({ reviewID }) => !drafts.some(({ id }) => id === reviewID))
    return list(call, seen, PullShapes.inlineComment)
  },

  "GET /commits/{ref}/check-runs": (call) => {
    const runs = call.repo.checkRuns(call.name)
    return paged(call, runs, (page) => ({
      total_count: runs.length,
      check_runs: page.map((run) => PullShapes.checkRun(call.repo, run)),
    }))
  },
  "GET /commits/{ref}/status": (call) =>
    paged(call, call.repo.statuses(call.name), (page) =>
      PullShapes.combinedStatus(call.repo, call.name, page),
    ),
  "GET /check-runs/{check_run_id}/annotations": (call) =>
    list(call, call.repo.checkRun(call.number).annotations ?? [], PullShapes.annotation),
  "GET /actions/runs": (call) => {
    const runs = call.repo.workflowRuns.filter(({ commit }) => commit === call.query["head_sha"])
    return paged(call, runs.toReversed(), (page) => ({
      total_count: runs.length,
      workflow_runs: page.map((run) => PullShapes.workflowRun(call.repo, run)),
    }))
  },
  "GET /actions/runs/{run_id}/jobs": (call) => {
    const run = found(call.repo.workflowRuns.find(({ id }) => id === call.number))
    const jobs = call.repo.checkRuns(run.commit).filter(({ of }) => of === run)
    return paged(call, jobs, (page) => ({
      total_count: jobs.length,
      jobs: page.map((job) => PullShapes.job(call.repo, job)),
    }))
  },
  "GET /actions/jobs/{job_id}/logs": ({ repo, number }) => {
    const log = Buffer.from(found(repo.checkRun(number).log))
    const { attachments } = repo.site
    return { status: 302, headers: { location: attachments.signedUpload(log, "text/plain") } }
  },
}

export const ROUTES = Object.entries(HANDLERS).map(([key, handle]) => ({
  name: key.replace(" ", " /repos/{owner}/{repo}"),
  pattern: new RegExp(`^${key.replace(/\{\w+\}/g, "([^/]+)")}$`),
  handle,
}))
