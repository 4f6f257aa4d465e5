import { Effect, FileSystem } from "effect"
import { Command } from "effect/cli"
import { Project } from "../../services/Project.ts"
import { answer, EXIT, Exited } from "../output.ts"
import { Host, ping } from "../Host.ts"

const AT_ONCE = 4

interface Loading {
  readonly directory: string
  readonly status: "loaded" | "missing" | "failed"
  readonly problem: string | null
}

const load = Effect.fnUntraced(function* (directory: string) {
  const fs = yield* FileSystem.FileSystem
  // It stays on the list, since its disk may only be late.
  if (!(yield* Effect.orElseSucceed(fs.exists(directory), () => true))) {
    return { directory, status: "missing", problem: null } satisfies Loading
  }
  return yield* Effect.match(ping(directory), {
    onSuccess: (): Loading => ({ directory, status: "loaded", problem: null }),
    onFailure: ({ message }): Loading => ({ directory, status: "failed", problem: message }),
  })
})

const describe = ({ directory, status, problem }: Loading): string =>
  [`${status.padEnd(8)}${directory}`, ...(problem?.split("\n") ?? [])].join("\n        ")

export const up = Command.make(
  "up",
  {},
  Effect.fnUntraced(function* () {
    const host = yield* Host
    const project = yield* Project
    yield* host.about
    const projects = yield* Effect.forEach(yield* project.listed(host.family), load, {
      concurrency: AT_ONCE,
    })
    const text = projects.map(describe).join("\n") || "No project has a bot or pending work."
    yield* answer({ projects }, text)
    if (projects.some(({ status }) => status === "failed")) {
      return yield* new Exited({ code: EXIT.error })
    }
  }),
).pipe(Command.withDescription("Load every project that has a bot or pending work"))
