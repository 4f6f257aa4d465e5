import { once } from "node:events"
import { createServer, type IncomingMessage, type ServerResponse } from "node:http"
import type { AddressInfo } from "node:net"
import { text as readText } from "node:stream/consumers"

export interface ChatMessage {
  role: "system" | "user" | "assistant" | "tool"
  content: string | null | { type: string; text?: string }[]
}

export type Role = "worker" | "subagent" | "reviewer" | "compaction"

export interface ModelRequest {
  role: Role
  model: string
  sessionID: string
  parentID: string | undefined
  headers: IncomingMessage["headers"]
  raw: string
  messages: ChatMessage[]
  tools: string[]
  system: string
  /** Every message but the system prompt, as one text. */
  text: string
  /** The newest message. */
  last: string
  receivedAt: number
  answeredAt?: number
}

export interface Reply {
  text?: string
  calls?: { name: string; input: unknown }[]
  usage?: { input?: number; cached?: number; output?: number }
  /** `fields` go into the body's `error`, beside the message. */
  error?: { status: number; message: string; headers?: Record<string, string>; fields?: object }
}

export type Responder = (request: ModelRequest) => Reply | Promise<Reply>

export const say = (text: string): Reply => ({ text })
export const call = (name: string, input: unknown = {}): Reply => ({ calls: [{ name, input }] })
export const shell = (command: string): Reply => call("shell", { command })
export const write = (path: string, content: string): Reply => call("write", { path, content })
export const claim = (evidence = "It is done."): Reply =>
  call("update_goal", { status: "complete", evidence })
export const approve = say("verdict: approved\nreason: the evidence shows it\nunmet: none")
export const reject = (reason: string, ...unmet: string[]): Reply =>
  say(
    ["verdict: rejected", `reason: ${reason}`, ...unmet.map((item) => `unmet: ${item}`)].join("\n"),
  )
export const fail = (status: number, message: string, headers?: Record<string, string>): Reply => ({
  error: { status, message, headers },
})
/** A request that is never answered. */
export const hang: Responder = () => new Promise(() => {})

/** Answers with each step in turn, and with a plain stop once they run out. */
export function steps(...script: (Reply | Responder)[]): Responder {
  let next = 0
  return (request) => {
    const step = script[next++] ?? say("Nothing more.")
    return typeof step === "function" ? step(request) : step
  }
}

/** Keeps a reply back until the test calls `release`. */
export function held(reply: Reply): Responder & { release(): void } {
  const { promise, resolve } = Promise.withResolvers<Reply>()
  return Object.assign(() => promise, { release: () => resolve(reply) })
}

export const textOf = ({ content }: ChatMessage): string =>
  typeof content === "string" ? content : (content ?? []).map((part) => part.text ?? "").join("\n")

export interface ScriptedModel {
  url: string
  requests: ModelRequest[]
  close(): void
}

/** An OpenAI-compatible endpoint on loopback whose every answer comes from `respond`. */
export async function startModel(respond: Responder): Promise<ScriptedModel> {
  const requests: ModelRequest[] = []
  const handle = async (incoming: IncomingMessage, response: ServerResponse) => {
    const request = parse(incoming, await readText(incoming))
    const serial = requests.push(request)
    send(response, await respond(request), serial)
    request.answeredAt = performance.now()
  }
  const server = createServer((incoming, response) => {
    handle(incoming, response).catch((error: unknown) => {
      response.writeHead(400).end(JSON.stringify({ error: { message: String(error) } }))
    })
  })
  await once(server.listen(0, "127.0.0.1"), "listening")
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}/v1`,
    requests,
    close: () => server.close().closeAllConnections(),
  }
}

function parse({ headers }: IncomingMessage, raw: string): ModelRequest {
  const body = JSON.parse(raw) as {
    model: string
    messages: ChatMessage[]
    tools?: { function: { name: string } }[]
  }
  const textBy = (keep: (message: ChatMessage) => boolean) => body.messages.filter(keep).map(textOf)
  const conversation = textBy(({ role }) => role !== "system")
  const system = textBy(({ role }) => role === "system").join("\n")
  const parentID = headers["x-parent-session-id"] as string | undefined
  const last = conversation.at(-1) ?? ""
  return {
    role: roleOf(system, last, parentID),
    model: body.model,
    sessionID: String(headers["x-opencode-session-id"]),
    parentID,
    headers,
    raw,
    messages: body.messages,
    tools: (body.tools ?? []).map((tool) => tool.function.name),
    system,
    text: conversation.join("\n"),
    last,
    receivedAt: performance.now(),
  }
}

function roleOf(system: string, last: string, parentID: string | undefined): Role {
  if (/summar/i.test(last) && last.includes("<template>")) return "compaction"
  if (parentID === undefined) return "worker"
  return system.includes("verdict: approved") ? "reviewer" : "subagent"
}

function send(response: ServerResponse, reply: Reply, serial: number) {
  if (reply.error) {
    const { status, message, headers, fields } = reply.error
    response.writeHead(status, { "content-type": "application/json", ...headers })
    response.end(JSON.stringify({ error: { message, ...fields } }))
    return
  }
  const { input = 100, cached = 0, output = 10 } = reply.usage ?? {}
  const toolCalls = reply.calls?.map(({ name, input: args }, index) => ({
    index,
    id: `call_${serial}_${index}`,
    type: "function",
    function: { name, arguments: JSON.stringify(args) },
  }))
  const chunks = [
    {
      choices: [
        { index: 0, delta: { role: "assistant", content: reply.text, tool_calls: toolCalls } },
      ],
    },
    {
      choices: [{ index: 0, delta: {}, finish_reason: toolCalls ? "tool_calls" : "stop" }],
      usage: {
        prompt_tokens: input + cached,
        completion_tokens: output,
        prompt_tokens_details: { cached_tokens: cached },
      },
    },
  ]
  response.writeHead(200, { "content-type": "text/event-stream" })
  for (const chunk of chunks) response.write(`data: ${JSON.stringify(chunk)}\n\n`)
  response.end("data: [DONE]\n\n")
}
