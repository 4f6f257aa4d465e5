import { join } from "node:path"
import { Effect, FileSystem, Result } from "effect"
import { Command } from "effect/cli"
import { failed, type Finding, ok, skipped } from "../../domain/Finding.ts"
import { dataDirectory } from "../../layers/dataDirectory.ts"
import { examineSpace } from "../../layers/space.ts"
import { examineBot } from "../../programs/doctor/bot.ts"
import { answer, EXIT, Exited } from "../output.ts"
import { Host, type HostError } from "../Host.ts"
import { projectRoot } from "../project.ts"

const NEEDS_PLUGIN = "Only the running plugin can tell."
const STATUS_WIDTH = 9
const NAME_WIDTH = 16

const fromError = (name: string, { problem, fix }: HostError): Finding =>
  failed(name, problem, fix ?? "Give the plugin and this command the same version of Steward.")

const examineHost = Host.use(({ about }) => about).pipe(
  Effect.map(({ url, version, needs }) => {
    const detail = `OpenCode ${version} at ${url}`
    return needs === undefined
      ? ok("host", detail)
      : failed("host", `${detail} is older than ${needs}.`, "Run `opencode upgrade`.")
  }),
)

/** Clients never open the database, so this goes by the file's permissions and the plugin's word. */
const examineDatabaseFile = Effect.fnUntraced(function* (pluginProblem: string) {
  const fs = yield* FileSystem.FileSystem
  const file = join(dataDirectory(), "steward.db")
  const isThere = yield* Effect.orElseSucceed(fs.exists(file), () => true)
  if (isThere && (yield* Effect.isFailure(fs.access(file, { readable: true, writable: true })))) {
    const fix = "Make it and its folder yours, and let your account read and write them."
    return failed("database", `You may not read and write ${file}.`, fix)
  }
  if (!pluginProblem.includes("steward.db")) return skipped("database", NEEDS_PLUGIN)
  const fix = "If it is newer than Steward, update Steward. If damaged, move it away to start anew."
  return failed("database", `The plugin cannot open ${file}.`, fix)
})

/** All that can be found out with no plugin to ask. */
const examineAlone = Effect.fnUntraced(function* (directory: string, problem: string) {
  const ofBot = yield* examineBot(directory, () => false)
  return [
    skipped("reviewer", NEEDS_PLUGIN),
    skipped("reviewer tools", NEEDS_PLUGIN),
    yield* examineDatabaseFile(problem),
    ...ofBot.map((finding) =>
      finding.name === "token" && finding.status !== "skipped"
        ? { ...finding, detail: `In this shell: ${finding.detail}` }
        : finding,
    ),
  ]
})

const examine = Effect.fnUntraced(function* (directory: string) {
  const host = yield* Host
  const ofHost = yield* Effect.result(examineHost)
  if (Result.isFailure(ofHost)) {
    const plugin = skipped("plugin", "There is no host to ask.")
    return [fromError("host", ofHost.failure), plugin, ...(yield* examineAlone(directory, ""))]
  }
  const rest = yield* Effect.matchEffect(host.call(directory, "diagnose", {}), {
    onSuccess: (findings) => Effect.succeed([ok("plugin", `Loaded in ${directory}`), ...findings]),
    onFailure: (error) =>
      Effect.map(examineAlone(directory, error.problem), (findings) => [
        fromError("plugin", error),
        ...findings,
      ]),
  })
  return [ofHost.success, ...rest]
})

const describe = ({ status, name, detail, fix }: Finding): string =>
  [
    status.padEnd(STATUS_WIDTH) + name.padEnd(NAME_WIDTH) + detail,
    ...(fix === null ? [] : [`Fix: ${fix}`]),
  ]
    .join("\n")
    .replaceAll("\n", `\n${" ".repeat(STATUS_WIDTH + NAME_WIDTH)}`)

export const doctor = Command.make(
  "doctor",
  {},
  Effect.fnUntraced(function* () {
    const findings = [...(yield* examine(yield* projectRoot)), yield* examineSpace(dataDirectory())]
    const isHealthy = findings.every(({ status }) => status !== "failed")
    yield* answer({ ok: isHealthy, findings }, findings.map(describe).join("\n"))
    if (!isHealthy) return yield* new Exited({ code: EXIT.error })
  }),
).pipe(Command.withDescription("Check the setup, and say how to fix what is wrong"))
