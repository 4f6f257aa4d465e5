import { mergeStateOf } from "./protection.ts"
import type * as Records from "./records.ts"
import type { HostedRepository } from "./repository.ts"
import * as Shapes from "./shapes.ts"
import { apiRoot, fill, identity, links, type Render, time, webRoot } from "./shapes.ts"

const pullUrl = (repo: HostedRepository, number: number) => `${apiRoot(repo)}/pulls/${number}`

/** As a list shows it, which is without `mergeable`. */
export function listedPull(repo: HostedRepository, record: Records.Pull) {
  const url = pullUrl(repo, record.number)
  const home = Shapes.repository(repo)
  const side = (ref: string, sha: string) => ({
    ref,
    sha,
    label: `${home.owner.login}:${ref}`,
    user: home.owner,
    repo: home,
  })
  return {
    ...Shapes.issueFields(repo, record, undefined),
    url,
    draft: record.isDraft ?? false,
    head: {
      ...side(record.branch, record.head),
      ...(record.isFork && { repo: { ...home, ...identity(home.id + 1), fork: true } }),
    },
    base: side(record.base, repo.bare.branches().get(record.base) ?? record.head),
    merged_at: record.merged ? time(record.merged.at) : null,
    merge_commit_sha: record.merged?.commit ?? null,
    auto_merge: null,
    ...links(url, "comments commits diff issue patch review_comment review_comments statuses"),
    _links: fill("self html issue comments commits statuses review_comment review_comments", {
      href: url,
    }),
  }
}

export function pull(repo: HostedRepository, record: Records.Pull) {
  const mergeable = repo.isMergeable(record)
  return {
    ...listedPull(repo, record),
    mergeable,
    mergeable_state:
      mergeable === null ? "unknown" : mergeable ? mergeStateOf(repo, record) : "dirty",
    merged: record.merged !== undefined,
    merged_by: record.merged ? Shapes.user(repo.site, repo.site.user(record.merged.by)) : null,
    maintainer_can_modify: false,
    comments: repo.comments(record.number).length,
    review_comments: repo.inlineComments(record.number).length,
    ...fill("commits additions deletions changed_files", 0),
    ...record.overrides,
  }
}

const reviewPart = (
  repo: HostedRepository,
  record: Records.Review | Records.InlineComment,
  render: Render,
) => ({
  ...Shapes.post(repo, record, render),
  commit_id: record.commit,
  html_url: `${webRoot(repo)}/pull/${record.pull}#${record.id}`,
  pull_request_url: pullUrl(repo, record.pull),
  _links: fill("self html pull_request", { href: pullUrl(repo, record.pull) }),
})

export const review = (repo: HostedRepository, record: Records.Review, render: Render) => ({
  ...reviewPart(repo, record, render),
  ...fill("created_at updated_at", undefined),
  state: record.state,
  submitted_at: record.state === "PENDING" ? undefined : time(record.createdAt),
  ...record.overrides,
})

export const inlineComment = (
  repo: HostedRepository,
  record: Records.InlineComment,
  render: Render,
) => ({
  ...reviewPart(repo, record, render),
  url: `${apiRoot(repo)}/pulls/comments/${record.id}`,
  pull_request_review_id: record.reviewID,
  original_commit_id: record.commit,
  path: record.path,
  line: record.line,
  original_line: record.line,
  start_line: record.startLine ?? null,
  original_start_line: record.startLine ?? null,
  in_reply_to_id: record.inReplyTo,
  diff_hunk: record.hunk,
  ...record.overrides,
})

const actionsApp = (repo: HostedRepository, { at }: Records.CheckRun) => ({
  ...identity(1),
  ...links(`${repo.site.origin}/apps/github-actions`, "html external"),
  slug: "github-actions",
  name: "GitHub Actions",
  description: null,
  owner: Shapes.user(repo.site, repo.site.user("maintainer")),
  created_at: time(at),
  updated_at: time(at),
  permissions: {},
  events: [],
})

export function checkRun(repo: HostedRepository, run: Records.CheckRun) {
  const url = `${apiRoot(repo)}/check-runs/${run.id}`
  const isDone = run.result !== "pending"
  return {
    ...identity(run.id),
    external_id: null,
    check_suite: run.of ? { id: run.of.id } : null,
    app: run.log === undefined ? null : actionsApp(repo, run),
    ...links(url, "html details"),
    url,
    name: run.name,
    head_sha: run.commit,
    status: isDone ? "completed" : "in_progress",
    conclusion: isDone ? run.result : null,
    started_at: time(run.at),
    completed_at: isDone ? time(run.at) : null,
    pull_requests: [],
    output: {
      title: run.title ?? null,
      summary: run.summary ?? null,
      text: run.text ?? null,
      annotations_count: run.annotations?.length ?? 0,
      annotations_url: `${url}/annotations`,
    },
  }
}

export function workflowRun(repo: HostedRepository, run: Records.WorkflowRun) {
  const url = `${apiRoot(repo)}/actions/runs/${run.id}`
  const isDone = run.result !== "pending"
  return {
    ...identity(run.id),
    ...links(url, "html jobs logs check_suite cancel rerun artifacts workflow"),
    ...fill("repository head_repository", Shapes.repository(repo)),
    ...fill("created_at updated_at", time(run.at)),
    ...fill("head_branch head_commit pull_requests", null),
    ...fill("name display_title", run.name),
    url,
    path: `.github/workflows/${run.name}.yml`,
    workflow_id: repo.workflowRuns.findIndex(({ name }) => name === run.name) + 1,
    check_suite_id: run.id,
    run_number: 1,
    event: "pull_request",
    head_sha: run.commit,
    status: isDone ? "completed" : "in_progress",
    conclusion: isDone ? run.result : null,
  }
}

export function job(repo: HostedRepository, run: Records.CheckRun) {
  const { url, name, head_sha, status, conclusion, started_at, completed_at } = checkRun(repo, run)
  return {
    ...identity(run.id),
    ...links(url, "run html check_run"),
    ...fill("head_branch runner_id runner_name runner_group_id runner_group_name", null),
    url,
    name,
    head_sha,
    status,
    conclusion,
    started_at,
    completed_at,
    created_at: started_at,
    run_id: run.of?.id,
    workflow_name: run.of?.name,
    labels: [],
  }
}

export const annotation = (repo: HostedRepository, note: Records.Annotation) => ({
  ...fill("start_column end_column title raw_details", null),
  path: note.path,
  start_line: note.line,
  end_line: note.line,
  annotation_level: note.level ?? "failure",
  message: note.message,
  blob_href: `${webRoot(repo)}/blob/HEAD/${note.path}`,
})

export function combinedStatus(repo: HostedRepository, sha: string, page: Records.Status[]) {
  const states = repo.statuses(sha).map((status) => status.state)
  const isPending = states.length === 0 || states.includes("pending")
  const hasFailed = states.includes("failure") || states.includes("error")
  const commitUrl = `${apiRoot(repo)}/commits/${sha}`
  return {
    state: hasFailed ? "failure" : isPending ? "pending" : "success",
    sha,
    total_count: states.length,
    repository: Shapes.repository(repo),
    commit_url: commitUrl,
    url: `${commitUrl}/status`,
    statuses: page.map(({ id, context, state, description, at }) => ({
      ...identity(id),
      ...fill("target_url avatar_url", null),
      ...fill("created_at updated_at", time(at)),
      url: `${apiRoot(repo)}/statuses/${sha}`,
      context,
      state,
      description,
    })),
  }
}
