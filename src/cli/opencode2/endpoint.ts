import { homedir } from "node:os"
import { join } from "node:path"
import { Effect, FileSystem, Schema, Stream } from "effect"
import { ChildProcess } from "effect/process"
import { preview } from "../../domain/text.ts"
import { HostError } from "../Host.ts"
import type { Endpoint } from "../http.ts"
import { remark } from "../output.ts"
import { xdgHome } from "../../layers/dataDirectory.ts"

const Published = Schema.Struct({ url: Schema.String, password: Schema.optional(Schema.String) })

const START_PATIENCE = "2 minutes"

export const givenEndpoint = (url: string): Endpoint => ({
  url,
  password: process.env["OPENCODE_PASSWORD"] ?? process.env["OPENCODE_SERVER_PASSWORD"],
})

const cannotStart = (cause: string): HostError =>
  new HostError({
    reason: "unreachable",
    problem: `OpenCode's service is not running, and could not be started: ${cause}`,
    fix: "Put OpenCode 2 on PATH and try `opencode service start`, or pass --server.",
  })

/** Where the background service last said that it listens. */
export const publishedEndpoint = FileSystem.FileSystem.use((fs) =>
  fs.readFileString(join(xdgHome("STATE"), "opencode", "service.json")),
).pipe(
  Effect.flatMap(Schema.decodeEffect(Schema.fromJsonString(Published))),
  Effect.mapError(({ message }) => cannotStart(message)),
)

const noService = (version: string): HostError =>
  new HostError({
    reason: "unreachable",
    problem: `OpenCode ${version} has no background service for this command to find.`,
    fix: "Run `opencode serve`, or the TUI with --port, and pass its address as --server.",
  })

const opencode = Effect.fnUntraced(function* (args: Array<string>) {
  // On Windows, npm installs a command as a .cmd file, which only a shell can start.
  const shell = process.platform === "win32"
  const child = yield* ChildProcess.make("opencode", args, {
    cwd: homedir(),
    stdin: "ignore",
    shell,
  })
  const output = yield* Stream.mkString(Stream.decodeText(child.all))
  if ((yield* child.exitCode) !== 0) return yield* cannotStart(preview(output, 500))
  return output.trim()
}, Effect.scoped)

export const startService = Effect.gen(function* () {
  // OpenCode 1 would take "service" for a project to open.
  const version = yield* opencode(["--version"])
  if (version.startsWith("1.")) return yield* noService(version)
  yield* remark("Starting OpenCode's service.")
  yield* opencode(["service", "start"])
}).pipe(
  Effect.catchTag("PlatformError", ({ reason, message }) =>
    cannotStart(reason._tag === "NotFound" ? "there is no `opencode` on PATH." : message),
  ),
  Effect.timeoutOrElse({
    duration: START_PATIENCE,
    orElse: () => cannotStart(`it did not answer within ${START_PATIENCE}.`),
  }),
)
