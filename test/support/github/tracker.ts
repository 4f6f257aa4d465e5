import { join } from "node:path"
import { Bare } from "./bare.ts"
import type * as Records from "./records.ts"
import { found, invalid, isPull, withinLimit } from "./records.ts"
import { Traffic } from "./traffic.ts"

export interface As {
  /** Who acts: `maintainer` unless given. */
  as?: string
}

export interface Settings {
  fullName: string
  defaultBranch: string
  isPrivate: boolean
}

/** A repository's settings, issues and comments. */
export class Tracker extends Traffic {
  readonly site: Records.Site
  readonly id: number
  readonly bare: Bare
  readonly defaultBranch: string
  readonly isPrivate: boolean
  readonly formerNames: string[] = []
  fullName: string
  readonly #permissions = new Map<string, Records.Permission>()
  readonly #issues: Records.Issue[] = []
  readonly #events: Records.IssueEvent[] = []
  readonly #reactions: Records.Reaction[] = []
  readonly #threads = new Map<number, Records.Comment[]>()

  constructor(site: Records.Site, { fullName, defaultBranch, isPrivate }: Settings) {
    super()
    this.site = site
    this.id = site.nextID()
    this.fullName = fullName
    this.defaultBranch = defaultBranch
    this.isPrivate = isPrivate
    this.bare = new Bare(join(site.directory, `${this.id}.git`), defaultBranch)
  }

  rename(fullName: string) {
    this.formerNames.push(this.fullName)
    this.fullName = fullName
  }

  setPermission(login: string, permission: Records.Permission) {
    this.#permissions.set(login.toLowerCase(), permission)
  }

  permissionOf(login: string): Records.Permission {
    const given = this.#permissions.get(login.toLowerCase()) ?? this.site.user(login).permission
    return given === "none" && !this.isPrivate ? "read" : given
  }

  /** Issues and pull requests that are still here, oldest first. */
  issues(): Records.Issue[] {
    return this.#issues.filter((issue) => issue.left === undefined)
  }

  issue(number: number): Records.Issue {
    return found(this.#issues[number - 1])
  }

  /** One thread, or with no number every thread; oldest first. */
  comments(number?: number): Records.Comment[] {
    if (number !== undefined) return [...(this.#threads.get(number) ?? [])]
    return [...this.#threads.values()].flat().toSorted((a, b) => a.id - b.id)
  }

  /** Gives the issue's number. */
  openIssue(body: string, { as, title = "Something to do" }: As & { title?: string } = {}): number {
    return this.addIssue(as, title, body, {}).number
  }

  editIssue(number: number, { title, body }: { title?: string; body?: string }) {
    const issue = this.issue(number)
    issue.body = withinLimit(body ?? issue.body)
    issue.title = title ?? issue.title
    this.touch(number)
  }

  label(number: number, name: string, { as }: As = {}) {
    this.#add(number, "labeled", name, as)
  }

  unlabel(number: number, name: string) {
    const issue = this.touch(number)
    issue.labels = issue.labels.filter((label) => label !== name)
  }

  assign(number: number, login: string, { as }: As = {}) {
    this.#add(number, "assigned", login, as)
  }

  events(number: number): Records.IssueEvent[] {
    return this.#events.filter(({ issue }) => issue === number)
  }

  #add(issue: number, kind: Records.IssueEvent["kind"], name: string, actor = "maintainer") {
    const names = this.touch(issue)[kind === "labeled" ? "labels" : "assignees"]
    if (names.includes(name)) return
    names.push(name)
    this.#events.push({ id: this.site.nextID(), issue, kind, name, actor, at: this.site.now() })
  }

  /** Those on an issue or a comment. */
  reactions({ id }: Records.Post): Records.Reaction[] {
    return this.#reactions.filter(({ on }) => on === id)
  }

  react({ id: on }: Records.Post, content: string, { as: login = "maintainer" }: As = {}) {
    const reaction = { id: this.site.nextID(), on, login, content, at: this.site.now() }
    this.#reactions.push(reaction)
    return reaction
  }

  closeIssue(number: number) {
    this.touch(number).state = "closed"
  }

  reopenIssue(number: number) {
    const issue = this.issue(number)
    if (isPull(issue) && issue.merged) throw invalid("A merged pull request cannot be reopened.")
    this.touch(number).state = "open"
  }

  deleteIssue(number: number) {
    this.issue(number).left = "deleted"
    this.#threads.delete(number)
  }

  /** Gives the issue's number in its new repository. */
  transferIssue(number: number, to: Tracker): number {
    const issue = this.issue(number)
    const moved = to.addIssue(issue.author ?? undefined, issue.title, issue.body, {}).number
    const thread = this.comments(number).map((comment) => ({ ...comment, issue: moved }))
    to.#threads.set(moved, thread)
    this.#threads.delete(number)
    issue.left = { repositoryID: to.id, number: moved }
    return moved
  }

  comment(number: number, body: string, { as }: As = {}): Records.Comment {
    if (body.trim() === "") throw invalid("Body cannot be blank")
    const comment = { ...this.newPost(as, body), issue: number }
    this.touch(number)
    this.#threads.set(number, [...this.comments(number), comment])
    return comment
  }

  /** Changes a comment's text. */
  edit({ id, issue }: Records.Comment, body: string) {
    const comment = found(this.comments(issue).find((other) => other.id === id))
    comment.body = withinLimit(body)
    comment.updatedAt = this.site.now()
  }

  deleteComment({ id, issue }: Records.Comment) {
    const others = this.comments(issue).filter((other) => other.id !== id)
    this.#threads.set(issue, others)
  }

  protected touch(number: number): Records.Issue {
    return Object.assign(this.issue(number), { updatedAt: this.site.now() })
  }

  protected newPost(as: string | undefined, body: string): Records.Post {
    const now = this.site.now()
    const author = this.site.user(as ?? "maintainer").login
    return {
      id: this.site.nextID(),
      author,
      body: withinLimit(body),
      createdAt: now,
      updatedAt: now,
    }
  }

  protected addIssue<More>(as: string | undefined, title: string, body: string, more: More) {
    const number = this.#issues.length + 1
    const post = { ...this.newPost(as, body), number, title }
    const plain: Records.Issue = { ...post, state: "open", labels: [], assignees: [] }
    const issue = { ...plain, ...more }
    this.#issues.push(issue)
    return issue
  }
}
