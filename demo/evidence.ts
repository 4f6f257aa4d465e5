import type { ModelRequest } from "../test/support/model.ts"

/** One section of the evidence that Steward sent to a reviewer. */
export function sectionOf({ last }: ModelRequest, name: string): string {
  const code = /The section code is (\w+)/.exec(last)?.[1]
  return new RegExp(`<${name}-${code}>\\n([^]*?)\\n</${name}-${code}>`).exec(last)?.[1] ?? ""
}
