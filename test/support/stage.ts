import { readFileSync } from "node:fs"
import { join } from "node:path"
import { DatabaseSync, type SQLInputValue } from "node:sqlite"
import { Host, type HostOptions } from "./host.ts"
import { approve, type ModelRequest, say, type ScriptedModel, startModel } from "./model.ts"
import { OpenCode1Host, OpenCode1Session } from "./opencode1.ts"
import { type Files, Repository } from "./repository.ts"
import { type Script, Session } from "./session.ts"

export type StageOptions = Omit<HostOptions, "modelUrl"> & {
  /** Drives `binary` as OpenCode 1. */
  opencode1?: boolean
}

export interface SessionOptions extends Script {
  files?: Files
  git?: boolean
  repository?: Repository
  /** Merged into the request that creates the session. */
  create?: Record<string, unknown>
}

/** Runs a statement on Steward's database, as another process would. */
export function runSql(dataDirectory: string, statement: string, values: SQLInputValue[]) {
  using database = new DatabaseSync(join(dataDirectory, "steward.db"), { timeout: 5000 })
  return database.prepare(statement).all(...values)
}

export const readLog = (dataDirectory: string): string =>
  readFileSync(join(dataDirectory, "steward.log"), "utf8")

/** A real host with a scripted model, where each session brings its own script. */
export class Stage {
  /** Answers for sessions that a test did not create, such as those of `opencode run`. */
  fallback: Script = {}
  private readonly scripts = new Map<string, Script>()
  private common: Repository | undefined
  model!: ScriptedModel
  host!: Host

  async start(options: StageOptions = {}): Promise<this> {
    this.model = await startModel(async (request) => this.host.dialect(await this.respond(request)))
    this.host = new (options.opencode1 ? OpenCode1Host : Host)({
      ...options,
      modelUrl: this.model.url,
    })
    await this.host.start()
    return this
  }

  async dispose() {
    await this.host.dispose()
    this.model.close()
  }

  async [Symbol.asyncDispose]() {
    await this.dispose()
  }

  /** A new session, in a new repository unless one is given. */
  async session({ files, git, repository, create, ...script }: SessionOptions = {}) {
    const project = repository ?? new Repository(this.host.home, files, { git })
    const state = await this.host.load(project.directory)
    if (state.status !== "active") throw new Error(`Steward did not load: ${state.error}`)
    const id = await this.host.createSession(project.directory, { title: "My session", ...create })
    this.scripts.set(id, script)
    const Driver = this.host instanceof OpenCode1Host ? OpenCode1Session : Session
    return new Driver(this, id, project, script)
  }

  /** A session in a project that others share, which is quicker for a test that writes no file. */
  chat(options: Omit<SessionOptions, "files" | "git" | "repository"> = {}) {
    this.common ??= new Repository(this.host.home)
    return this.session({ ...options, repository: this.common })
  }

  sql(statement: string, ...values: SQLInputValue[]) {
    return runSql(this.host.dataDirectory, statement, values)
  }

  log(): string {
    return readLog(this.host.dataDirectory)
  }

  private respond(request: ModelRequest) {
    const script = this.scripts.get(request.parentID ?? request.sessionID) ?? this.fallback
    const responder = script[request.role]
    if (responder) return responder(request)
    return request.role === "reviewer" ? approve : say("Nothing more.")
  }
}
