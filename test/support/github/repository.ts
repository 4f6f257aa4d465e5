import type { Changes } from "./bare.ts"
import type { Protection } from "./protection.ts"
import type * as Records from "./records.ts"
import { found, invalid, isPull, Refusal } from "./records.ts"
import { type As, Tracker } from "./tracker.ts"

export interface PullDraft extends As {
  base?: string
  title?: string
  body?: string
  isDraft?: boolean
  isFork?: boolean
}

export interface ReviewDraft extends As {
  body?: string
  /** The pull request's head unless given. */
  commit?: string
  comments?: { path: string; line: number; body: string; startLine?: number; inReplyTo?: number }[]
}

/** A pull request's number, for its head at this moment, or a commit. */
type Target = number | string

const CLOSES = /\b(?:close[sd]?|fix(?:e[sd])?|resolve[sd]?):? #(\d+)/gi
const MAX_TITLE = 256

/** A repository on the stand-in. Its methods are what people do on GitHub's pages or with git. */
export class HostedRepository extends Tracker {
  readonly protectedBranches = new Set<string>()
  /** By branch. They hold for the API; a test's own calls are an admin's. */
  readonly protections = new Map<string, Protection>()
  readonly workflowRuns: Records.WorkflowRun[] = []
  readonly #reviews: Records.Review[] = []
  readonly #inlineComments: Records.InlineComment[] = []
  readonly #checkRuns: Records.CheckRun[] = []
  readonly #statuses: Records.Status[] = []

  /** For git, with no token. */
  get path(): string {
    return this.bare.path
  }

  /** For git over HTTP, which needs a token. Use it from another process or an async call. */
  get cloneUrl(): string {
    return `${this.site.origin}/${this.fullName}.git`
  }

  branches(): string[] {
    return [...this.bare.branches().keys()]
  }

  head(branch = this.defaultBranch): string {
    return found(this.bare.branches().get(branch))
  }

  /** A file's text on a branch or in a commit. */
  read(revision: string, path: string): string {
    return this.bare.git("show", `${revision}:${path}`)
  }

  /** Pushes one commit and gives it. A new branch starts at `from`, else at the default branch. */
  pushAs(
    login: string,
    branch: string,
    files: Changes,
    { message = "Change files", from = this.defaultBranch } = {},
  ): string {
    const branches = this.bare.branches()
    const start = branches.get(branch) ?? (branches.size > 0 ? this.head(from) : undefined)
    return this.bare.commit(login, branch, start, files, message)
  }

  deleteBranch(branch: string) {
    this.followBranches()
    this.bare.git("update-ref", "-d", `refs/heads/${branch}`)
    this.followBranches()
  }

  /** Brings open pull requests up to date with whatever git has pushed. */
  followBranches() {
    const all = this.issues().filter(isPull)
    const open = all.filter((pull) => pull.state === "open")
    if (open.length === 0) return
    const branches = this.bare.branches()
    for (const pull of open) {
      const head = branches.get(pull.branch)
      if (head === undefined || !branches.has(pull.base)) this.closeIssue(pull.number)
      else if (head !== pull.head) Object.assign(this.touch(pull.number), { head })
    }
  }

  /** Open or not, oldest first. */
  pulls(): Records.Pull[] {
    this.followBranches()
    return this.issues().filter(isPull)
  }

  pull(number: number): Records.Pull {
    return found(this.pulls().find((pull) => pull.number === number))
  }

  openPull(branch: string, draft: PullDraft = {}): Records.Pull {
    const { as, base = this.defaultBranch, title = "A change", body = "", ...more } = draft
    const branches = this.bare.branches()
    const [head, target] = [branches.get(branch), branches.get(base)]
    if (head === undefined) throw invalid("head is invalid")
    if (target === undefined) throw invalid("base is invalid")
    if (title.trim() === "" || Array.from(title).length > MAX_TITLE)
      throw invalid(`title is missing or too long (maximum is ${MAX_TITLE} characters)`)
    if (
      this.pulls().some((one) => one.state === "open" && one.branch === branch && one.base === base)
    )
      throw invalid(`A pull request already exists for ${this.fullName.split("/")[0]}:${branch}.`)
    if (this.bare.messagesBetween(target, head).length === 0)
      throw invalid(`No commits between ${base} and ${branch}`)
    return this.addIssue(as, title, body, { branch, base, head, ...more })
  }

  closePull(number: number) {
    this.closeIssue(this.pull(number).number)
  }

  isMergeable(pull: Records.Pull): boolean | null {
    if (pull.state !== "open" || pull.isComputing) return null
    return this.bare.canMerge(this.head(pull.base), pull.head)
  }

  /** Gives the base's new commit. Closing keywords work only on the default branch. */
  mergePull(
    number: number,
    {
      as = "maintainer",
      method = "squash",
      sha,
    }: As & { method?: Records.MergeMethod; sha?: string } = {},
  ): string {
    const pull = this.pull(number)
    if (pull.state !== "open" || !this.bare.canMerge(this.head(pull.base), pull.head))
      throw new Refusal(405, "Pull Request is not mergeable")
    if (pull.isDraft) throw new Refusal(405, "Pull Request is still a draft")
    if (sha !== undefined && sha !== pull.head)
      throw new Refusal(409, "Head branch was modified. Review and try the merge again.")
    const texts = [pull.body, ...this.bare.messagesBetween(this.head(pull.base), pull.head)]
    const commit = this.bare.merge(as, pull.base, pull.head, method, `${pull.title} (#${number})`)
    pull.merged = { at: this.site.now(), by: as, commit, method }
    this.closeIssue(number)
    if (pull.base !== this.defaultBranch) return commit
    const named = [...texts.join("\n").matchAll(CLOSES)].map((match) => Number(match[1]))
    for (const issue of this.issues())
      if (named.includes(issue.number)) this.closeIssue(issue.number)
    return commit
  }

  dropFromQueue(number: number, reason: string) {
    Object.assign(this.pull(number), { isQueued: false, droppedBecause: reason })
  }

  review(number: number, state: Records.ReviewState, draft: ReviewDraft = {}): Records.Review {
    const pull = this.pull(number)
    const { as, body = "", commit = pull.head, comments = [] } = draft
    const review = { ...this.newPost(as, body), pull: number, state, commit }
    if (review.author === pull.author && (state === "APPROVED" || state === "CHANGES_REQUESTED"))
      throw invalid("Can not approve or request changes on your own pull request")
    this.#reviews.push(review)
    if (state !== "PENDING") this.touch(number)
    for (const { path, line, body: text, ...more } of comments) {
      const hunk = this.bare.hunk(this.head(pull.base), commit, path, line)
      const place = { pull: number, reviewID: review.id, commit, path, line, hunk, ...more }
      this.#inlineComments.push({ ...this.newPost(as, text), ...place })
    }
    return review
  }

  /** As on GitHub, a lone inline comment comes in a review of its own that has no text. */
  commentInline(number: number, path: string, line: number, body: string, { as }: As = {}) {
    return this.review(number, "COMMENTED", { as, comments: [{ path, line, body }] })
  }

  /** Gives the reply, which also comes in a review of its own. */
  replyInline(
    { id, pull, path, line, startLine }: Records.InlineComment,
    body: string,
    { as }: As = {},
  ) {
    this.review(pull, "COMMENTED", {
      as,
      comments: [{ path, line, startLine, body, inReplyTo: id }],
    })
    return found(this.#inlineComments.at(-1))
  }

  dismissReview(review: Records.Review) {
    review.state = "DISMISSED"
  }

  reviews(number: number): Records.Review[] {
    return this.#reviews.filter((review) => review.pull === number)
  }

  /** Those of one pull request, or with no number of all. */
  inlineComments(number?: number): Records.InlineComment[] {
    return this.#inlineComments.filter(({ pull }) => pull === (number ?? pull))
  }

  /** Adds a check run, which takes the place of an earlier one with that name. */
  setCheck(
    on: Target,
    name: string,
    result: Records.CheckRun["result"],
    output: Records.CheckOutput = {},
  ) {
    this.#checkRuns.push({ ...this.#stamp(on), name, result, ...output })
  }

  /** Adds a run of a workflow, with its jobs. */
  runWorkflow(
    on: Target,
    name: string,
    result: Records.CheckRun["result"],
    jobs: Record<string, Records.CheckRun["result"]> = {},
  ) {
    const run = { ...this.#stamp(on), name, result }
    this.workflowRuns.push(run)
    for (const [job, outcome] of Object.entries(jobs))
      this.setCheck(on, job, outcome, { of: run, log: `The log of ${job}: ${outcome}` })
  }

  setStatus(on: Target, context: string, state: Records.Status["state"], description = "") {
    this.#statuses.push({ ...this.#stamp(on), context, state, description })
  }

  checkRun(id: number): Records.CheckRun {
    return found(this.#checkRuns.find((run) => run.id === id))
  }

  checkRuns(commit: string): Records.CheckRun[] {
    const runs = this.#checkRuns.filter((run) => run.commit === commit)
    return [...new Map(runs.map((run) => [`${run.of?.id} ${run.name}`, run])).values()]
  }

  statuses(commit: string): Records.Status[] {
    const statuses = this.#statuses.filter((status) => status.commit === commit)
    return [...new Map(statuses.map((status) => [status.context, status])).values()]
  }

  #stamp(on: Target) {
    const commit = typeof on === "number" ? this.pull(on).head : on
    return { id: this.site.nextID(), commit, at: this.site.now() }
  }
}
