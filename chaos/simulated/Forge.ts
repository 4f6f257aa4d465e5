import type { Body, Comment, Issue, PullRequest } from "../../src/domain/bot/forge.ts"
import type { World } from "./World.ts"

export const BOT = "steward-bot"
export const MAINTAINER = "maintainer"
export const ISSUE = 1

interface Pull {
  readonly number: number
  readonly branch: string
  readonly base: string
  body: string
  isMerged: boolean
}

const bodyOf = (raw: string): Body => ({ raw, visible: raw, prose: raw, isOnlyProse: true })

/** GitHub's state: one issue, its pull requests, and the order in which things changed. */
export class Forge {
  issue: Issue | undefined
  readonly comments: Array<Comment> = []
  readonly pulls: Array<Pull> = []
  /** A cursor is a place in this list. */
  readonly changes: Array<Comment | "issue"> = []
  private readonly world: World

  constructor(world: World) {
    this.world = world
  }

  openIssue(text: string): void {
    const author = { login: MAINTAINER, isBot: false }
    const body = bodyOf(text)
    this.issue = { number: ISSUE, isPullRequest: false, isOpen: true, author, title: "Wish", body }
    this.changes.push("issue")
  }

  closeIssue(): void {
    this.issue = { ...this.issue!, isOpen: false }
    this.changes.push("issue")
  }

  comment(login: string, issue: number, text: string): number {
    const { now } = this.world.timeline
    const comment: Comment = {
      id: 100 + this.changes.length,
      issue,
      author: { login, isBot: false },
      body: bodyOf(text),
      createdAt: now,
      updatedAt: now,
    }
    this.world.note(`${login} on #${issue}: ${text.replaceAll(/\s+/g, " ").slice(0, 130)}`)
    this.comments.push(comment)
    this.changes.push(comment)
    return comment.id
  }

  edit(id: number, text: string): void {
    const at = this.comments.findIndex((comment) => comment.id === id)
    this.comments[at] = { ...this.comments[at]!, body: bodyOf(text) }
    this.changes.push(this.comments[at])
  }

  view({ number, branch, base, body, isMerged }: Pull): PullRequest {
    return {
      number,
      url: `https://forge.invalid/owner/repo/pull/${number}`,
      state: isMerged ? "merged" : "open",
      head: this.world.files.remote.get(branch)!,
      base,
      body,
      mergeable: true,
    }
  }
}
