import { randomUUID } from "node:crypto"
import { Effect } from "effect"
import type { BotConfig } from "../../domain/bot/config.ts"
import { attributed } from "../../domain/bot/reading.ts"
import type { Remark } from "../../domain/bot/Conversation.ts"
import { isGuest, type Task } from "../../domain/bot/Task.ts"
import { MAX_OBJECTIVE_LENGTH } from "../../domain/goal/Goal.ts"
import { refusal } from "../../domain/Refusal.ts"
import { section } from "../../domain/review/evidence.ts"
import { quotePath } from "../../domain/review/Review.ts"
import { clipMiddle } from "../../domain/text.ts"
import { Project } from "../../services/Project.ts"
import { Prompts } from "../../services/Prompts.ts"

const BACKGROUND_LENGTH = 20_000
const QUOTED_FOR_THE_REVIEWER = 12_000
const GAP_ALLOWANCE = 100
const TOO_LONG = `The issue and its comments are over ${MAX_OBJECTIVE_LENGTH.toLocaleString("en-US")} characters, which is more than a goal can hold. Split the work into shorter issues.`

export const newTag = (): string => randomUUID().slice(-12)

/** A section of `prompts/bot.md`, or all of it, with the project's own instructions appended. */
export const guidance = Effect.fnUntraced(function* (
  name: "all" | "triage" | "base" | "title" | "intent" | "media",
  directory: string,
  { systemPromptFile }: BotConfig,
) {
  const { render } = yield* Prompts
  const project = yield* Project
  const ours = render(`bot/${name}`, {})
  if (systemPromptFile === undefined) return ours
  return `${ours}\n\n${yield* project.readPrompt(directory, systemPromptFile)}`
})

export const issueSection = ({ request }: Task, tag: string): string =>
  section(
    tag,
    request.byStranger ? "stranger-issue" : "issue",
    `${request.title}\n\n${request.body}`,
  )

export const remarkSections = (
  dialogue: ReadonlyArray<Remark>,
  tag: string,
): ReadonlyArray<string> =>
  dialogue.map(({ from, text }) =>
    section(tag, from === null ? "your-comment" : "maintainer", text),
  )

export const quoteSections = ({ quotes }: Task, tag: string): ReadonlyArray<string> =>
  quotes.map(({ from, text }) => section(tag, "quoted-comment", attributed(from, text)))

/** A pull request's own text says what its owner did, and asks nothing of the bot. */
const isOnlyData = (task: Task): boolean => task.request.byStranger || isGuest(task)

const requestOf = Effect.fnUntraced(function* (task: Task) {
  const { render } = yield* Prompts
  const { issue, request, statement } = task
  // Of a stranger's issue, only what an author has agreed to or said is the task.
  const remarks = task.dialogue.filter(({ from }) => !request.byStranger || from !== null)
  const dialogue = remarks.map(({ from, text }) => attributed(from ?? "The bot", text)).join("\n\n")
  const opening = (): string => {
    if (isGuest(task)) return render("round/guest", { issue })
    if (statement !== null) return render("round/statement", { issue, statement })
    if (request.byStranger) return render("round/instructed", { issue })
    return render("round/issue", { issue, title: request.title, body: request.body })
  }
  return [opening(), ...(dialogue ? [render("round/dialogue", { dialogue })] : [])].join("\n\n")
})

/** What a round's goal is, for its worker and its reviewer alike. */
export const objectiveOf = Effect.fnUntraced(function* (task: Task) {
  const { render } = yield* Prompts
  const { plan, round } = task
  const { kind, input } = round
  const { conflicts } = task.job.step
  const request = yield* requestOf(task)
  const more = input === "" ? [] : [render("round/more", { input })]
  const background = { request: clipMiddle(request, BACKGROUND_LENGTH) }
  // Until there is a pull request, the reviewer sees the whole request's diff.
  const earlier = task.pull === null ? request : render("round/earlier", background)
  const merge = () => [render("round/conflict", { base: task.base ?? "" }), ...more, earlier]
  const parts = {
    issue: () => [request, ...more],
    feedback: () =>
      task.pull?.isUnverified ? [request, ...more] : [render("round/feedback", { input }), earlier],
    step: () => [
      render("job/step", { text: plan?.steps[plan.done]?.text ?? "" }),
      ...more,
      render("round/whole", background),
    ],
    repair: () => [render("round/repair", {}), ...more, earlier],
    update: merge,
    conflict: merge,
  }[kind]()
  const markers =
    conflicts.length === 0
      ? []
      : [render("round/markers", { paths: conflicts.map(quotePath).join("\n") })]
  const threads = round.inline.length === 0 ? [] : [render("round/threads", {})]
  const objective = [...parts, ...threads, ...markers].join("\n\n")
  const room = MAX_OBJECTIVE_LENGTH - GAP_ALLOWANCE
  // Feedback is cut instead, since refusing it would strand the pull request.
  if (kind === "issue" && objective.length > room) return yield* refusal(TOO_LONG)
  return clipMiddle(objective, room)
})

/** The bot's own comments on a stranger's issue may repeat whatever the stranger wrote. */
const dataSections = (task: Task, tag: string): ReadonlyArray<string> => [
  ...(isOnlyData(task) ? [issueSection(task, tag)] : []),
  ...quoteSections(task, tag),
  ...remarkSections(
    task.dialogue.filter(({ from }) => task.request.byStranger && from === null),
    tag,
  ),
]

const tagOf = ({ uuid }: Task): string => uuid.slice(-12)

/** The same as `untrustedMaterial`, for the reviewer. */
export const backgroundOf = (task: Task): { readonly quoted?: string } => {
  const text = dataSections(task, tagOf(task)).join("\n")
  return text === "" ? {} : { quoted: clipMiddle(text, QUOTED_FOR_THE_REVIEWER) }
}

/**
 * What nobody in `authors` wrote, as a user message that opens each of the worker's requests. In
 * the objective it would be in the system prompt, and count as the maintainers' words.
 */
export const untrustedMaterial = Effect.fnUntraced(function* (task: Task) {
  const { render } = yield* Prompts
  const tag = tagOf(task)
  const { output } = task.round
  const data = clipMiddle(dataSections(task, tag).join("\n"), MAX_OBJECTIVE_LENGTH)
  const sections = [data, output && section(tag, "ci-output", output)].filter(Boolean)
  if (sections.length === 0) return undefined
  return render("round/untrusted", { tag, material: sections.join("\n") })
})
