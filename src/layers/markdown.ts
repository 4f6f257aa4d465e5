import { Script } from "node:vm"
import { fromMarkdown } from "mdast-util-from-markdown"

// The parser is slow to load, so this file is reached only through a dynamic import.

/** Emphasis stays as written, because names like __init__ look like it. */
export const parseMarkdown = (text: string): ReturnType<typeof fromMarkdown> =>
  fromMarkdown(text, { extensions: [{ disable: { null: ["attention"] } }] })

const call = new Script("run()")

/**
 * What `run` gives, or nothing if it runs out of time or stack. A few thousand nested markers keep
 * the parser busy for minutes, and only `vm` can stop it.
 */
export const inTime = <A>(millis: number, run: () => A): A | undefined => {
  try {
    return call.runInNewContext({ run }, { timeout: millis }) as A
  } catch {
    return undefined
  }
}
