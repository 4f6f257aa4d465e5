import type { Overview } from "../../src/rpc.ts"
import { BotProject, type BotScript } from "../support/botStage.ts"
import { GitHubStandIn, type HostedRepository } from "../support/github/index.ts"
import type { Responder } from "../support/model.ts"
import { Repository } from "../support/repository.ts"
import { Stage } from "../support/stage.ts"
import { until } from "../support/wait.ts"
import type { Postgres } from "./postgres.ts"

/** A real host with a home and a clone of its own. */
export class Machine {
  readonly stage: Stage
  readonly project: BotProject

  constructor(stage: Stage, project: BotProject) {
    this.stage = stage
    this.project = project
  }

  get id(): string {
    return String(this.stage.sql("SELECT id FROM machine")[0]!.id)
  }

  overview(): Promise<Overview> {
    return this.project.rpc("overview")
  }

  signal(signal: "SIGSTOP" | "SIGCONT") {
    process.kill(this.stage.host.pid!, signal)
  }

  async restart(env: Record<string, string>) {
    await this.stage.host.stop("SIGTERM")
    Object.assign(this.stage.host.env, env)
    await this.stage.host.start()
    await this.stage.host.load(this.project.clone.directory)
  }
}

/** Machines that share one repository and one database. */
export class Fleet {
  readonly machines: Machine[] = []
  readonly url: string
  readonly github: GitHubStandIn
  readonly hosted: HostedRepository
  private readonly postgres: Postgres

  static async start(postgres: Postgres) {
    return new Fleet(postgres, await GitHubStandIn.start())
  }

  constructor(postgres: Postgres, github: GitHubStandIn) {
    this.postgres = postgres
    this.url = postgres.database()
    this.github = github
    this.hosted = github.createRepository()
  }

  async add(script: BotScript, config: Record<string, unknown>, env: Record<string, string> = {}) {
    const stage = await new Stage().start({
      config: { snapshots: false },
      env: { ...this.github.environment(), STEWARD_DATABASE_URL: this.url, ...env },
    })
    const clone = new Repository(stage.host.home, {}, { git: false })
    clone.git("clone", "--quiet", this.hosted.path, ".")
    const machine = new Machine(stage, new BotProject(stage, this.hosted, clone, script))
    this.machines.push(machine)
    const respond: Responder = (request) => machine.project.respond(request)!
    stage.fallback = { worker: respond, reviewer: respond }
    machine.project.configure(config)
    await stage.host.load(clone.directory)
    return machine
  }

  /** The id of the machine that holds an issue's task. */
  holder(issue: number): string | undefined {
    return this.query(`SELECT machine FROM steward.tasks WHERE issue = ${issue}`)[0]?.[0]
  }

  query(statement: string): string[][] {
    return this.postgres.query(this.url, statement)
  }

  /** As `until`, with patience for several hosts on few cores, and their logs if it runs out. */
  until<T>(what: string, read: () => T | Promise<T>) {
    return until(what, read, 480_000).catch((error: Error) => {
      const logs = this.machines.map(({ stage }) => stage.log().slice(-3000))
      throw new Error([error.message, ...logs].join("\n\n"))
    })
  }

  async [Symbol.asyncDispose]() {
    for (const { stage } of this.machines) await stage.dispose()
    await this.github.stop()
  }
}
