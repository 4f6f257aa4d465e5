import { Console, Effect, Layer } from "effect"
import { Host, HostError } from "../../src/cli/Host.ts"
import { runOnce } from "../../src/cli/once/run.ts"
import { BotProject, type BotScript, CONFIG_FILE } from "./botStage.ts"
import { GitHubStandIn, type HostedRepository } from "./github/index.ts"
import type { Responder } from "./model.ts"
import { Repository } from "./repository.ts"
import { SimulatedStage } from "./simulatedStage.ts"

export interface RunOptions {
  /** The run is broken off as soon as this settles. */
  until?: Promise<unknown>
  /** Runs in the new clone, before the plugin loads there. */
  prepare?: (clone: Repository) => void
}

/** A repository whose bot runs as in Actions: each time in a new home and a new clone. */
export class FreshHomes {
  readonly github: GitHubStandIn
  readonly hosted: HostedRepository
  /** Keeps the script and the model's requests from run to run. Its stage is never started. */
  readonly project: BotProject
  readonly env: Record<string, string>

  static async start(script: BotScript, config: Record<string, unknown> = {}) {
    return new FreshHomes(await GitHubStandIn.start(), script, config)
  }

  constructor(github: GitHubStandIn, script: BotScript, config: Record<string, unknown>) {
    this.github = github
    this.hosted = github.createRepository()
    this.project = new BotProject(undefined as never, this.hosted, undefined as never, script)
    this.env = { GITHUB_API_URL: github.url, GITHUB_TOKEN: github.tokens.installation("steward") }
    const usual = { model: "fake/main", authors: ["maintainer"], check: false }
    const text = JSON.stringify({ ...usual, repository: this.hosted.fullName, ...config })
    this.hosted.pushAs("maintainer", "main", { [CONFIG_FILE]: text })
  }

  /** Starts a simulated host in a new home, and removes both afterwards. */
  async inNewHome<A>(use: (stage: SimulatedStage, clone: Repository) => Promise<A>): Promise<A> {
    const stage = await new SimulatedStage().start({ env: this.env })
    const respond: Responder = (request) => this.project.respond(request)!
    stage.fallback = { worker: respond, reviewer: respond }
    try {
      const clone = new Repository(stage.home, {}, { git: false })
      clone.git("clone", "--quiet", this.hosted.path, ".")
      return await use(stage, clone)
    } finally {
      await stage.dispose()
    }
  }

  /** The command's own loop. */
  once({ until, prepare }: RunOptions = {}) {
    return this.inNewHome((stage, clone) => {
      prepare?.(clone)
      let isCutOff = false
      void until?.then(() => (isCutOff = true))
      const host = Layer.mock(Host, {
        family: "opencode2",
        about: Effect.succeed({ url: "", version: "", needs: undefined, isOwn: true }),
        call: (directory, method, input) =>
          Effect.tryPromise({
            try: () => stage.host.rpc(directory, method, input),
            catch: (error) => new HostError({ reason: "refused", problem: String(error) }),
          }),
        beforeNextLook: Effect.suspend(() =>
          isCutOff ? Effect.die(CUT_OFF) : Effect.sleep("50 millis"),
        ),
      })
      return runOnce(clone.directory, 3).pipe(
        Effect.provide(host),
        Effect.provideService(Console.Console, { ...console, error: () => {} }),
        Effect.catchDefect((defect) =>
          defect === CUT_OFF ? Effect.undefined : Effect.die(defect),
        ),
        Effect.runPromise,
      )
    })
  }

  /** Comments as the maintainer, and runs. */
  reply(thread: number, body: string) {
    this.hosted.comment(thread, body)
    return this.once()
  }

  async [Symbol.asyncDispose]() {
    await this.github.stop()
  }
}

const CUT_OFF = new Error("The run was cut off.")
