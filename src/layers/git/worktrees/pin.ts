import { createHash } from "node:crypto"
import { isAbsolute, join, normalize, resolve } from "node:path"
import { Effect, FileSystem, Schema } from "effect"
import { DISK_SETTING, readSettings, type Setting } from "../privateDirectory.ts"
import type { Repository } from "./repository.ts"
import { recordFile } from "../../jsonFile.ts"
import { xdgHome } from "../../dataDirectory.ts"

/**
 * The person's git settings, copied before any work began. A worker can run `git config` and edit
 * scripts, so filters, transports and signing take their commands from this copy alone.
 */
export const Pin = Schema.Struct({
  settings: Schema.Array(Schema.Tuple([Schema.String, Schema.String])),
  /** The attributes that are in no commit: the person's own, and those of the clone. */
  globalAttributes: Schema.String,
  cloneAttributes: Schema.String,
  /** By path, in base64: `.lfsconfig`, and the project's scripts that filter commands name. */
  files: Schema.Record(Schema.String, Schema.String),
  /** A digest of git-crypt's keys, which stay where they are. */
  keys: Schema.String,
})
export type Pin = typeof Pin.Type

const TOOL_SETTING =
  /^(filter|lfs|git-crypt|http|url|credential|ssh|protocol|safe|transfer|gpg)\.|^user\.(name|email|signingkey)$|^submodule\..+\.url$|^remote\.origin\.(proxy|proxyauthmethod|lfsurl|lfspushurl)$|^core\.(sshcommand|gitproxy|askpass|longpaths|checkroundtripencoding|excludesfile)$/
const PINNED = new RegExp(`${DISK_SETTING.source}|${TOOL_SETTING.source}`)
const FILTER_COMMAND = /^filter\.(.+)\.(clean|smudge|process)$/
const MAX_SCRIPT_BYTES = 1_000_000

const textOf = (file: string) =>
  FileSystem.FileSystem.use((fs) => Effect.orElseSucceed(fs.readFileString(file), () => ""))

const readScripts = Effect.fnUntraced(function* (directory: string, settings: Pin["settings"]) {
  const fs = yield* FileSystem.FileSystem
  const words = settings
    .filter(([key]) => FILTER_COMMAND.test(key))
    .flatMap(([, command]) => command.split(/[\s"';|&<>=]+|\)["']?\/?/))
    .filter((word) => word !== "" && !isAbsolute(word) && !normalize(word).startsWith(".."))
  const files: Record<string, string> = {}
  for (const path of new Set([".lfsconfig", ...words])) {
    const info = yield* Effect.orElseSucceed(fs.stat(join(directory, path)), () => undefined)
    if (info?.type !== "File" || Number(info.size) > MAX_SCRIPT_BYTES) continue
    files[path] = Buffer.from(yield* fs.readFile(join(directory, path))).toString("base64")
  }
  return files
})

export const keyFolderOf = ({ common }: Repository): string => join(common, "git-crypt")

const digestOfKeys = Effect.fnUntraced(function* (project: Repository) {
  const fs = yield* FileSystem.FileSystem
  const folder = join(keyFolderOf(project), "keys")
  if (!(yield* fs.exists(folder))) return ""
  const names = (yield* fs.readDirectory(folder)).toSorted()
  const hash = createHash("sha256")
  for (const name of names) hash.update(name).update(yield* fs.readFile(join(folder, name)))
  return names.length === 0 ? "" : hash.digest("hex")
})

/** What a pin would hold if it were taken now. */
export const takePin = Effect.fnUntraced(function* (project: Repository) {
  const { directory, common, git } = project
  const settings = yield* readSettings(git, PINNED)
  const named = (yield* git(["config", "--path", "core.attributesFile"], { allow: [1] })).trim()
  return {
    settings,
    globalAttributes: yield* textOf(
      resolve(directory, named || join(xdgHome("CONFIG"), "git/attributes")),
    ),
    cloneAttributes: yield* textOf(join(common, "info", "attributes")),
    files: yield* readScripts(directory, settings),
    keys: yield* digestOfKeys(project),
  } satisfies Pin
})

export const pinFile = recordFile(Pin)

/** A submodule shares the person's settings, less what is about the project's own files. */
export const pinForSubmodule = (pin: Pin): Pin => ({
  ...pin,
  settings: pin.settings.filter(([key]) => !/^(lfs\.(push)?url$|remote\.|submodule\.)/.test(key)),
  cloneAttributes: "",
  files: {},
})

export const valueOf = (pin: Pin | undefined, key: string): string | undefined =>
  pin?.settings.findLast(([name]) => name === key)?.[1]

/** The names of the filters that can run. git-crypt cannot when it is locked or has other keys. */
export const usableFilters = Effect.fnUntraced(function* (project: Repository) {
  const { pin } = project
  if (pin === undefined) return new Set<string>()
  const hasKeys = pin.keys !== "" && pin.keys === (yield* digestOfKeys(project))
  const names = pin.settings.flatMap(([key]) =>
    valueOf(pin, key) === "" ? [] : (FILTER_COMMAND.exec(key)?.[1] ?? []),
  )
  return new Set(names.filter((name) => hasKeys || !isGitCrypt(name)))
})

export const isGitCrypt = (filter: string): boolean => /^git-crypt(-|$)/.test(filter)

/** Git would run a filter among the worker's files, where `./clean.sh` is the worker's script. */
const AWAY_FROM_THE_FILES =
  'cd "$STEWARD_PINNED_FILES" || exit; export GIT_WORK_TREE="$STEWARD_PINNED_FILES"; unset GIT_INDEX_FILE; '

const filterSettings = (pin: Pin, name: string): ReadonlyArray<Setting> => {
  const commands = ["process", "clean", "smudge"].flatMap((kind): ReadonlyArray<Setting> => {
    const key = `filter.${name}.${kind}`
    const command = valueOf(pin, key)
    if (command) return [[key, AWAY_FROM_THE_FILES + command]]
    return kind === "process" ? [] : [[key, "cat"]]
  })
  // When any other filter fails, git takes the file as it is.
  return [...commands, [`filter.${name}.required`, "true"]]
}

/** The pinned settings, as a private git directory needs them. */
export const settingsFor = Effect.fnUntraced(function* (project: Repository, pin: Pin) {
  const filters = yield* usableFilters(project)
  const settings: ReadonlyArray<Setting> = [
    ...pin.settings.filter(([key]) => !key.startsWith("filter.") && key !== "lfs.storage"),
    // Fetches and pushes name an address, to which a remote's own settings do not apply.
    ...pin.settings
      .filter(([key]) => key.startsWith("remote.origin.proxy"))
      .map(([key, value]): Setting => [key.replace("remote.origin", "http"), value]),
    ...[...filters].flatMap((name) => filterSettings(pin, name)),
  ]
  return settings
})
