import { type ChildProcess, execFile, spawn } from "node:child_process"
import { randomUUID } from "node:crypto"
import { once } from "node:events"
import { get } from "node:http"
import { mkdirSync, mkdtempSync, readFileSync, realpathSync, rmSync, writeFileSync } from "node:fs"
import { tmpdir } from "node:os"
import { join, resolve } from "node:path"
import { createInterface } from "node:readline"
import { promisify } from "node:util"
import { OWN_CONNECTION } from "../../src/domain/session.ts"
import type { Reply } from "./model.ts"
import { SHORT_LIVED_HOST } from "./shortLived.ts"
import { until } from "./wait.ts"

export const CHECKOUT = resolve(import.meta.dirname, "../..")
/** The checkout as a plugin that loads quickly. */
export const PLUGIN = join(CHECKOUT, "test/support/plugins/packaged")
export const OPENCODE = join(CHECKOUT, "node_modules/@opencode/cli/bin/opencode.exe")

export interface HostOptions {
  modelUrl: string
  /** Steward's options. */
  options?: Record<string, unknown>
  /** Merged over the generated `opencode.json`. */
  config?: Record<string, unknown>
  env?: Record<string, string>
  /** Runs the background service, which resumes interrupted sessions by itself. */
  service?: boolean
  /** Another release's binary than the one among the dev dependencies. */
  binary?: string
  /** Where Steward is loaded from. Only `CHECKOUT` brings the TUI along. */
  plugin?: string
}

export const MODEL = { limit: { context: 200_000, output: 4000 }, cost: { input: 1, output: 2 } }

export class HostError extends Error {}

/** The real OpenCode binary on loopback, in a temporary home. */
export class Host {
  readonly home = realpathSync(mkdtempSync(join(tmpdir(), "steward-")))
  readonly dataDirectory = join(this.home, "data/opencode-steward")
  readonly env: Record<string, string>
  url = ""
  protected readonly directoryParameter: string = "location[directory]"
  private process: ChildProcess | undefined
  protected readonly settings: HostOptions

  constructor(settings: HostOptions) {
    this.settings = settings
    this.env = {
      PATH: process.env.PATH ?? "",
      HOME: this.home,
      XDG_CONFIG_HOME: join(this.home, "config"),
      XDG_DATA_HOME: join(this.home, "data"),
      XDG_CACHE_HOME: join(this.home, "cache"),
      XDG_STATE_HOME: join(this.home, "state"),
      OPENCODE_PASSWORD: randomUUID(),
      OPENCODE_DISABLE_AUTOUPDATE: "1",
      OPENCODE_DISABLE_MODELS_FETCH: "1",
      OPENCODE_DISABLE_FREE_MODELS: "1",
      GIT_CONFIG_NOSYSTEM: "1",
      GIT_ATTR_NOSYSTEM: "1",
      GITHUB_API_URL: settings.modelUrl,
      ...(process.env.VITEST && SHORT_LIVED_HOST),
      ...(process.env.NODE_EXTRA_CA_CERTS && {
        NODE_EXTRA_CA_CERTS: process.env.NODE_EXTRA_CA_CERTS,
      }),
      ...settings.env,
    }
    this.configure(settings)
  }

  get pid(): number | undefined {
    return this.process?.pid
  }

  get binary(): string {
    return this.settings.binary ?? OPENCODE
  }

  /** What opens the TUI on this server. */
  get tuiCommand(): string[] {
    return [this.binary, "--server", this.url]
  }

  protected get headers() {
    return {
      authorization: `Basic ${btoa(`opencode:${this.env.OPENCODE_PASSWORD}`)}`,
      "content-type": "application/json",
      ...OWN_CONNECTION,
    }
  }

  configure({ options = { reviewer: { model: "fake/reviewer" } }, config }: Partial<HostOptions>) {
    const directory = join(this.home, "config/opencode")
    mkdirSync(directory, { recursive: true })
    const settings = { model: "fake/main", ...this.baseConfig(options), ...config }
    writeFileSync(join(directory, "opencode.json"), JSON.stringify(settings))
  }

  protected baseConfig(options: object): object {
    return {
      plugins: [{ package: this.settings.plugin ?? PLUGIN, options }],
      providers: {
        fake: {
          package: "@opencode/ai/providers/openai-compatible",
          settings: { baseURL: this.settings.modelUrl, apiKey: "none" },
          models: { main: MODEL, other: MODEL, reviewer: MODEL },
        },
      },
    }
  }

  /** A scripted reply, with its tool calls as this host spells them. */
  dialect(reply: Reply): Reply {
    return reply
  }

  /** Gives the new session's id. */
  async createSession(directory: string, fields: object): Promise<string> {
    return (await this.api("POST", "/api/session", { location: { directory }, ...fields })).data.id
  }

  async start(): Promise<this> {
    const mode = this.settings.service ? ["--service"] : []
    const child = spawn(this.binary, ["serve", ...mode, "--hostname", "127.0.0.1", "--port", "0"], {
      cwd: this.home,
      env: this.env,
      stdio: ["ignore", "pipe", "pipe"],
    })
    this.process = child
    let output = ""
    for (const stream of [child.stdout, child.stderr])
      stream.on("data", (chunk) => (output += chunk))
    this.url = await until(
      "the host to listen",
      () => {
        if (child.exitCode !== null) throw new Error(`The host exited: ${output}`)
        return /listening on (http\S+)/.exec(output)?.[1]
      },
      120_000,
    )
    if (this.settings.service) {
      // The service makes a password of its own, and publishes it for its clients.
      const file = join(this.home, "state/opencode/service.json")
      this.env.OPENCODE_PASSWORD = JSON.parse(readFileSync(file, "utf8")).password
    }
    return this
  }

  async stop(signal: NodeJS.Signals = "SIGKILL") {
    const child = this.process
    if (!child || child.exitCode !== null || child.signalCode !== null) return
    child.kill(signal)
    await once(child, "exit")
  }

  async dispose() {
    await this.stop()
    rmSync(this.home, { recursive: true, force: true, maxRetries: 5 })
  }

  /** Runs an `opencode` command in this home, and gives what it printed. */
  async cli(...args: string[]): Promise<string> {
    return (await promisify(execFile)(this.binary, args, { cwd: this.home, env: this.env })).stdout
  }

  async api(method: string, path: string, body?: unknown, directory?: string) {
    const url = new URL(path, this.url)
    if (directory) url.searchParams.set(this.directoryParameter, directory)
    const response = await fetch(url, {
      method,
      headers: this.headers,
      ...(body !== undefined && { body: JSON.stringify(body) }),
    })
    const text = await response.text()
    if (!response.ok) throw new HostError(`${method} ${path}: ${response.status} ${text}`)
    return text ? JSON.parse(text) : undefined
  }

  /** The host's events, from now until the loop over them ends. */
  async *events() {
    const [response] = await once(
      get(`${this.url}/api/event`, { headers: this.headers }),
      "response",
    )
    try {
      for await (const line of createInterface(response)) {
        if (line.startsWith("data:")) yield JSON.parse(line.slice("data:".length))
      }
    } finally {
      response.destroy()
    }
  }

  async rpc(directory: string, method: string, input: unknown = {}) {
    return (await this.api("POST", `/api/rpc/steward/${method}`, { input }, directory)).output
  }

  /** Loads a project and gives the state of the plugin there. */
  async load(
    directory: string,
    id = "steward",
    pause?: () => number,
  ): Promise<{ status: string; error?: string }> {
    return until(
      `plugin ${id} to load`,
      async () => {
        const { data } = await this.api("GET", "/api/plugin", undefined, directory)
        return data.find(
          (plugin: { id: string; state: { status: string } }) =>
            plugin.id === id || plugin.state.status === "failed",
        )?.state
      },
      120_000,
      pause,
    )
  }
}
