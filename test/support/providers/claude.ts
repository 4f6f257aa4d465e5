/**
 * Stands in for the `claude` program, which the provider `claude-agent` drives with lines of JSON.
 * It passes each step to the scripted model, with the text that was appended to its system prompt.
 */
import { randomUUID } from "node:crypto"
import { createInterface } from "node:readline"
import type { ChatMessage } from "../model.ts"

interface HostRequest {
  subtype: string
  hooks: Record<string, { hookCallbackIds: string[] }[]>
  appendSystemPrompt?: string
}

interface HostResponse {
  mcp_response: { result?: { content: ChatMessage["content"] } }
}

const [modelUrl] = process.argv.slice(2)
const session_id = randomUUID()
const messages: ChatMessage[] = []
const awaited = new Map<string, (response: HostResponse) => void>()
const usage = { input_tokens: 100, output_tokens: 10 }
let hooks: HostRequest["hooks"] = {}

const send = (line: object) => process.stdout.write(`${JSON.stringify(line)}\n`)
const emit = (type: string, fields: object) =>
  send({ type, uuid: randomUUID(), session_id, parent_tool_use_id: null, ...fields })
const finish = (fields: object) =>
  emit("result", { subtype: "success", is_error: false, num_turns: 1, usage, ...fields })

function askHost(request: object) {
  const request_id = randomUUID()
  send({ type: "control_request", request_id, request })
  return new Promise<HostResponse>((resolve) => awaited.set(request_id, resolve))
}

function control(request: HostRequest): object {
  if (request.subtype === "interrupt") {
    // A turn that waits for a tool goes no further.
    if (awaited.size > 0) finish({ result: "" })
    awaited.clear()
  }
  if (request.subtype !== "initialize") return { rawMaxTokens: 200_000 }
  hooks = request.hooks
  messages.push({ role: "system", content: request.appendSystemPrompt ?? "" })
  const models = [{ value: "sonnet", displayName: "Sonnet" }]
  return { claude_code_version: "2.1.300", account: { tokenSource: "claude.ai" }, models }
}

async function callTool(id: string, name: string, input: unknown) {
  const call = {
    hook_event_name: "PreToolUse",
    tool_use_id: id,
    tool_name: `mcp__opencode__${name}`,
  }
  const [callback_id] = hooks.PreToolUse[0].hookCallbackIds
  await askHost({ subtype: "hook_callback", callback_id, input: call, tool_use_id: id })
  const message = { jsonrpc: "2.0", id, method: "tools/call", params: { name, arguments: input } }
  const { mcp_response } = await askHost({
    subtype: "mcp_message",
    server_name: "opencode",
    message,
  })
  messages.push({
    role: "tool",
    content: mcp_response.result?.content ?? JSON.stringify(mcp_response),
  })
}

function fail(status: number, { message, resetsAt }: { message: string; resetsAt?: number }) {
  if (resetsAt) emit("rate_limit_event", { rate_limit_info: { status: "rejected", resetsAt } })
  finish({ is_error: true, api_error_status: status, result: message })
}

async function step(): Promise<void> {
  const isReview = JSON.stringify(messages[0]).includes("verdict: approved")
  const response = await fetch(`${modelUrl}/chat/completions`, {
    method: "POST",
    headers: isReview ? { "x-parent-session-id": "unknown" } : {},
    body: JSON.stringify({ model: "claude", messages }),
  })
  const body = await response.text()
  if (!response.ok) return fail(response.status, JSON.parse(body).error)
  const { content: text = "", tool_calls } = JSON.parse(/^data: (.*)/.exec(body)![1]).choices[0]
    .delta
  const [call] = tool_calls ?? []
  const input = call && JSON.parse(call.function.arguments)
  const block = call
    ? { type: "tool_use", id: call.id, name: `mcp__opencode__${call.function.name}`, input }
    : { type: "text", text }
  emit("assistant", { message: { id: randomUUID(), role: "assistant", content: [block], usage } })
  if (!call) return void finish({ result: text, stop_reason: "end_turn" })
  emit("stream_event", { event: { type: "message_stop" } })
  await callTool(call.id, call.function.name, input)
  return step()
}

for await (const text of createInterface(process.stdin)) {
  const line = JSON.parse(text)
  if (line.type === "control_request") {
    const { request_id, request } = line
    send({
      type: "control_response",
      response: { subtype: "success", request_id, response: control(request) },
    })
  } else if (line.type === "control_response") {
    awaited.get(line.response.request_id)?.(line.response.response)
    awaited.delete(line.response.request_id)
  } else if (line.type === "user") {
    messages.push({ role: "user", content: line.message.content })
    if (line.priority !== "next") void step()
  }
}
