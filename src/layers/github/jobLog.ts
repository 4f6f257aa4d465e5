import { Effect } from "effect"

const KEPT_CHARACTERS = 1_000_000
const TIMEOUT = "30 seconds"

const readEnd = async (url: string, signal: AbortSignal): Promise<string> => {
  const reply = await fetch(url, { signal, redirect: "error" })
  if (!reply.ok || reply.body === null) return ""
  let text = ""
  for await (const piece of reply.body.pipeThrough(new TextDecoderStream())) {
    text += piece
    if (text.length > 2 * KEPT_CHARACTERS) text = text.slice(-KEPT_CHARACTERS)
  }
  return text
}

/** The end of a log that the forge keeps at a signed address, which is sent no credential. */
export const downloadLog = (api: string, address: string): Effect.Effect<string> =>
  address.startsWith("https://") || address.startsWith(`${new URL(api).origin}/`)
    ? Effect.tryPromise((signal) => readEnd(address, signal)).pipe(
        Effect.timeout(TIMEOUT),
        Effect.orElseSucceed(() => ""),
      )
    : Effect.succeed("")
