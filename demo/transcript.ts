import { isStatusLine } from "../src/domain/session.ts"
import type { Session } from "../test/support/session.ts"
import { speak } from "./print.ts"

interface Part {
  type: string
  text?: string
  name?: string
  state?: { input: unknown; content?: Part[]; error?: { message: string } }
}

interface HostMessage {
  id: string
  type: string
  text?: string
  description?: string
  content?: Part[]
}

/** Gives a function that prints whatever the host has added to a session since its last call. */
export function follow(session: Session): () => Promise<void> {
  const printed = new Set<string>()
  return async () => {
    // A status line stays in the inbox until the next turn begins.
    const inbox: { id: string; type: string; payload: object }[] = await session.api(
      "GET",
      "/inbox",
    )
    const messages: HostMessage[] = [
      ...(await session.api("GET", "/context")),
      ...inbox.map(({ id, type, payload }) => ({ id, type, ...payload })),
    ]
    for (const message of messages.filter(({ id }) => !printed.has(id))) {
      printed.add(message.id)
      print(message)
    }
  }
}

function print({ id, type, text = "", description = "", content = [] }: HostMessage) {
  if (type === "synthetic") speak("steward", isStatusLine(id) ? description : text)
  if (type === "assistant") content.forEach(printPart)
}

function printPart({ type, text = "", name = "", state }: Part) {
  if (type === "text") speak("worker", text)
  if (type !== "tool" || state === undefined) return
  speak("worker", `${name} ${JSON.stringify(state.input)}`)
  const result = state.error?.message ?? state.content?.map((part) => part.text).join("\n") ?? ""
  speak(/_(goal|alarm)$/.test(name) ? "steward" : "result", result)
}
