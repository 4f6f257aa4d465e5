import { basename, dirname, join } from "node:path"
import { Effect, FileSystem, Predicate, Record, Struct } from "effect"
import { SessionError } from "../../services/Sessions.ts"
import { isBelow } from "../environment.ts"
import { gitIn } from "../git/git.ts"
import { readSettings } from "../hostConfig.ts"
import { replaceSettings } from "../jsonFile.ts"
import * as Node from "../node.ts"
import type { Host } from "./Host.ts"

type Settings = Readonly<Record<string, unknown>>

const PLUGIN_ID = "steward"
const FOLDERS = [".", ".opencode"]
const NAMES = ["opencode.json", "opencode.jsonc"]

/**
 * The host reads config files in every folder above a project. So files in the worktrees' parent
 * load the plugin there however it was configured, and bring along the settings that a worktree
 * lacks because git does not track them, such as the user's permission rules.
 */
export const writeWorktreeConfig = Effect.fnUntraced(function* (host: Host, home: string) {
  const plugins = [{ package: yield* ownSource(host), options: host.ctx.options }]
  const projects = foldersNotAbove(home, host.ctx.location.directory)
  for (const folder of FOLDERS) {
    const files = projects.flatMap((project) => NAMES.map((name) => join(project, folder, name)))
    const found = (yield* Effect.forEach(files, untrackedSettings)).reduce(merged, {})
    const settings = { ...found, ...(folder === "." && { plugins }) }
    yield* replaceSettings(join(home, folder, "opencode.json"), settings)
  }
}, Effect.provide(Node.layer))

/** `directory` and those above it, outermost first, whose config does not apply in `home` anyway. */
const foldersNotAbove = (home: string, directory: string): ReadonlyArray<string> =>
  isBelow(directory, home) || dirname(directory) === directory
    ? []
    : [...foldersNotAbove(home, dirname(directory)), directory]

/** As the host merges its files: rules add up, and of any other value the later one wins. */
const merged = (earlier: Settings, later: Settings): Settings =>
  Record.union(earlier, later, (first, second) => {
    if (Array.isArray(first) && Array.isArray(second) && second.every(isRule))
      return [...first, ...second]
    return Predicate.isObject(first) && Predicate.isObject(second) ? merged(first, second) : second
  })

const isRule = Predicate.hasProperty("effect")

/** Under any other spelling the host would see a second plugin with the same id. */
const ownSource = Effect.fnUntraced(function* ({ ctx, call }: Host) {
  const { data } = yield* call(ctx.plugin.list())
  const source = data.find(({ id, state }) => id === PLUGIN_ID && state.status === "active")?.source
  if (source?.type === "package") return source.target
  if (source?.type === "local")
    return source.path.replace(/[\\/](src[\\/])?(server|index)\.[jt]s$/, "")
  return yield* new SessionError({
    reason: "failed",
    message: "Steward cannot tell how it was installed.",
  })
})

const untrackedSettings = Effect.fnUntraced(function* (file: string) {
  const fs = yield* FileSystem.FileSystem
  if (!(yield* fs.exists(file))) return {}
  // Git gives 128 for a folder above the repository.
  const tracked = yield* gitIn(dirname(file))(["ls-files", "--", basename(file)], { allow: [128] })
  if (tracked !== "") return {}
  return Struct.omit(readSettings(file, yield* fs.readFileString(file)), ["plugin", "plugins"])
})
