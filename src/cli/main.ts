import * as NodeRuntime from "@effect/platform-node-shared/NodeRuntime"
import * as NodeStdio from "@effect/platform-node-shared/NodeStdio"
import * as NodeTerminal from "@effect/platform-node-shared/NodeTerminal"
import { Effect, Layer } from "effect"
import { CliConfig, Command, GlobalFlag } from "effect/cli"
import manifest from "../../package.json" with { type: "json" }
import { dataDirectory } from "../layers/dataDirectory.ts"
import * as FileProject from "../layers/FileProject.ts"
import * as GitWorktrees from "../layers/GitWorktrees.ts"
import * as Node from "../layers/node.ts"
import * as OctokitGitHub from "../layers/OctokitGitHub.ts"
import { answer } from "./commands/answer.ts"
import { pause, resume, retry, scan } from "./commands/bot.ts"
import { doctor } from "./commands/doctor.ts"
import { goal } from "./commands/goal.ts"
import { init } from "./commands/init.ts"
import { job } from "./commands/job.ts"
import { moveQueue } from "./commands/moveQueue.ts"
import { once } from "./commands/once.ts"
import { plan } from "./commands/plan.ts"
import { prune } from "./commands/prune.ts"
import { report } from "./commands/report.ts"
import { run } from "./commands/run.ts"
import { status } from "./commands/status.ts"
import { up } from "./commands/up.ts"
import { hostLayer, Server } from "./connect.ts"
import { EXIT, Exited } from "./exit.ts"
import { Json, remark } from "./output.ts"
import { withRunArgumentsRead } from "./runArguments.ts"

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
  Effect.catch(({ message }) => Effect.andThen(remark(message), new Exited({ code: EXIT.usage }))),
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
