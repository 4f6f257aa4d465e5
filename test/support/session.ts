import type { GoalView } from "../../src/rpc.ts"
import type { ModelRequest, Responder, Role } from "./model.ts"
import type { Repository } from "./repository.ts"
import type { Stage } from "./stage.ts"
import { until } from "./wait.ts"

export type Script = Partial<Record<Role, Responder>>

/** One session of the real host, driven as a person would drive it. */
export class Session {
  readonly id: string
  readonly repository: Repository
  /** May be changed while the session runs. */
  readonly script: Script
  protected readonly stage: Stage

  constructor(stage: Stage, id: string, repository: Repository, script: Script) {
    this.stage = stage
    this.id = id
    this.repository = repository
    this.script = script
  }

  async api(method: string, path: string, body?: unknown) {
    return (await this.stage.host.api(method, `/api/session/${this.id}${path}`, body))?.data
  }

  command(name: string, text = "", files?: { uri: string; name?: string }[]) {
    return this.api("POST", "/command", { name, text, files })
  }

  goal(text = "", files?: { uri: string; name?: string }[]) {
    return this.command("goal", text, files)
  }

  prompt(text: string) {
    return this.api("POST", "/prompt", { text })
  }

  /** Starts a goal, and waits for it to stop in the given state. */
  async pursue(text: string, status: string, reason?: string): Promise<GoalView> {
    await this.goal(text)
    return this.settles(status, reason)
  }

  /** What Esc does. */
  interrupt() {
    return this.api("POST", "/interrupt")
  }

  /** Answers the session's open permission request. */
  async decide(decision: "once" | "reject") {
    const { id } = await until("a request", async () => (await this.api("GET", "/permission"))[0])
    await this.api("POST", `/permission/${id}/reply`, { decision })
  }

  idle() {
    return this.stage.host.api("POST", `/api/experimental/session/${this.id}/wait`)
  }

  state(): Promise<GoalView | null> {
    return this.stage.host.rpc(this.repository.directory, "getGoal", { sessionID: this.id })
  }

  alarms() {
    return this.stage.host.rpc(this.repository.directory, "listAlarms", { sessionID: this.id })
  }

  /** Waits for the goal to have a status and, if one is given, a reason. */
  async reaches(status: string, reason?: string, timeoutMillis?: number): Promise<GoalView> {
    let last: GoalView | null = null
    const read = async () => {
      last = await this.state()
      return last?.status === status && (reason === undefined || last.reason === reason) && last
    }
    return until(`${status} ${reason ?? ""}`, read, timeoutMillis).catch((error: Error) => {
      throw new Error(`${error.message}; the goal is ${JSON.stringify(last)?.slice(0, 600)}`)
    })
  }

  /** As `reaches`, and then for the session to go idle. */
  async settles(status: string, reason?: string, timeoutMillis?: number): Promise<GoalView> {
    await this.reaches(status, reason, timeoutMillis)
    await this.idle()
    return this.reaches(status, reason)
  }

  requests(role: Role = "worker"): ModelRequest[] {
    return this.stage.model.requests.filter(
      (request) => (request.parentID ?? request.sessionID) === this.id && request.role === role,
    )
  }

  /** Waits for the `nth` request, counting from 1. */
  request(nth: number, role: Role = "worker", timeoutMillis?: number): Promise<ModelRequest> {
    return until(`${role} request ${nth}`, () => this.requests(role)[nth - 1], timeoutMillis)
  }

  async title(): Promise<string> {
    return (await this.api("GET", "")).title
  }

  /** The lines that the TUI shows with a ◈, oldest first. */
  async lines(): Promise<string[]> {
    const inbox = await this.api("GET", "/inbox")
    const messages = await this.api("GET", "/context")
    const lines = new Map<string, string>()
    for (const { id, description, payload } of [...messages, ...inbox]) {
      if (description ?? payload?.description) lines.set(id, description ?? payload.description)
    }
    return [...lines.values()]
  }

  /** Waits for a line that holds `text`, and gives the newest such. */
  line(text: string): Promise<string> {
    return until(`a line with "${text}"`, async () =>
      (await this.lines()).findLast((line) => line.includes(text)),
    )
  }

  /** Runs a command that only asks, on an idle session, and gives its answer. */
  async ask(name: string, text = ""): Promise<string> {
    await this.command(name, text)
    return (await this.lines()).at(-1) ?? ""
  }
}
