import { rmSync } from "node:fs"
import type { TaskView } from "../../src/rpc.ts"
import { GitHubStandIn, type HostedRepository, type NewRepository } from "./github/index.ts"
import {
  approve,
  claim,
  type ModelRequest,
  type Reply,
  type Responder,
  say,
  steps,
  write,
} from "./model.ts"
import { Repository } from "./repository.ts"
import type { SimulatedStage } from "./simulatedStage.ts"
import { Stage, type StageOptions } from "./stage.ts"
import { until } from "./wait.ts"

export type BotRole =
  | "triage"
  | "base"
  | "title"
  | "intent"
  | "worker"
  | "subagent"
  | "reviewer"
  | "viewer"
  | "compaction"
export type BotScript = Partial<Record<BotRole, Responder>>

export const proceed = (comment = "I will do it."): Reply =>
  say(JSON.stringify({ decision: "proceed", comment }))
export const askFirst = (comment: string): Reply =>
  say(JSON.stringify({ decision: "ask", comment }))
export const branch = (name: string | null, ambiguous = false): Reply =>
  say(JSON.stringify({ branch: name, ambiguous }))
export const intent = (kind: "work" | "stop" | "none", update = false): Reply =>
  say(JSON.stringify({ intent: kind, update }))
/** The steps of a worker that writes one file and is approved. */
export const delivers = (path: string, content = "done\n", summary = `Wrote ${path}.`): Reply[] => [
  write(path, content),
  claim(summary),
  say("Done."),
]

/** Gives each new session the next script. */
export function runs(...scripts: (Reply | Responder)[][]): Responder {
  const responders = new Map<string, Responder>()
  return (request) => {
    const responder =
      responders.get(request.sessionID) ?? steps(...(scripts[responders.size] ?? []))
    responders.set(request.sessionID, responder)
    return responder(request)
  }
}

const DEFAULTS: BotScript = {
  triage: () => proceed(),
  base: () => branch(null),
  title: () => say('```json\n{"title": "Do the thing", "extra": 1}\n```'),
  intent: () => intent("work"),
  reviewer: () => approve,
}

export function botRoleOf({ role, system, text }: ModelRequest): BotRole {
  if (role === "subagent" && !system.includes("## implementation")) return "viewer"
  if (system !== "" || role !== "worker") return role
  if (text.includes("Triage this issue")) return "triage"
  if (text.includes("What does this comment want")) return "intent"
  return text.includes("Which base branch") ? "base" : "title"
}

export interface ProjectOptions extends BotScript {
  /** Merged over a config that works. */
  config?: Record<string, unknown>
  repository?: NewRepository
  /** Runs before the plugin loads in the clone. */
  prepare?: (project: BotProject) => void
}

export const CONFIG_FILE = ".opencode/automation.json"

type AnyStage = Stage | SimulatedStage

/** A host, a GitHub stand-in and a scripted model, serving one project at a time. */
export class BotStage<S extends AnyStage = Stage> {
  readonly stage: S
  github!: GitHubStandIn
  private current: BotProject | undefined

  /** The host is the real one unless another is given. */
  constructor(stage = new Stage() as S) {
    this.stage = stage
  }

  async start(options: StageOptions = {}): Promise<this> {
    this.github = await GitHubStandIn.start()
    await this.stage.start({
      ...options,
      config: { snapshots: false, ...options.config },
      env: { ...this.github.environment(), ...options.env },
    })
    const respond: Responder = (request) => this.current?.respond(request) ?? say("Nothing more.")
    this.stage.fallback = {
      worker: respond,
      subagent: respond,
      reviewer: respond,
      compaction: respond,
    }
    return this
  }

  async dispose() {
    await this.stage.dispose()
    await this.github.stop()
  }

  async [Symbol.asyncDispose]() {
    await this.dispose()
  }

  /** A new repository, cloned, with a bot. The bot of the project before it is turned off. */
  async project({ config, repository, prepare, ...script }: ProjectOptions = {}) {
    if (this.current) rmSync(this.current.clone.path(CONFIG_FILE), { force: true })
    const hosted = this.github.createRepository(repository)
    const clone = new Repository(this.stage.host.home, {}, { git: false })
    clone.git("clone", "--quiet", hosted.path, ".")
    const project = new BotProject(this.stage, hosted, clone, script)
    this.current = project
    project.configure(config)
    prepare?.(project)
    await this.stage.host.load(clone.directory)
    return project
  }
}

export class BotProject {
  readonly hosted: HostedRepository
  readonly clone: Repository
  /** May be changed while the bot runs. */
  readonly script: BotScript
  private readonly stage: AnyStage
  private readonly received: ModelRequest[] = []

  constructor(stage: AnyStage, hosted: HostedRepository, clone: Repository, script: BotScript) {
    this.stage = stage
    this.hosted = hosted
    this.clone = clone
    this.script = script
  }

  /** Scans are a day apart, so that a test decides when one happens. */
  configure(config: Record<string, unknown> = {}) {
    const base = { model: "fake/main", authors: ["maintainer"], check: false, everySeconds: 86_400 }
    const repository = this.hosted.formerNames[0] ?? this.hosted.fullName
    this.clone.write({ [CONFIG_FILE]: JSON.stringify({ ...base, repository, ...config }) })
  }

  respond(request: ModelRequest) {
    this.received.push(request)
    const role = botRoleOf(request)
    return (this.script[role] ?? DEFAULTS[role])?.(request)
  }

  requests(role: BotRole): ModelRequest[] {
    return this.received.filter((request) => botRoleOf(request) === role)
  }

  request(nth: number, role: BotRole = "worker"): Promise<ModelRequest> {
    return until(`${role} request ${nth}`, () => this.requests(role)[nth - 1], 60_000)
  }

  rpc(method: string, input: unknown = {}) {
    return this.stage.host.rpc(this.clone.directory, method, input)
  }

  scan(): Promise<{ problem: string | null }> {
    return this.rpc("scan")
  }

  tasks(): Promise<TaskView[]> {
    return this.rpc("listTasks")
  }

  /** Opens an issue as the maintainer, and scans. */
  async mention(body = "@opencodebot please do the thing"): Promise<number> {
    const issue = this.hosted.openIssue(body)
    await this.scan()
    return issue
  }

  /** Comments, and scans. */
  async reply(thread: number, body: string, as?: string) {
    this.hosted.comment(thread, body, { as })
    await this.scan()
  }

  /** The task's row, for what no client is told. */
  row(issue: number) {
    return this.stage.sql(
      "SELECT * FROM tasks JOIN jobs USING (id) WHERE directory = ? AND issue = ?",
      this.clone.directory,
      issue,
    )[0]
  }

  worktree(issue: number): string {
    return String(this.row(issue)?.worktree)
  }

  /** Waits for a task to be in a phase, and in a round if one is given, with nothing left to post. */
  async reaches(issue: number, phase: string, round?: number): Promise<TaskView> {
    let last: TaskView | undefined
    const read = async () => {
      last = (await this.tasks()).find((task) => task.issue === issue)
      const isThere = last?.phase === phase && (round === undefined || last.round === round)
      return isThere && this.row(issue)?.outbox === "[]" && last
    }
    return until(`#${issue} to be ${phase}`, read, 60_000).catch((error: Error) => {
      throw new Error(
        `${error.message}; it is ${JSON.stringify(last)}\n${this.stage.log().slice(-2000)}`,
      )
    })
  }

  /** Takes an issue from its mention to its pull request. */
  async published(body?: string) {
    const issue = await this.mention(body)
    const task = await this.reaches(issue, "idle")
    return { issue, pull: task.pullRequest!, branch: task.branch }
  }

  /** The bodies of the bot's comments on a thread. */
  posts(thread: number): string[] {
    return this.hosted
      .comments(thread)
      .map(({ body }) => body)
      .filter((body) => body.startsWith("<!-- opencode2:"))
  }

  /** The kinds that their markers name. */
  kinds(thread: number): string[] {
    return this.posts(thread).map((body) => /#\d+:(\w+)/.exec(body)![1]!)
  }
}
