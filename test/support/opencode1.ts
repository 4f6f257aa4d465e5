import { CHECKOUT, Host, HostError, type HostOptions, MODEL } from "./host.ts"
import type { Reply } from "./model.ts"
import { Session } from "./session.ts"
import { until } from "./wait.ts"

type Call = NonNullable<Reply["calls"]>[number]

function respell({ name, input }: Call): Call {
  const { path, agent, ...rest } = input as Record<string, unknown>
  if (name === "shell") return { name: "bash", input: { description: "A command", ...rest } }
  if (name === "subagent") return { name: "task", input: { subagent_type: agent, ...rest } }
  return ["read", "write", "edit"].includes(name)
    ? { name, input: { filePath: path, ...rest } }
    : { name, input }
}

/** OpenCode 1 behind the interface of the OpenCode 2 host. */
export class OpenCode1Host extends Host {
  protected override readonly directoryParameter = "directory"
  /** The session in each project that carries the calls to Steward. */
  private readonly couriers = new Map<string, Promise<string>>()

  constructor(settings: HostOptions) {
    super(settings)
    Object.assign(this.env, {
      OPENCODE_SERVER_PASSWORD: this.env.OPENCODE_PASSWORD,
      OPENCODE_DISABLE_DEFAULT_PLUGINS: "1",
      OPENCODE_DISABLE_LSP_DOWNLOAD: "1",
      OPENCODE_DISABLE_SHARE: "1",
      // It would install its own plugin package into every config folder.
      npm_config_offline: "true",
    })
  }

  override get tuiCommand(): string[] {
    return [this.binary, "attach", this.url, "--dir", "."]
  }

  protected override baseConfig(options: object): object {
    const fake = {
      npm: "@ai-sdk/openai-compatible",
      options: { baseURL: this.settings.modelUrl, apiKey: "none" },
      models: { main: MODEL, other: MODEL, reviewer: MODEL },
    }
    return { plugin: [[CHECKOUT, options]], provider: { fake }, enabled_providers: ["fake"] }
  }

  override dialect(reply: Reply): Reply {
    return { ...reply, calls: reply.calls?.map(respell) }
  }

  override async createSession(directory: string, fields: object): Promise<string> {
    return (await this.api("POST", "/session", fields, directory)).id
  }

  override async rpc(directory: string, method: string, input: unknown = {}) {
    const courier =
      this.couriers.get(directory) ?? this.createSession(directory, { title: "Calls" })
    this.couriers.set(directory, courier)
    const part = { type: "text", text: "", ignored: true, metadata: { steward: { method, input } } }
    const path = `/session/${await courier}/message`
    const { parts } = await this.api("POST", path, { noReply: true, parts: [part] })
    const { output, error } = parts[0].metadata.steward
    if (output === undefined) throw new HostError(error ?? "Steward did not answer")
    return output
  }

  override async load(directory: string) {
    const tools: string[] = await this.api("GET", "/experimental/tool/ids", undefined, directory)
    return { status: tools.includes("update_goal") ? "active" : "failed" }
  }
}

interface Message {
  info: { id: string; role: string; agent: string }
  parts: { type: string; text?: string; ignored?: boolean }[]
}

export class OpenCode1Session extends Session {
  override api(method: string, path: string, body?: unknown) {
    return this.stage.host.api(method, `/session/${this.id}${path}`, body)
  }

  /** The host answers a command after its turn, and one with no turn with an error. */
  override async command(name: string, text = "", files: { uri: string; name?: string }[] = []) {
    const before = this.requests().length
    const parts = files.map(({ uri, name: filename }) => ({
      type: "file",
      mime: "text/plain",
      url: uri,
      filename,
    }))
    const { agent } = await this.api("GET", "")
    let isAnswered = false
    void this.api("POST", "/command", { command: name, arguments: text, parts, agent })
      .catch(() => {})
      .finally(() => (isAnswered = true))
    await until(`/${name} to be taken`, () => isAnswered || this.requests().length > before)
  }

  override async prompt(text: string) {
    const { agent } = await this.api("GET", "")
    await this.api("POST", "/prompt_async", { agent, parts: [{ type: "text", text }] })
  }

  /** A call is a whole prompt to this host, so polling with calls would starve the goal. */
  override async reaches(status: string, reason?: string, timeoutMillis?: number) {
    const read = () =>
      this.stage.sql("SELECT * FROM goals WHERE sessionID = ? ORDER BY ordinal DESC", this.id)[0]
    const isThere = (row = read()) =>
      row?.status === status && (reason ?? row.reason) === row.reason
    await until(`${status} ${reason ?? ""}`, () => isThere(), timeoutMillis).catch(
      (error: Error) => {
        throw new Error(`${error.message}\n${this.stage.log().slice(-2000)}`)
      },
    )
    return super.reaches(status, reason)
  }

  override interrupt() {
    return this.api("POST", "/abort")
  }

  override async decide(reply: "once" | "reject") {
    const { id } = await until("a request", async () => {
      const open: { id: string; sessionID: string }[] = await this.inProject("GET", "/permission")
      return open.find(({ sessionID }) => sessionID === this.id)
    })
    await this.inProject("POST", `/permission/${id}/reply`, { reply })
  }

  override async idle() {
    await until("idleness", async () => !(await this.inProject("GET", "/session/status"))[this.id])
  }

  messages(): Promise<Message[]> {
    return this.api("GET", "/message")
  }

  override async lines(): Promise<string[]> {
    const parts = (await this.messages()).flatMap((message) => message.parts)
    return parts.flatMap(({ ignored, text = "" }) => (ignored ? [text] : []))
  }

  private inProject(method: string, path: string, body?: unknown) {
    return this.stage.host.api(method, path, body, this.repository.directory)
  }
}
