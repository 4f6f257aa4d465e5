import type { Body, Comment, PullRequest, PullReview } from "../../src/domain/bot/forge.ts"
import { newPull } from "../../src/domain/bot/pulls.ts"
import type { Seat } from "../../src/domain/bot/Seat.ts"
import { newTask, type Task } from "../../src/domain/bot/Task.ts"

export const SEAT: Seat = {
  machine: "here",
  host: "fake",
  directory: "/project",
  forgeKey: "github.test/1",
}

export function acceptedTask(issue = 1, seat: Seat = SEAT): Task {
  const identity = {
    ...seat,
    id: `${seat.forgeKey}#${issue}`,
    uuid: crypto.randomUUID(),
    repository: "example/project",
    issue,
    key: `example/project#${issue}`,
    branch: `automation/issue-${issue}`,
    worktree: `/worktrees/issue-${issue}`,
  }
  const request = { title: "Greet", body: "Please greet", prose: "Please greet", byStranger: false }
  return newTask(identity, request, 1_900_000_000_000)
}

export const PULL: PullRequest = {
  number: 100,
  url: "https://github.test/example/project/pull/100",
  state: "open",
  head: "h1",
  base: "main",
  body: "",
  mergeable: true,
}

export const workingTask = (issue = 1, seat: Seat = SEAT): Task => ({
  ...acceptedTask(issue, seat),
  phase: "working",
  base: "main",
  remoteUrl: "https://github.test/example/project.git",
  parent: "h0",
  isSetUp: true,
})

export const publishedTask = (issue = 1, seat: Seat = SEAT): Task => ({
  ...workingTask(issue, seat),
  phase: "idle",
  parent: PULL.head,
  pushed: PULL.head,
  pull: newPull(PULL, 0),
})

const body = (text: string): Body => ({ raw: text, visible: text, prose: text, isOnlyProse: true })

let lastID = 5_000_000_000

export const commentOn = (issue: number, text: string, login = "maintainer"): Comment => ({
  id: ++lastID,
  issue,
  author: { login, isBot: false },
  body: body(text),
  createdAt: 0,
  updatedAt: 0,
})

export const reviewOf = (
  state: PullReview["state"],
  text = "",
  commit = PULL.head,
): PullReview => ({
  id: ++lastID,
  author: { login: "maintainer", isBot: false },
  state,
  body: body(text),
  commit,
})
