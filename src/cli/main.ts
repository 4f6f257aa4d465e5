import * as NodeRuntime from "@effect/platform-node-shared/NodeRuntime"
import * as NodeStdio from "@effect/platform-node-shared/NodeStdio"
import * as NodeTerminal from "@effect/platform-node-shared/NodeTerminal"
import { Effect, Layer, Option } from "effect"
import { CliConfig, Command, Flag, GlobalFlag } from "effect/cli"
import { FetchHttpClient } from "effect/http"
import manifest from "../../package.json" with { type: "json" }
import { dataDirectory } from "../layers/dataDirectory.ts"
import * as FileProject from "../layers/FileProject.ts"
import * as GitWorktrees from "../layers/GitWorktrees.ts"
import * as Node from "../layers/node.ts"
import * as OctokitGitHub from "../layers/OctokitGitHub.ts"
import { answer } from "./commands/answer.ts"
import { moveQueue, pause, resume, retry, scan } from "./commands/bot.ts"
import { doctor } from "./commands/doctor.ts"
import { goal } from "./commands/goal.ts"
import { init } from "./commands/init.ts"
import { job } from "./commands/job.ts"
import { once } from "./commands/once.ts"
import { plan } from "./commands/plan.ts"
import { prune } from "./commands/prune.ts"
import { report } from "./commands/report.ts"
import { run } from "./commands/run.ts"
import { status } from "./commands/status.ts"
import { up } from "./commands/up.ts"
import { Host } from "./Host.ts"
import * as OpenCode1 from "./opencode1/host.ts"
import type { Start } from "./opencode2/api.ts"
import * as OpenCode2 from "./opencode2/host.ts"
import { EXIT, Json, misused, remark } from "./output.ts"
import { withRunArgumentsRead } from "./runArguments.ts"

const Server = GlobalFlag.Setting("server")({
  flag: Flag.String("server").pipe(
    Flag.withMetavar("URL"),
    Flag.withDescription("Use this OpenCode server in place of the background service"),
    Flag.filter(
      (url) => /^https?:\/\/[^@]+$/.test(url) && URL.canParse(url),
      () => "an address like http://127.0.0.1:4096",
    ),
    Flag.optional,
  ),
})

const connect = Effect.fnUntraced(function* (start: Start) {
  const server = Option.getOrUndefined(yield* Server)
  const old = server === undefined ? Option.none() : yield* OpenCode1.findAt(server)
  return yield* Option.isSome(old) ? OpenCode1.make(old.value) : OpenCode2.make(server, start)
})

/** Either OpenCode at `--server`, or else the background service, which only OpenCode 2 has. */
const hostLayer = (start: Start) =>
  Layer.provide(Layer.effect(Host, connect(start)), FetchHttpClient.layer)

const steward = Command.make("opencode-steward").pipe(
  Command.withDescription(manifest.description),
  Command.withSubcommands([
    status,
    report,
    answer,
    run,
    goal,
    job,
    plan,
    init,
    Command.provide(once, hostLayer("own")),
    scan,
    pause,
    resume,
    retry,
    moveQueue,
    up,
    doctor,
    prune,
  ]),
  Command.provide(hostLayer("service")),
  Command.withGlobalFlags([Json, Server]),
)

const services = Layer.mergeAll(
  Node.layer,
  NodeStdio.layer,
  NodeTerminal.layer,
  FileProject.layer,
  GitWorktrees.layer(dataDirectory()),
  OctokitGitHub.layer,
  CliConfig.layer({ builtIns: [GlobalFlag.Help, GlobalFlag.Version, GlobalFlag.Completions] }),
)

Effect.fromResult(withRunArgumentsRead(process.argv.slice(2))).pipe(
  Effect.catch(({ message }) => misused(message)),
  Effect.flatMap(Command.runWith(steward, { version: manifest.version })),
  Effect.as(EXIT.ok),
  Effect.catchTags({
    Exited: ({ code }) => Effect.succeed(code),
    // A global flag's wrong value comes on its own, with no help.
    InvalidValue: ({ message }) => Effect.as(remark(message), EXIT.usage),
    ShowHelp: ({ errors }) => Effect.succeed(errors.length === 0 ? EXIT.ok : EXIT.usage),
  }),
  Effect.catch(({ message }) => Effect.as(remark(message), EXIT.error)),
  // Exiting outright would cut off output that a pipe has yet to take.
  Effect.flatMap((code) => Effect.sync(() => (process.exitCode = code))),
  Effect.provide(services),
  NodeRuntime.runMain,
)
