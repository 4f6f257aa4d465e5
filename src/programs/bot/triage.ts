import { createHash } from "node:crypto"
import { Effect, Result, type Schema } from "effect"
import { BaseAnswer, readAnswer, TriageAnswer } from "../../domain/bot/answers.ts"
import type { Task } from "../../domain/bot/Task.ts"
import { type BaseChoice, finalShortcut, readBaseChoice } from "../../domain/bot/workRules.ts"
import type { Spend } from "../../domain/budget.ts"
import { parseModel } from "../../domain/model.ts"
import { section } from "../../domain/review/evidence.ts"
import { clipMiddle } from "../../domain/text.ts"
import { Agents } from "../../services/Agents.ts"
import { Prompts } from "../../services/Prompts.ts"
import { Worktrees } from "../../services/Worktrees.ts"
import { Bot, BotError, remoteOf } from "./Bot.ts"
import { advance, chargeBot } from "./ledger.ts"
import { guidance, issueSection, newTag, remarkSections } from "./material.ts"

const TIMEOUT = "5 minutes"
const MATERIAL_LENGTH = 200_000

interface Inquiry<A> {
  readonly purpose: "triage" | "base" | "title"
  readonly byStranger?: boolean
  readonly answer: Schema.Codec<A>
  readonly material: (tag: string) => ReadonlyArray<string>
}

/** One request with no tools. A bad answer uses up an attempt, like a lost connection. */
export const askModel = Effect.fn("askModel")(function* <A>(inquiry: Inquiry<A>) {
  const { directory, config } = yield* Bot
  const agents = yield* Agents
  const { render } = yield* Prompts
  const { purpose, byStranger } = inquiry
  const tag = newTag()
  const material = clipMiddle(inquiry.material(tag).join("\n"), MATERIAL_LENGTH)
  const prompt = [
    yield* guidance(purpose, directory, config),
    render(byStranger ? "round/triage-stranger" : `round/${purpose}`, { tag, material }),
  ].join("\n\n")

  const spent: Array<Spend> = []
  const charge = Effect.suspend(() => Effect.forEach(spent, (spend) => chargeBot(directory, spend)))
  const text = yield* agents
    .generate(parseModel(config.model), prompt, (spend) => spent.push(spend))
    .pipe(
      Effect.timeoutOrElse({
        duration: TIMEOUT,
        orElse: () =>
          new BotError({ reason: "no-answer", message: `No answer within ${TIMEOUT}.` }),
      }),
      Effect.onExit(() => charge),
    )
  return yield* Effect.fromResult(
    Result.mapError(
      readAnswer(inquiry.answer, text),
      (message) => new BotError({ reason: "unusable-answer", message }),
    ),
  )
})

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
  yield* advance(task, { _tag: "Triaged", answer, version })
})

export const chooseBase = Effect.fn("chooseBase")(function* (task: Task) {
  const bot = yield* Bot
  const worktrees = yield* Worktrees
  // An adopted pull request has its base already.
  if (task.pull !== null) return yield* advance(task, { _tag: "BaseChosen", base: task.base })

  const usual = bot.config.baseBranch ?? (yield* bot.forge.repository).defaultBranch
  const choice = yield* readChoice(task, usual)
  if (choice === "unclear") return yield* advance(task, { _tag: "BaseUnclear" })
  const base = choice === "default" ? usual : choice.branch
  const head = yield* worktrees.fetch(remoteOf(bot, task), base)
  if (head === undefined) return yield* advance(task, { _tag: "BaseUnclear", missing: base })
  return yield* advance(task, { _tag: "BaseChosen", base })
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
