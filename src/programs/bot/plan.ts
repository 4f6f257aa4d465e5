import { createHash } from "node:crypto"
import { Effect } from "effect"
import { BaseAnswer, TriageAnswer } from "../../domain/bot/answers.ts"
import { ask, proceedTo } from "../../domain/bot/moves.ts"
import {
  type BaseChoice,
  finalShortcut,
  readBaseChoice,
  triaged,
} from "../../domain/bot/planning.ts"
import type { Task } from "../../domain/bot/Task.ts"
import * as Words from "../../domain/bot/words.ts"
import { section } from "../../domain/review/evidence.ts"
import { Prompts } from "../../services/Prompts.ts"
import { Worktrees } from "../../services/Worktrees.ts"
import { askModel } from "./askModel.ts"
import { Bot } from "./Bot.ts"
import { issueSection, remarkSections } from "./material.ts"
import { advance } from "./records.ts"
import { remoteOf } from "./remote.ts"

export const triageVersion = Prompts.useSync(({ render }) =>
  createHash("sha256").update(render("bot/triage", {})).digest("hex").slice(0, 12),
)

export const triage = Effect.fn("triage")(function* (task: Task) {
  const answer = yield* askModel({
    purpose: "triage",
    byStranger: task.request.byStranger,
    answer: TriageAnswer,
    material: (tag) => [issueSection(task, tag), ...remarkSections(task.dialogue, tag)],
  })
  const version = yield* triageVersion
  yield* advance(task, (row) => triaged(row, answer, version))
})

export const chooseBase = Effect.fn("chooseBase")(function* (task: Task) {
  const { config, forge } = yield* Bot
  const worktrees = yield* Worktrees
  const askAgain = (text: string) =>
    advance(task, (row) => ask(row, "base", text, Words.HOW_TO_ANSWER))
  // An adopted pull request has its base already.
  if (task.pull !== null) return yield* advance(task, (row) => proceedTo(row, "preparing"))

  const usual = config.baseBranch ?? (yield* forge.repository).defaultBranch
  const choice = yield* readChoice(task, usual)
  if (choice === "unclear") return yield* askAgain(Words.WHICH_BASE)
  const base = choice === "default" ? usual : choice.branch
  const head = yield* worktrees.fetch(yield* remoteOf(task), base)
  if (head === undefined) return yield* askAgain(Words.noSuchBase(base))
  return yield* advance(task, (row) => proceedTo({ ...row, base }, "preparing"))
})

const readChoice = Effect.fnUntraced(function* (task: Task, usual: string) {
  const { trigger } = (yield* Bot).config
  const shortcut = finalShortcut(task, trigger)
  if (shortcut !== undefined) return { branch: shortcut } satisfies BaseChoice
  const answer = yield* askModel({
    purpose: "base",
    answer: BaseAnswer,
    material: (tag) => [
      section(tag, "default-branch", usual),
      ...(task.request.byStranger ? [] : [issueSection(task, tag)]),
      ...remarkSections(task.dialogue, tag),
    ],
  })
  return readBaseChoice(task, answer, { trigger, usual })
})
