import { Effect, type Scope } from "effect"
import { failed, type Finding, ok, skipped, warning } from "../../domain/Finding.ts"
import { chooseReviewer, examineChoice, modelName } from "../../domain/model.ts"
import { count } from "../../domain/text.ts"
import { Project } from "../../services/Project.ts"
import { Reviewer } from "../../services/Reviewer.ts"
import { type SessionError, Sessions } from "../../services/Sessions.ts"
import { Settings } from "../../services/Settings.ts"
import { AlarmStore } from "../../services/store/alarms.ts"
import { atomically } from "../../services/store/Database.ts"
import { GoalStore } from "../../services/store/goals.ts"
import { BotStore } from "../../services/store/tasks.ts"
import { examineBot } from "./bot.ts"
import { examinePhone } from "./phone.ts"
import { Fleet } from "../bot/Fleet.ts"
import { isLeftToActions, LEFT_TO_ACTIONS } from "../bot/supervise.ts"

/** A model request, as it stood when every plugin had had its say. */
export interface SeenRequest {
  readonly model: string
  readonly tools: ReadonlyArray<string>
}

/** What a host lends for a rehearsal of a review. Both last until the scope closes. */
export interface Rehearsal {
  readonly scratchSession: Effect.Effect<string, SessionError, Scope.Scope>
  /** Keeps a session's requests from its model, and hands them to `see` instead. Not every host can. */
  readonly intercept?: (
    sessionID: string,
    see: (request: SeenRequest) => void,
  ) => Effect.Effect<void, never, Scope.Scope>
}

const PATIENCE = "30 seconds"

const examineRequest = (seen: SeenRequest | undefined): Finding => {
  if (seen === undefined) {
    const fix = "Look in steward.log, and at any layer that replaces Reviewer."
    return warning("reviewer tools", "Unknown: a trial review made no model request.", fix)
  }
  const request = `in a trial request to ${seen.model}`
  return seen.tools.length === 0
    ? ok("reviewer tools", `0 tools ${request}`)
    : warning(
        "reviewer tools",
        `${count(seen.tools.length, "tool")} ${request}: ${seen.tools.join(", ")}`,
        "Another plugin adds them after Steward has removed all, and only the session's deny-all rule keeps them from the model. List it before Steward.",
      )
}

/** Opens a review as the gate would, and looks at the request that comes of it. */
const rehearse = Effect.fnUntraced(function* ({ scratchSession, intercept }: Rehearsal) {
  const reviewer = yield* Reviewer
  const parentID = yield* scratchSession
  const candidates = yield* reviewer.candidates(parentID)
  const choice = chooseReviewer((yield* Settings).reviewer, candidates)
  const models = candidates.catalog.map(modelName)
  const chosen = examineChoice(choice, candidates.catalog)
  if (choice.model === null || intercept === undefined) {
    const why =
      choice.model === null ? "No model." : "This OpenCode shows plugins no request's tools."
    return { models, findings: [chosen, skipped("reviewer tools", why)] }
  }
  const seen: Array<SeenRequest> = []
  const conversation = yield* reviewer.open(parentID, choice.model)
  yield* intercept(conversation.sessionID, (request) => void seen.push(request))
  yield* Effect.ignore(Effect.timeout(conversation.ask("This is a test.", []), PATIENCE))
  return { models, findings: [chosen, examineRequest(seen[0])] }
}, Effect.scoped)

const examineStore = Effect.gen(function* () {
  const { host, directory } = yield* Sessions
  const goalStore = yield* GoalStore
  const alarmStore = yield* AlarmStore
  const botStore = yield* BotStore
  yield* atomically(
    Effect.all([goalStore.open(host, directory), alarmStore.owners(host), botStore.all]),
  )
  return ok("database", "Open, up to date, and not locked.")
}).pipe(
  Effect.catch(({ message }) =>
    Effect.succeed(
      failed("database", message, "Check the disk, and close any program that holds steward.db."),
    ),
  ),
)

/** A config that reads well may still not be the one in force. */
const examineTrust = Effect.gen(function* () {
  const { directory } = yield* Sessions
  const project = yield* Project
  const bot = yield* BotStore.use((bots) => bots.get(directory))
  const text = yield* project.configText(directory)
  if (text === undefined || text === bot?.trusted) return []
  if (!bot?.running && (yield* isLeftToActions(directory, bot))) {
    return [skipped("trust", LEFT_TO_ACTIONS)]
  }
  if (!(yield* project.isConfigTracked(directory))) return []
  const detail = "Git tracks the config, so it takes effect only as you last accepted it."
  return [failed("trust", detail, "Read it, then run `opencode-steward resume`.")]
}).pipe(Effect.orElseSucceed(() => []))

/** What `doctor` can learn only inside the host, with the host's own environment. */
export const diagnose = Effect.fnUntraced(function* (rehearsal: Rehearsal) {
  const { host, directory } = yield* Sessions
  const { models, findings } = yield* Effect.catch(rehearse(rehearsal), ({ message }) =>
    Effect.succeed({
      models: undefined,
      findings: [failed("reviewer", message, "Look in steward.log for the cause.")],
    }),
  )
  return [
    ...findings,
    yield* examineStore,
    ...(yield* examinePhone),
    ...(yield* Fleet.use(({ examine }) => examine(host, directory))),
    ...(yield* examineBot(directory, (name) => models?.includes(name) === false)),
    ...(yield* examineTrust),
  ]
})
