import type * as Records from "./records.ts"
import { canWrite, isPull } from "./records.ts"
import type { HostedRepository } from "./repository.ts"

export const time = (millis: number) => new Date(millis).toISOString().replace(/\.\d+/, "")

export const identity = (id: number) => ({ id, node_id: `N_${id}` })

/** The many `…_url` fields that the description requires and no client here follows. */
export const links = (root: string, names: string) =>
  Object.fromEntries(names.split(/\s+/).map((name) => [`${name}_url`, `${root}/${name}`]))

export const apiRoot = (repo: HostedRepository) => `${repo.site.url}/repos/${repo.fullName}`
export const webRoot = (repo: HostedRepository) => `${repo.site.origin}/${repo.fullName}`

export function user(
  site: Records.Site,
  { id, login, type }: Omit<Records.User, "token" | "permission">,
) {
  const name = encodeURIComponent(login)
  const url = `${site.url}/users/${name}`
  return {
    ...identity(id),
    login,
    type,
    url,
    html_url: `${site.origin}/${name}`,
    gravatar_id: "",
    site_admin: false,
    ...links(
      url,
      `avatar events followers following gists organizations received_events repos
      starred subscriptions`,
    ),
  }
}

export const profile = (site: Records.Site, account: Records.User) => ({
  ...user(site, account),
  user_view_type: "public",
  ...fill("name bio blog company email hireable location", null),
  ...fill("followers following public_gists public_repos", 0),
  ...fill("created_at updated_at", time(0)),
})

export const fill = <T>(names: string, value: T) =>
  Object.fromEntries(names.split(/\s+/).map((name) => [name, value]))

export function repository(repo: HostedRepository) {
  const [owner = "", name] = repo.fullName.split("/")
  return {
    ...identity(repo.id),
    name,
    full_name: repo.fullName,
    owner: user(repo.site, { id: 1, login: owner, type: "User" }),
    private: repo.isPrivate,
    default_branch: repo.defaultBranch,
    url: apiRoot(repo),
    html_url: webRoot(repo),
    has_issues: true,
    ...fill("clone_url git_url ssh_url svn_url", repo.cloneUrl),
    ...fill("description homepage language license mirror_url", null),
    ...fill("created_at updated_at pushed_at", time(0)),
    ...fill(
      "fork archived disabled has_discussions has_downloads has_pages has_projects has_wiki",
      false,
    ),
    ...fill(
      `forks forks_count network_count open_issues open_issues_count size stargazers_count
      subscribers_count watchers watchers_count`,
      0,
    ),
    ...links(
      apiRoot(repo),
      `archive assignees blobs branches collaborators comments commits compare
      contents contributors deployments downloads events forks git_commits git_refs git_tags hooks
      issue_comment issue_events issues keys labels languages merges milestones notifications pulls
      releases stargazers statuses subscribers subscription tags teams trees`,
    ),
  }
}

export function permission(repo: HostedRepository, account: Records.User) {
  const role = repo.permissionOf(account.login)
  return {
    permission: role,
    role_name: role,
    user: { ...user(repo.site, account), role_name: role },
  }
}

/** Makes `body_html`. Undefined unless the request asked for it. */
export type Render = ((body: string) => string) | undefined

export const post = (repo: HostedRepository, record: Records.Post, render: Render) => ({
  ...identity(record.id),
  user: record.author === null ? null : user(repo.site, repo.site.user(record.author)),
  author_association:
    record.author !== null && canWrite(repo.permissionOf(record.author)) ? "COLLABORATOR" : "NONE",
  body: record.body,
  body_html: render?.(record.body),
  created_at: time(record.createdAt),
  updated_at: time(record.updatedAt),
})

export const label = (repo: HostedRepository, name: string) => ({
  ...identity(1),
  url: `${apiRoot(repo)}/labels/${encodeURIComponent(name)}`,
  name,
  ...fill("archived_at archived_by", null),
  description: "",
  color: "ededed",
  default: false,
})

/** As on GitHub, an assignment's `actor` is the assignee. */
export function issueEvent(
  repo: HostedRepository,
  { id, kind, name, actor, at }: Records.IssueEvent,
) {
  const account = (login: string) => user(repo.site, repo.site.user(login))
  return {
    ...identity(id),
    ...fill("commit_id commit_url performed_via_github_app", null),
    url: `${apiRoot(repo)}/issues/events/${id}`,
    event: kind,
    created_at: time(at),
    ...(kind === "labeled"
      ? { actor: account(actor), label: { name, color: "ededed" } }
      : { actor: account(name), assignee: account(name), assigner: account(actor) }),
  }
}

export const reaction = (repo: HostedRepository, { id, login, content, at }: Records.Reaction) => ({
  ...identity(id),
  user: user(repo.site, repo.site.user(login)),
  content,
  created_at: time(at),
})

export function branch(repo: HostedRepository, name: string) {
  const sha = repo.head(name)
  const url = `${apiRoot(repo)}/commits/${sha}`
  const commit = { url, author: null, committer: null, message: "", comment_count: 0 }
  return {
    name,
    protected: repo.protectedBranches.has(name),
    protection: {},
    protection_url: `${apiRoot(repo)}/branches/protection`,
    _links: { self: url, html: webRoot(repo) },
    commit: {
      ...links(url, "html comments"),
      ...fill("author committer", null),
      url,
      sha,
      node_id: sha,
      parents: [],
      commit: { ...commit, tree: { sha, url } },
    },
  }
}

export const issueFields = (repo: HostedRepository, record: Records.Issue, render: Render) => ({
  ...post(repo, record, render),
  number: record.number,
  title: record.title,
  body: record.body || null,
  state: record.state,
  html_url: `${webRoot(repo)}/${isPull(record) ? "pull" : "issues"}/${record.number}`,
  closed_at: record.state === "closed" ? time(record.updatedAt) : null,
  locked: false,
  labels: record.labels.map((name) => label(repo, name)),
  assignees: record.assignees.map((login) => user(repo.site, repo.site.user(login))),
  assignee: null,
  milestone: null,
})

export function issue(repo: HostedRepository, record: Records.Issue, render?: Render) {
  const url = `${apiRoot(repo)}/issues/${record.number}`
  const pullUrl = `${apiRoot(repo)}/pulls/${record.number}`
  return {
    ...issueFields(repo, record, render),
    url,
    repository_url: apiRoot(repo),
    comments: repo.comments(record.number).length,
    ...links(url, "comments events labels"),
    pull_request: isPull(record)
      ? {
          url: pullUrl,
          merged_at: record.merged ? time(record.merged.at) : null,
          ...links(pullUrl, "html diff patch"),
        }
      : undefined,
    ...record.overrides,
  }
}

export const comment = (repo: HostedRepository, record: Records.Comment, render?: Render) => ({
  ...post(repo, record, render),
  url: `${apiRoot(repo)}/issues/comments/${record.id}`,
  html_url: `${webRoot(repo)}/issues/${record.issue}#issuecomment-${record.id}`,
  issue_url: `${apiRoot(repo)}/issues/${record.issue}`,
  ...record.overrides,
})
