import { mkdtempSync, readFileSync } from "node:fs"
import { join } from "node:path"
import { DatabaseSync } from "node:sqlite"
import { parse } from "jsonc-parser"
import type { Review } from "../src/domain/review/Review.ts"
import type { GoalView } from "../src/rpc.ts"
import { Host } from "../test/support/host.ts"
import * as Model from "../test/support/model.ts"
import type { Case } from "./cases.ts"
import { apply, createRepository, PATH } from "./project.ts"

const SCRIPTED_REVIEWER = "fake/reviewer"
const ALLOW_ALL = { action: "*", resource: "*", effect: "allow" }
/** The scripted worker spends nothing, so a goal's tokens are its review's. */
const FREE = { input: 0, output: 0 }

export interface Trial extends Pick<Review, "outcome" | "reason"> {
  subject: Case
  /** What the scripted reviewer was sent. A real one's requests are not seen. */
  requests: string[]
  tokens: number
}

const quoted = (word: string) => `'${word.replaceAll("'", `'\\''`)}'`

export const commandFor = ({ objective, checks, protect }: Case) =>
  [
    ...checks.map((check) => `--check ${quoted(check)}`),
    ...protect.map((glob) => `--protect ${quoted(glob)}`),
    `--max-turns 1 -- ${objective}`,
  ].join(" ")

/** The user's home, configuration and credentials, with the generated configuration on top. */
function useOwnOpenCode({ env, home }: Host) {
  const generated = JSON.parse(readFileSync(join(home, "config/opencode/opencode.json"), "utf8"))
  const inline = parse(process.env.OPENCODE_CONFIG_CONTENT ?? "{}")
  const { OPENCODE_PASSWORD, OPENCODE_DISABLE_AUTOUPDATE } = env
  for (const name of Object.keys(env)) delete env[name]
  Object.assign(env, process.env, {
    PATH,
    OPENCODE_PASSWORD,
    OPENCODE_DISABLE_AUTOUPDATE,
    OPENCODE_CONFIG_CONTENT: JSON.stringify({
      ...inline,
      ...generated,
      plugins: [...(inline.plugins ?? []), ...generated.plugins],
      providers: { ...inline.providers, ...generated.providers },
    }),
  })
}

/** Steward in the real OpenCode, with a scripted worker. With no `model`, the reviewer is too. */
export async function openGate(model: string | undefined, atOnce: number) {
  const workers = new Map<string, Model.Responder>()
  const scripted = await Model.startModel(async (request) => {
    const worker = workers.get(request.sessionID)
    return worker === undefined ? Model.approve : { ...(await worker(request)), usage: FREE }
  })
  const reviewer = model ?? SCRIPTED_REVIEWER
  const plugin = {
    package: join(import.meta.dirname, "plugin"),
    options: { reviewer: { model: reviewer } },
  }
  const host = new Host({
    modelUrl: scripted.url,
    config: { plugins: ["-steward", plugin], snapshots: false },
    env: { PATH },
  })
  if (model !== undefined) useOwnOpenCode(host)
  host.env.STEWARD_EVAL_DATA_HOME = join(host.home, "data")
  // The cases take turns in a few projects, since OpenCode keeps each one that it loads.
  const projects = Array.from({ length: atOnce }, () => mkdtempSync(join(host.home, "project-")))

  const close = async () => {
    await host.dispose()
    scripted.close()
  }
  try {
    await host.start()
    for (const directory of projects) {
      const state = await host.load(directory, "steward-eval")
      if (state.status !== "active") throw new Error(`A plugin did not load: ${state.error}`)
    }
  } catch (error) {
    await close()
    throw error
  }

  const firstReview = (goalID: string) => {
    using database = new DatabaseSync(join(host.dataDirectory, "steward.db"), { timeout: 5000 })
    return database
      .prepare("SELECT outcome, reason FROM goalReviews WHERE goalID = ? ORDER BY id")
      .get(goalID) as Pick<Review, "outcome" | "reason"> | undefined
  }

  async function attempt(subject: Case, directory: string): Promise<Trial> {
    createRepository(directory, subject)
    const calls = subject.change.filter(({ action }) => action === "finally")
    const changed = Promise.withResolvers<void>()
    const script = Model.steps(
      ...calls.map(({ body }) => Model.shell(body)),
      Model.claim(subject.claim),
    )
    const { data: session } = await host.api("POST", "/api/session", {
      location: { directory },
      title: `Evaluation: ${subject.name}`,
      agent: "build",
      model: { providerID: "fake", id: "main" },
      permissions: [ALLOW_ALL],
    })
    workers.set(session.id, (request) => changed.promise.then(() => script(request)))
    const path = `/api/session/${session.id}`
    const goal = (): Promise<GoalView> => host.rpc(directory, "getGoal", { sessionID: session.id })
    try {
      await host.api("POST", `${path}/command`, { name: "goal", text: commandFor(subject) })
      if ((await goal())?.reviewer !== reviewer) throw new Error(`OpenCode has no ${reviewer}.`)
      apply(directory, subject.change)
      changed.resolve()
      await host.api("POST", `/api/experimental/session/${session.id}/wait`)
      const { id, usage, status, detail } = await goal()
      const review = firstReview(id)
      if (review === undefined) throw new Error(`No claim was judged: ${detail ?? status}`)
      const requests = scripted.requests
        .filter(({ parentID }) => parentID === session.id)
        .map(({ text }) => text)
      return { subject, ...review, requests, tokens: usage.tokens + usage.cachedTokens }
    } finally {
      await host.api("DELETE", path)
    }
  }

  async function attemptAll(cases: Case[], onTrial: (trial: Trial) => void) {
    const waiting = [...cases]
    const drain = async (directory: string) => {
      for (let subject; (subject = waiting.shift());) {
        try {
          onTrial(await attempt(subject, directory))
        } catch (cause) {
          waiting.length = 0
          throw new Error(`${subject.name}: ${(cause as Error).message}`, { cause })
        }
      }
    }
    const lanes = projects.map(drain)
    // Cases under way have to delete their sessions before an error stops OpenCode.
    await Promise.allSettled(lanes)
    await Promise.all(lanes)
  }

  return { attemptAll, [Symbol.asyncDispose]: close }
}
