import { createHash } from "node:crypto"
import { Effect, Result } from "effect"
import { BaseAnswer, readAnswer, TriageAnswer } from "../../domain/bot/answers.ts"
import { hasStarted, type Task } from "../../domain/bot/Task.ts"
import type { Checklist } from "../../domain/bot/TaskEvent.ts"
import { finalShortcut, planSources, readBaseChoice } from "../../domain/bot/triageRules.ts"
import type { BaseChoice } from "../../domain/bot/triageRules.ts"
import { branchInTheWay } from "../../domain/bot/words.ts"
import { refusal } from "../../domain/Refusal.ts"
import { section } from "../../domain/review/evidence.ts"
import type { LookUp } from "../../domain/review/lookUps.ts"
import { parseVerdict } from "../../domain/review/verdict.ts"
import { Project } from "../../services/Project.ts"
import { Prompts } from "../../services/Prompts.ts"
import { Worktrees } from "../../services/Worktrees.ts"
import { answerLookUps } from "../goal/consult.ts"
import { askForText, askModel, decodeAnswer } from "./ask.ts"
import { Bot, remoteOf } from "./Bot.ts"
import { openFiles } from "./work.ts"
import { advance, requireCurrent } from "./ledger.ts"
import { issueSection, newTag, quoteSections, remarkSections } from "./material.ts"

// What is settled before any work: what the task is, and its base branch.

const ROUNDS_OF_LOOK_UPS = 3
const BYTES_A_ROUND = 20_000
/** So that they can all be listed in one comment. */
const MAX_STEPS = 100

export const triageVersion = Prompts.useSync(({ render }) =>
  createHash("sha256").update(render("bot/triage", {})).digest("hex").slice(0, 12),
)

export const triage = Effect.fn("triage")(function* (task: Task) {
  if (task.pull === null && !hasStarted(task)) yield* nameBranch(task)
  const checklist = yield* checklistOf(task)
  const answer = yield* askWithLookUps(task, checklist)
  yield* advance(task, { _tag: "Triaged", answer, version: yield* triageVersion, checklist })
})

const usualBase = Effect.gen(function* () {
  const { config, forge } = yield* Bot
  return config.baseBranch ?? (yield* forge.repository).defaultBranch
})

/** Git cannot have both a branch `a` and a branch `a/b`, and would say so only at the push. */
const nameBranch = Effect.fnUntraced(function* (task: Task) {
  const { config } = yield* Bot
  const worktrees = yield* Worktrees
  const branch = task.job.branch.replace(/^.*(?=issue-\d)/, config.branchPrefix)
  for (const { index } of branch.matchAll(/\//g)) {
    const folder = branch.slice(0, index)
    const isTaken = (yield* worktrees.fetch(yield* remoteOf(task), folder)) !== undefined
    if (isTaken) return yield* refusal(branchInTheWay(folder, branch))
  }
  yield* advance(task, { _tag: "BranchNamed", branch })
})

/** Undefined unless an author has written `/plan`. */
export const checklistOf = Effect.fnUntraced(function* (task: Task) {
  const project = yield* Project
  let found: Checklist | undefined
  for (const { text: source, byStranger } of planSources(task)) {
    const open = (yield* project.parsePlan(source)).steps.filter((it) => it.status === "pending")
    if (open.length > MAX_STEPS) {
      return yield* refusal(`The checklist has over ${MAX_STEPS} steps. Split the issue.`)
    }
    // Of a stranger's step, an author agrees only to the line that the bot lists.
    const steps = open.map(({ title, text }) => ({ title, text: byStranger ? title : text }))
    found = { steps, byStranger }
    if (steps.length > 0) break
  }
  return found
})

const lookUpsIn = (text: string): ReadonlyArray<LookUp> => {
  if (Result.isSuccess(readAnswer(TriageAnswer, text))) return []
  const read = Result.orElse(parseVerdict(text), () => parseVerdict(`verdict: need-files\n${text}`))
  return Result.isSuccess(read) && read.success.verdict === "need-files" ? read.success.lookUps : []
}

/** Look-ups are answered from the base's newest commit, and never from the checkout's own files. */
const askWithLookUps = Effect.fnUntraced(function* (task: Task, checklist: Checklist | undefined) {
  const { render } = yield* Prompts
  const tag = newTag()
  const base = yield* Effect.cached(openBase(task))
  const material = [
    issueSection(task, tag),
    ...quoteSections(task, tag),
    ...remarkSections(task.dialogue, tag),
    ...(checklist?.steps ?? []).map(({ title }) => section(tag, "step", title)),
    ...(task.statement === null ? [] : [section(tag, "answered-proposal", task.statement)]),
  ]
  for (let left = ROUNDS_OF_LOOK_UPS; ; left--) {
    const ending = left === 0 ? [render("round/decide", {})] : []
    const all = [...material, ...ending]
    const text = yield* askForText({ task, purpose: "triage", tag, material: () => all })
    const lookUps = left === 0 ? [] : lookUpsIn(text)
    if (lookUps.length === 0) return yield* decodeAnswer(TriageAnswer, text)
    yield* requireCurrent(task)
    const { site, tree } = yield* base
    material.push(yield* answerLookUps({ goal: site, tree, tag }, lookUps, BYTES_A_ROUND))
  }
}, Effect.scoped)

const openBase = Effect.fnUntraced(function* (task: Task) {
  const worktrees = yield* Worktrees
  const remote = yield* remoteOf(task)
  const named = task.base ?? finalShortcut(task)
  const commit =
    (named && (yield* worktrees.fetch(remote, named))) ||
    (yield* worktrees.fetch(remote, yield* usualBase))
  if (commit === undefined) return yield* refusal(`There is no branch ${yield* usualBase}.`)
  return yield* openFiles(task, task.directory, commit)
})

export const chooseBase = Effect.fn("chooseBase")(function* (task: Task) {
  const worktrees = yield* Worktrees
  // An adopted pull request has its base already.
  if (task.pull !== null) return yield* advance(task, { _tag: "BaseChosen", base: task.base })

  const usual = yield* usualBase
  const choice = yield* readChoice(task, usual)
  if (choice === "unclear") return yield* advance(task, { _tag: "BaseUnclear" })
  const base = choice === "default" ? usual : choice.branch
  const head = yield* worktrees.fetch(yield* remoteOf(task), base)
  if (head === undefined) return yield* advance(task, { _tag: "BaseUnclear", missing: base })
  return yield* advance(task, { _tag: "BaseChosen", base })
})

const readChoice = Effect.fnUntraced(function* (task: Task, usual: string) {
  const shortcut = finalShortcut(task)
  if (shortcut !== undefined) return { branch: shortcut } satisfies BaseChoice
  const answer = yield* askModel({
    task,
    purpose: "base",
    answer: BaseAnswer,
    material: (tag) => [
      section(tag, "default-branch", usual),
      ...(task.request.byStranger ? [] : [issueSection(task, tag)]),
      ...remarkSections(task.dialogue, tag),
    ],
  })
  return readBaseChoice(task, answer, usual)
})
