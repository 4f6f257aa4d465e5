import { Effect } from "effect"
import { TestClock } from "effect/testing"
import { noteToolCall } from "../../src/programs/goal/turns.ts"
import type { Files, Repository } from "./repository.ts"
import { claim, reviewing } from "./reviewing.ts"
import { goalCommand, SESSION } from "./simulation.ts"
import { useScratch } from "./workspace.ts"

type Call = [tool: string, input: unknown, output?: string, failed?: boolean]

export interface Story {
  objective?: string
  before: Files
  after?: Files
  /** Work that is not a write. */
  also?: (repository: Repository) => unknown
  calls?: (repository: Repository) => Call[]
  git?: boolean
}

/** Gives the reviewer's first request, and a reader of its sections. */
async function firstRequest(
  scratch: string,
  { objective = "Do it", before, after = {}, ...story }: Story,
) {
  const { simulation, requests, repository } = reviewing(scratch, before, [], { git: story.git })
  const work = Effect.gen(function* () {
    yield* goalCommand(`-- ${objective}`)
    repository.write(after)
    story.also?.(repository)
    for (const [tool, input, output = "", failed = false] of story.calls?.(repository) ?? []) {
      yield* noteToolCall(SESSION, { tool, input, output, failed })
    }
    yield* claim
  })
  await Effect.runPromise(Effect.provide(simulation.provide(work), TestClock.layer()))
  const text = requests[0]!
  const all = (name: string) =>
    Array.from(
      text.matchAll(new RegExp(`^<(${name}-\\w+)>\\n([^]*?)\\n</\\1>`, "gm")),
      (found) => found[2]!,
    )
  return { text, all, section: (name: string) => all(name).join("\n") }
}

/** Gives `firstRequest`, in a scratch folder that lasts for the file. */
export function useFirstRequest() {
  const scratch = useScratch()
  return (story: Story) => firstRequest(scratch, story)
}

export const lines = (amount: number, line: (n: number) => string) =>
  Array.from({ length: amount }, (_, n) => `${line(n)}\n`).join("")
