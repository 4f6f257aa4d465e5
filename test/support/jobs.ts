import { afterAll, beforeAll } from "vitest"
import type { JobView } from "../../src/rpc.ts"
import {
  approve,
  claim,
  type ModelRequest,
  type Reply,
  type Responder,
  say,
  write,
} from "./model.ts"
import { type Files, Repository } from "./repository.ts"
import type { Script } from "./session.ts"
import { SimulatedStage } from "./simulatedStage.ts"
import type { Stage } from "./stage.ts"
import { until } from "./wait.ts"

type Turns = (Reply | Responder)[]

/** A step's own words: what its goal is held to, without the plan around it. */
export const objectiveIn = ({ system, text }: ModelRequest): string =>
  /<objective-\w+>\n([^]*?)\n<\/objective-/.exec(`${system}\n${text}`)?.[1] ?? ""

/**
 * Gives each new session the turns under the first key that its objective holds. A list of lists
 * has the turns of that step's first session, its second, and so on.
 */
export function byStep(script: Record<string, Turns | Turns[]>): Responder {
  const left = new Map<string, Turns>()
  const sessions = new Map<string, number>()
  return (request) => {
    if (!left.has(request.sessionID)) {
      const key = Object.keys(script).find((words) => objectiveIn(request).includes(words)) ?? ""
      const given = script[key] ?? []
      const nth = sessions.get(key) ?? 0
      sessions.set(key, nth + 1)
      const turns = Array.isArray(given[0]) ? (given[nth] ?? given.at(-1)) : given
      left.set(request.sessionID, [...(turns as Turns)])
    }
    const turn = left.get(request.sessionID)!.shift() ?? say("Nothing more.")
    return typeof turn === "function" ? turn(request) : turn
  }
}

export const writes = (path: string, content = `${path}\n`, summary?: string): Turns => [
  write(path, content),
  claim(summary),
]

interface Typist {
  readonly id: string
  lines(): Promise<string[]>
  command(name: string, text?: string): Promise<unknown>
}

/** A repository whose owner starts jobs from one session, on the real host or the simulated one. */
export class JobProject {
  readonly requests: ModelRequest[] = []
  readonly stage: Stage | SimulatedStage
  readonly repository: Repository
  readonly directory: string
  session!: Typist

  constructor(stage: Stage | SimulatedStage, files?: Files, folder = "") {
    this.stage = stage
    this.repository = new Repository(stage.host.home, files)
    this.repository.git("config", "user.name", "Pat Person")
    this.repository.git("config", "user.email", "pat@example.test")
    this.directory = this.repository.path(folder)
  }

  /** From here on, every session that the test did not open follows this script. */
  async open({ worker = () => say("Nothing more."), reviewer = () => approve }: Script) {
    const recorded = (responder: Responder) => (request: ModelRequest) => {
      this.requests.push(request)
      return responder(request)
    }
    this.stage.fallback = { worker: recorded(worker), reviewer: recorded(reviewer) }
    this.session =
      this.stage instanceof SimulatedStage
        ? this.stage.open(this.directory)
        : await this.stage.session({
            repository: Object.create(this.repository, { directory: { value: this.directory } }),
          })
    return this
  }

  git(...args: string[]): string {
    return this.repository.git(...args).trimEnd()
  }

  rpc(method: string, input: object = {}) {
    return this.stage.host.rpc(this.directory, method, input)
  }

  jobs(): Promise<JobView[]> {
    return this.rpc("listJobs")
  }

  async start(text: string): Promise<JobView> {
    await this.session.command("goal", text)
    return (await this.jobs()).at(-1)!
  }

  /** Starts a job, and waits for it to stop in the given state. */
  async pursue(text: string, status = "complete", reason?: string): Promise<JobView> {
    return this.reaches(await this.start(text), status, reason)
  }

  reaches(job: JobView, status: string, reason?: string): Promise<JobView> {
    return this.comesTo(job, (now) => now.status === status && (!reason || now.reason === reason))
  }

  async comesTo({ id }: JobView, holds: (job: JobView) => boolean): Promise<JobView> {
    let last: JobView | undefined
    const read = async () => {
      last = (await this.jobs()).find((job) => job.id === id)
      return last && holds(last) && last
    }
    return until("the job", read, 60_000).catch((cause) => {
      throw new Error(`The job stands at ${JSON.stringify(last, null, 1)}`, { cause })
    })
  }

  steer({ id }: JobView, action: string, step?: number): Promise<JobView & { message: string }> {
    return this.rpc("steerJob", { id, action, ...(step !== undefined && { step }) })
  }

  line(text: string): Promise<string> {
    return until(`a line with "${text}"`, async () =>
      (await this.session.lines()).findLast((line) => line.includes(text)),
    )
  }

  /** The first request of each worker's session, oldest first. */
  openings(): ModelRequest[] {
    const workers = this.requests.filter(({ role }) => role === "worker")
    return workers.filter(
      (it, at) => workers.findIndex((other) => other.sessionID === it.sessionID) === at,
    )
  }

  reviews(): ModelRequest[] {
    return this.requests.filter(({ role }) => role === "reviewer")
  }

  /** The subjects of a branch's commits, oldest first. */
  subjects(branch = "main"): string[] {
    return this.git("log", "--reverse", "--format=%s", branch).split("\n")
  }
}

/** One simulated host for all the tests of a file. Gives what makes a project on it. */
export function useJobs(options?: unknown) {
  const stage = new SimulatedStage({}, options)
  beforeAll(() => stage.start())
  afterAll(() => stage.dispose())
  const project = ({
    files,
    folder,
    ...script
  }: Script & { files?: Files; folder?: string } = {}) =>
    new JobProject(stage, files, folder).open(script)
  return { stage, project }
}
