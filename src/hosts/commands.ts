import { Cause, Effect } from "effect"
import { parseAlarmsCommand } from "../domain/alarm/request.ts"
import { parseBotCommand } from "../domain/bot/command.ts"
import { type Refusal, refusal } from "../domain/Refusal.ts"
import type { Attachment, Message } from "../domain/session.ts"
import { preview, printable } from "../domain/text.ts"
import { Sessions } from "../services/Sessions.ts"
import type { Services } from "./runtime.ts"

export interface Command {
  readonly name: string
  readonly description: string
  /** Gives the answer, for a command that only asks. */
  readonly run: (
    sessionID: string,
    text: string,
    files: ReadonlyArray<Attachment>,
    /** True under `opencode run`, where a status line would not be seen. */
    showsNoLines?: boolean,
  ) => Effect.Effect<string | undefined, { readonly message: string }, Services>
}

// Each is loaded by its first use, so that a project which has none loads the plugin sooner.
const loadGoals = Effect.promise(() =>
  Promise.all([import("../domain/goal/command.ts"), import("../programs/goal/commands.ts")]),
)
export const loadAlarms = Effect.promise(() => import("../programs/alarms/requests.ts"))
const loadBot = Effect.promise(() => import("../programs/bot/commands.ts"))
export const loadJobs = Effect.promise(() => import("../programs/localJob/commands.ts"))
export const loadRpc = Effect.promise(() => import("./rpcHandlers.ts"))
export const loadDoctor = Effect.promise(() => import("../programs/doctor/diagnose.ts"))

export const typeGoal: Command["run"] = Effect.fnUntraced(
  function* (sessionID, text, files, showsNoLines) {
    const [{ parseGoalCommand }, { runGoalCommand }] = yield* loadGoals
    const command = yield* Effect.fromResult(parseGoalCommand(text))
    if (command._tag !== "job") return yield* runGoalCommand(sessionID, command, files)
    const { createJob } = yield* loadJobs
    const line = yield* createJob(sessionID, command.request, files)
    return showsNoLines ? line : undefined
  },
)

export const COMMANDS: ReadonlyArray<Command> = [
  {
    name: "goal",
    description: "Work on an objective until a reviewer approves (/goal help)",
    run: typeGoal,
  },
  {
    name: "jobs",
    description: "List jobs, or diff, land, discard, pause or resume one",
    run: (sessionID, text) =>
      Effect.flatMap(loadJobs, ({ runJobsCommand }) => runJobsCommand(sessionID, text)),
  },
  {
    name: "alarms",
    description: "List this session's alarms, or cancel <id>",
    run: (sessionID, text) =>
      Effect.flatMap(Effect.fromResult(parseAlarmsCommand(text)), (command) =>
        Effect.flatMap(loadAlarms, ({ runAlarmsCommand }) => runAlarmsCommand(sessionID, command)),
      ),
  },
  {
    name: "bot",
    description: "Show the issue bot's tasks, or scan, pause or resume",
    run: (_, text) =>
      Effect.flatMap(loadBot, ({ runBotCommand }) =>
        Effect.flatMap(Effect.fromResult(parseBotCommand(text)), runBotCommand),
      ),
  },
]

/** A defect reaches the person as nonsense, so every cause becomes an ordinary error. */
export const explained = <A, R>(
  effect: Effect.Effect<A, { readonly message: string }, R>,
): Effect.Effect<A, Refusal, R> =>
  effect.pipe(
    Effect.tapDefect((defect) => Effect.logError("Unexpected failure", Cause.die(defect))),
    Effect.catchDefect((defect) => Effect.fail(refusal(`Steward failed: ${String(defect)}`))),
    Effect.mapError(({ message }) => refusal(printable(message))),
  )

export interface TypedCommand {
  readonly command: Command
  readonly rest: string
}

/** `opencode run` runs no commands: it sends their text, in quotes if it came as one argument. */
export const commandIn = (text: string): TypedCommand | undefined => {
  const quoted = /^"(\/(?:[^"]|(?<=\\)")*)"$/.exec(text)?.[1]?.replaceAll('\\"', '"')
  const [, name, rest = ""] = /^\/(\w+)(?:\s+([^]*))?$/.exec(quoted ?? text) ?? []
  const command = COMMANDS.find((it) => it.name === name)
  return command && { command, rest }
}

/** Runs a command that came as a prompt, and keeps back the messages that are to take its place. */
export const runInPrompt = Effect.fnUntraced(function* (
  sessionID: string,
  { command, rest }: TypedCommand,
  files: ReadonlyArray<Attachment>,
) {
  const sessions = yield* Sessions
  const sent: Array<Message> = []
  const outcome = yield* command.run(sessionID, rest, files, true).pipe(
    explained,
    Effect.provideService(Sessions, {
      ...sessions,
      send: (to, message) =>
        message.quiet ? sessions.send(to, message) : Effect.sync(() => void sent.push(message)),
    }),
    Effect.result,
  )
  return { sent, outcome }
})

/** Otherwise the host asks a model for a title. */
export const nameIfUntitled = Effect.fnUntraced(function* (sessionID: string, text: string) {
  const sessions = yield* Sessions
  const { title } = yield* sessions.get(sessionID)
  if (title === undefined) yield* sessions.setTitle(sessionID, preview(text, 60))
})
