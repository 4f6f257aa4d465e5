import type { ModelRequest } from "../test/support/model.ts"

const sum = (values: number[]): number => values.reduce((total, value) => total + value, 0)

export const bytesSent = (requests: ModelRequest[]): number =>
  sum(requests.map(({ raw }) => Buffer.byteLength(raw)))

/** What an ideal prefix cache, empty at first, would not have held. */
export function bytesUncached(requests: ModelRequest[]): number {
  const prompts = requests.map(inCacheOrder)
  return sum(
    prompts.map((prompt, index) => {
      const shared = prompts.slice(0, index).map((earlier) => sharedPrefix(earlier, prompt))
      return prompt.length - Math.max(0, ...shared)
    }),
  )
}

/** Providers cache by model, and then in the order of tools, system prompt and messages. */
function inCacheOrder({ raw }: ModelRequest): Buffer {
  const { model, tools = [], messages } = JSON.parse(raw)
  return Buffer.from(JSON.stringify([model, tools, messages]))
}

function sharedPrefix(left: Buffer, right: Buffer): number {
  let length = 0
  while (length < left.length && left[length] === right[length]) length++
  return length
}

/** The length of the JSON that declares these tools in a request. */
export function toolCharacters({ raw }: ModelRequest, names: ReadonlySet<string>): number {
  const tools: { function: { name: string } }[] = JSON.parse(raw).tools
  return JSON.stringify(tools.filter((tool) => names.has(tool.function.name))).length
}
