import { Result } from "effect"
import type { IntentAnswer } from "../../src/domain/bot/answers.ts"
import { decodeConfig } from "../../src/domain/bot/config.ts"
import type {
  Body,
  Comment,
  PullRequest,
  PullReview,
  PullStatus,
} from "../../src/domain/bot/forge.ts"
import { withJob } from "../../src/domain/bot/moves.ts"
import { newPull } from "../../src/domain/bot/pullRules.ts"
import { type ForgeKey, type Holder, newTask, type Task } from "../../src/domain/bot/Task.ts"
import type { Audience, Fields, TaskEvent } from "../../src/domain/bot/TaskEvent.ts"
import { transition } from "../../src/domain/bot/transition.ts"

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
  const request = {
    title: "Greet",
    body: "Please greet",
    prose: "Please greet",
    byStranger: false,
    reporter: "maintainer",
  }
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
  mentions: ["@opencodebot", "@steward-bot"],
  isReadFrom: () => false,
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

export const on = (task: Task, event: TaskEvent): Task => transition(task, event, 0)

/** Has a model give this answer about every comment that waits for one. */
export const sortAs = (task: Task, intent: IntentAnswer["intent"], update = false): Task =>
  task.unsorted.reduce(
    (row, { id }) =>
      on(row, {
        _tag: "Sorted",
        id,
        answer: { intent, update },
        maxRounds: AUDIENCE.config.maxRounds,
      }),
    task,
  )

/** The task after a scan has read these comments, and before any is sorted. */
export const read = (task: Task, comments: Comment[], audience = AUDIENCE): Task =>
  on(task, { ...hearing(task, "", audience), comments })

/** The maintainer comments, and whatever is no command turns out to be work. */
export const hear = (task: Task, text: string, thread = task.issue): Task =>
  sortAs(read(task, [commentOn(thread, text)]), "work")

export const statusWith = (reviews: PullReview[], pull = PULL): PullStatus => ({
  pull,
  reviews,
  inline: [],
  checks: { state: "green", failures: [] },
  canWrite: () => true,
})

export const watchPull = (task: Task, status: PullStatus, audience = AUDIENCE): Task =>
  on(task, { _tag: "ReviewsRead", status, audience })

export const watch = (task: Task, ...reviews: PullReview[]): Task =>
  watchPull(task, statusWith(reviews))

/** The task once all that it has decided to write is on the forge. */
export const sent = (task: Task): Task => {
  const [first] = task.outbox
  return first ? sent(on(task, { _tag: "Posted", postID: first.id, commentID: ++lastID })) : task
}

/** The new comments that wait to be posted, without the status comment. */
export const said = ({ outbox }: Task): string[] =>
  outbox.filter(({ kind }) => !["seen", "edit", "ack"].includes(kind)).map(({ text }) => text)
