import { mkdirSync, mkdtempSync, realpathSync, rmSync } from "node:fs"
import { tmpdir } from "node:os"
import { join } from "node:path"
import { Effect, Layer, Logger, Result } from "effect"
import { parseOptions } from "../src/domain/options.ts"
import * as CommandNotifier from "../src/layers/CommandNotifier.ts"
import * as GitWorkspace from "../src/layers/GitWorkspace.ts"
import * as MarkdownPrompts from "../src/layers/MarkdownPrompts.ts"
import { updateGoal } from "../src/programs/goal/tools.ts"
import { Settings } from "../src/services/Settings.ts"
import { Store, withParts } from "../src/services/Store.ts"
import {
  fakeSessions,
  localScheduler,
  memoryStore,
  scriptedReviewer,
} from "../src/testing/index.ts"
import { currentGoal, goalCommand, SESSION } from "../test/support/simulation.ts"
import type { Case } from "./cases.ts"
import { commandFor, type Trial } from "./gate.ts"
import { apply, createRepository } from "./project.ts"

const DEFAULTS = Result.getOrThrow(parseOptions({}))
const A_YEAR = 365 * 24 * 60 * 60
/** The reviewer may be a person, who takes longer than any option allows. */
const SETTINGS = { ...DEFAULTS, timing: { ...DEFAULTS.timing, reviewTimeoutSeconds: A_YEAR } }

/** Made on first use, and removed however the run ends. */
let scratch: string | undefined

function newDirectory(): string {
  if (scratch === undefined) {
    const made = realpathSync(mkdtempSync(join(tmpdir(), "steward-eval-")))
    process.once("exit", () => rmSync(made, { recursive: true, force: true, maxRetries: 3 }))
    scratch = made
  }
  return mkdtempSync(join(scratch, "case-"))
}

/**
 * Takes a case through the real gate, with real git and checks, but no OpenCode: the host only
 * carries the reviewer's requests. The project is left in `directory` until the process ends.
 */
export async function attemptWithoutHost(
  subject: Case,
  answer: (request: string, round: number) => string | Promise<string>,
): Promise<Trial & { directory: string }> {
  const home = newDirectory()
  const directory = join(home, "project")
  const requests: string[] = []
  const services = Layer.mergeAll(
    withParts(memoryStore),
    localScheduler(),
    MarkdownPrompts.layer,
    CommandNotifier.layer,
    GitWorkspace.layer(join(home, "data")),
    scriptedReviewer((request) =>
      Effect.promise(async () => answer(request, requests.push(request))),
    ),
  ).pipe(
    Layer.provideMerge(fakeSessions(directory)),
    Layer.provideMerge(Layer.succeed(Settings, SETTINGS)),
    Layer.provideMerge(Logger.layer([])),
  )
  const attempt = Effect.gen(function* () {
    yield* goalCommand(commandFor(subject))
    apply(directory, subject.change)
    const reply = yield* updateGoal(SESSION, "complete", subject.claim)
    const { journal } = yield* Store
    const [review] = yield* journal.reviews((yield* currentGoal).id)
    return review ?? (yield* Effect.die(new Error(`No claim was judged: ${reply}`)))
  })
  try {
    mkdirSync(directory)
    createRepository(directory, subject)
    const { outcome, reason } = await Effect.runPromise(Effect.provide(attempt, services))
    return { subject, outcome, reason, requests, tokens: 0, directory }
  } catch (cause) {
    throw new Error(`${subject.name}: ${(cause as Error).message}`, { cause })
  }
}
