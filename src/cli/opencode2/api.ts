import { randomUUID } from "node:crypto"
import { homedir } from "node:os"
import { join } from "node:path"
import { Deferred, Duration, Effect, FileSystem, Schema, Stream } from "effect"
import { ChildProcess } from "effect/process"
import { preview } from "../../domain/text.ts"
import { xdgHome } from "../../layers/dataDirectory.ts"
import { HostError } from "../Host.ts"
import { decoded, type Endpoint, greet, type Request, type Response, sendTo } from "../http.ts"
import { remark } from "../output.ts"

const Published = Schema.Struct({ url: Schema.String, password: Schema.optional(Schema.String) })

const START_PATIENCE = "2 minutes"

const givenEndpoint = (url: string): Endpoint => ({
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
const publishedEndpoint = FileSystem.FileSystem.use((fs) =>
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

const spawn = (args: Array<string>, options: ChildProcess.CommandOptions) =>
  // On Windows, npm installs a command as a .cmd file, which only a shell can start.
  ChildProcess.make("opencode", args, {
    cwd: homedir(),
    shell: process.platform === "win32",
    ...options,
  })

const opencode = Effect.fnUntraced(function* (args: Array<string>) {
  const child = yield* spawn(args, { stdin: "ignore" })
  const output = yield* Stream.mkString(Stream.decodeText(child.all))
  if ((yield* child.exitCode) !== 0) return yield* cannotStart(preview(output, 500))
  return output.trim()
}, Effect.scoped)

const startService = Effect.gen(function* () {
  yield* remark("Starting OpenCode's service.")
  yield* opencode(["service", "start"])
  return yield* publishedEndpoint
})

/** With `--stdio` it exits when its input closes, and so also if this command is killed. */
const startOwn = Effect.gen(function* () {
  yield* remark("Starting OpenCode for this run.")
  const password = randomUUID()
  const child = yield* spawn(["serve", "--stdio", "--hostname", "127.0.0.1", "--port", "0"], {
    stdin: "pipe",
    env: { OPENCODE_PASSWORD: password },
    extendEnv: true,
    forceKillAfter: "10 seconds",
  })
  const address = yield* Deferred.make<string, HostError>()
  let last = "it exited."
  yield* Stream.splitLines(Stream.decodeText(child.all)).pipe(
    Stream.runForEach((line) => {
      last = line.trim() || last
      const url = /http:\/\/127\.0\.0\.1:\d+/.exec(line)?.[0]
      return url === undefined ? Effect.void : Deferred.succeed(address, url)
    }),
    Effect.onExit(() => Deferred.fail(address, cannotStart(preview(last, 500)))),
    Effect.forkScoped,
  )
  return { url: yield* Deferred.await(address), password, isOwn: true }
})

/** What is started where no service runs: the service, or a server that ends with this command. */
export type Start = "service" | "own"

const startHost = Effect.fnUntraced(
  function* (start: Start) {
    // OpenCode 1 would take "service" for a project to open.
    const version = yield* opencode(["--version"])
    if (version.startsWith("1.")) return yield* noService(version)
    const endpoint: Endpoint = start === "own" ? yield* startOwn : yield* startService
    return endpoint
  },
  Effect.catchTag("PlatformError", ({ reason, message }) =>
    cannotStart(reason._tag === "NotFound" ? "there is no `opencode` on PATH." : message),
  ),
  Effect.timeoutOrElse({
    duration: START_PATIENCE,
    orElse: () => cannotStart(`it did not answer within ${START_PATIENCE}.`),
  }),
)

type ProjectRequest = Request & { readonly directory?: string }

const INFO = "/api/info"

/** OpenCode 2's HTTP API, at `server` or else at the background service. */
export const makeApi = Effect.fnUntraced(function* (server: string | undefined, start: Start) {
  const reach = Effect.flatMap((endpoint: Endpoint) => greet(endpoint, INFO))
  const find =
    server === undefined
      ? Effect.catch(reach(publishedEndpoint), () => reach(startHost(start)))
      : greet(givenEndpoint(server), INFO)
  const platform = yield* Effect.context<Effect.Services<typeof find>>()
  const [found, forget] = yield* Effect.cachedInvalidateWithTTL(
    Effect.provide(find, platform),
    Duration.infinity,
  )

  // A service that was restarted may have another port and password.
  const send = ({ directory, ...request }: ProjectRequest): Effect.Effect<Response, HostError> =>
    Effect.flatMap(found, (endpoint) =>
      sendTo(endpoint, { ...request, query: { "location[directory]": directory } }),
    ).pipe(
      Effect.tapError(({ reason }) => (reason === "unreachable" ? forget : Effect.void)),
      Effect.provide(platform),
    )
  const read = <A>(request: ProjectRequest, as: Schema.Decoder<A>): Effect.Effect<A, HostError> =>
    Effect.flatMap(send(request), decoded(as))

  return { found, send, read }
})
