import { Effect } from "effect"
import type { BotConfig, Capability } from "../../domain/bot/config.ts"
import type { Task } from "../../domain/bot/Task.ts"
import * as Words from "../../domain/bot/words.ts"
import { parseModel } from "../../domain/model.ts"
import { refusal } from "../../domain/Refusal.ts"
import { preview } from "../../domain/text.ts"
import { Agents } from "../../services/Agents.ts"
import { GitHub } from "../../services/GitHub.ts"
import { Media } from "../../services/Media.ts"
import { Prompts } from "../../services/Prompts.ts"
import { asOwner } from "./ledger.ts"
import { assignmentOf, suspend } from "./worker.ts"

const MAX_SOURCES = 8
const TIMEOUT = "5 minutes"

/** Has a separate session with no tools look at attachments, so the worker's model never changes. */
export const inspectMedia = Effect.fn("inspectMedia")(function* (
  rootID: string,
  sources: ReadonlyArray<string>,
  question: string,
) {
  const agents = yield* Agents
  const { render } = yield* Prompts
  const assignment = yield* assignmentOf(rootID)
  if (assignment === undefined) return yield* refusal("This session is not working on an issue.")
  if (sources.length === 0 || sources.length > MAX_SOURCES) {
    return yield* refusal(`Give 1 to ${MAX_SOURCES} sources.`)
  }
  const { task, config } = assignment
  const files = yield* Effect.forEach(sources, (source) => load(task, source))
  const needs = [...new Set(files.map((file) => file.needs))]

  const model = modelFor(needs, config)
  if (model === undefined) {
    const text = Words.noModelFor(needs.filter((need) => need !== "text").join(" and "))
    yield* suspend(rootID, task, { _tag: "QuestionAsked", text })
    return render("round/no-viewer", {})
  }
  const viewer = yield* agents.openViewer(rootID, parseModel(model))
  yield* asOwner(task).record({ _tag: "SessionOpened", sessionID: viewer.sessionID })
  return yield* viewer
    .ask(
      question,
      files.map((file) => file.attachment),
    )
    .pipe(
      Effect.timeoutOrElse({
        duration: TIMEOUT,
        orElse: () => refusal(`No answer within ${TIMEOUT}.`),
      }),
    )
}, Effect.scoped)

const modelFor = (needs: ReadonlyArray<Capability>, config: BotConfig): string | undefined =>
  [config, config.mediaModel].find((it) =>
    needs.every((need) => need === "text" || it?.capabilities.includes(need)),
  )?.model

const load = Effect.fnUntraced(function* (task: Task, source: string) {
  const media = yield* Media
  const isUrl = /^(?!file:)[a-z][a-z\d+.-]+:/i.test(source)
  if (!isUrl) return yield* media.read(task.job.worktree, source)
  // The whole address has to be there, or the worker could send anything anywhere in a query.
  const thread = [
    task.request.body,
    ...task.dialogue.filter(({ from }) => from !== null).map(({ text }) => text),
  ]
  const isInThread = thread.some((text) => urlsIn(text).includes(source))
  if (!isInThread)
    return yield* refusal(`${preview(source, 200)} is not an address from the issue's thread.`)
  return yield* media.download(yield* signed(task, source))
})

const urlsIn = (text: string): ReadonlyArray<string> =>
  (text.match(/[a-z]+:\/\/[^\s<>"'`)\]]+/gi) ?? []).flatMap((url) => [
    url,
    url.replace(/[.,;:!?]+$/, ""),
  ])

/** A private repository's attachments are reached through a signed address, with no credential. */
const signed = Effect.fnUntraced(function* (task: Task, url: string) {
  const forge = yield* (yield* GitHub).connect(task.repository)
  if (!(yield* forge.repository).isPrivate) return url
  const onIssue = yield* forge.signedUrl(task.issue, url)
  return onIssue === url && task.pull !== null
    ? yield* forge.signedUrl(task.pull.number, url)
    : onIssue
})
