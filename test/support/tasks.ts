import { Result } from "effect"
import { decodeConfig } from "../../src/domain/bot/config.ts"
import type { Body, Comment, PullRequest, PullReview } from "../../src/domain/bot/forge.ts"
import { withJob } from "../../src/domain/bot/moves.ts"
import { newPull } from "../../src/domain/bot/pullRules.ts"
import { type ForgeKey, type Holder, newTask, type Task } from "../../src/domain/bot/Task.ts"
import type { Audience, Fields } from "../../src/domain/bot/TaskEvent.ts"

export const HOLDER: Holder = {
  machine: "here",
  host: "fake",
  directory: "/project",
  forgeKey: "github.test/1" as ForgeKey,
}

export function acceptedTask(issue = 1, holder: Holder = HOLDER): Task {
  const identity = {
    ...holder,
    uuid: crypto.randomUUID(),
    repository: "example/project",
    issue,
    key: `example/project#${issue}`,
    branch: `automation/issue-${issue}`,
    worktree: `/worktrees/issue-${issue}`,
  }
  const request = { title: "Greet", body: "Please greet", prose: "Please greet", byStranger: false }
  return newTask(identity, { request, dialogue: [], lastCommentID: 0 }, 1_900_000_000_000)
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

export function workingTask(issue = 1, holder: Holder = HOLDER): Task {
  const remoteUrl = "https://github.test/example/project.git"
  const based = withJob(acceptedTask(issue, holder), { _tag: "Based", commit: "h0", remoteUrl })
  return { ...withJob(based, { _tag: "SetUp" }), phase: "working", base: "main" }
}

export const publishedTask = (issue = 1, holder: Holder = HOLDER): Task => ({
  ...withJob(workingTask(issue, holder), { _tag: "Settled", commit: PULL.head }),
  phase: "idle",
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

export const AUDIENCE: Audience = {
  config: Result.getOrThrow(decodeConfig({ model: "a/b", authors: ["maintainer"] })),
  self: "steward-bot",
  isAuthor: (login) => login === "maintainer",
}

/** What a scan records when it finds one new comment on the task's issue. */
export const hearing = (task: Task, text: string, audience = AUDIENCE): Fields<"ThreadsRead"> => ({
  _tag: "ThreadsRead",
  repository: task.repository,
  isIssueOpen: true,
  closedPull: undefined,
  head: task.pull?.head,
  comments: [commentOn(task.issue, text)],
  audience,
})
