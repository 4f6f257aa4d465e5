// A worker can edit the project's git config, excludes and attributes, and with them hide a change
// or have git run a program. So whatever reads or writes files runs in a git directory that
// Steward makes: one for each goal's snapshots, and one for each operation on a worktree.
import { join } from "node:path"
import { Effect, FileSystem } from "effect"
import { OWNER_ONLY_DIRECTORY } from "../dataDirectory.ts"
import { type Git, splitZ } from "./git.ts"

export type Setting = readonly [key: string, value: string]

/** Those that say what the project's disk can hold, and for whom. None of them runs a program. */
export const DISK_SETTING =
  /^core\.(autocrlf|eol|filemode|symlinks|ignorecase|precomposeunicode|sharedrepository)$/

/** It sees few of the project's refs, so any housekeeping from here would throw objects away. */
const OWN_SETTINGS: ReadonlyArray<Setting> = Object.entries({
  "core.repositoryFormatVersion": "1",
  "core.splitIndex": "false",
  "core.sparseCheckout": "false",
  "core.ignoreStat": "false",
  "core.safecrlf": "false",
  "extensions.preciousObjects": "true",
  "gc.auto": "0",
  "maintenance.auto": "false",
  "fetch.writeCommitGraph": "false",
  "submodule.recurse": "false",
})

const quoted = (text: string): string =>
  `"${text.replace(/["\\]/g, "\\$&").replaceAll("\n", "\\n")}"`

export const asConfig = (settings: ReadonlyArray<Setting>): string =>
  settings
    .map(([key, value]) => {
      const [, section, subsection, name] = /^([^.]+)(?:\.(.*))?\.([^.]+)$/.exec(key) ?? []
      const heading = subsection === undefined ? section : `${section} ${quoted(subsection)}`
      return `[${heading}]\n${name} = ${quoted(value)}\n`
    })
    .join("")

/** The settings whose key matches, with every `include` and `includeIf` followed. */
export const readSettings = Effect.fnUntraced(function* (git: Git, keys: RegExp) {
  const fields = splitZ(yield* git(["config", "-z", "--list", "--show-scope"]))
  return fields.flatMap((field, at): ReadonlyArray<Setting> => {
    // The environment's settings reach git by themselves.
    if (at % 2 === 0 || fields[at - 1] === "command") return []
    const [key = "", ...value] = field.split("\n")
    return keys.test(key) ? [[key, value.length === 0 ? "true" : value.join("\n")]] : []
  })
})

export const makePrivateDirectory = Effect.fnUntraced(function* (
  path: string,
  objectFormat: string,
  settings: ReadonlyArray<Setting>,
) {
  const fs = yield* FileSystem.FileSystem
  for (const folder of ["refs/heads", "objects/pack", "info"]) {
    yield* fs.makeDirectory(join(path, folder), OWNER_ONLY_DIRECTORY)
  }
  const config = asConfig([...OWN_SETTINGS, ["extensions.objectFormat", objectFormat], ...settings])
  yield* fs.writeFileString(join(path, "HEAD"), "ref: refs/heads/unborn\n")
  yield* fs.writeFileString(join(path, "config"), config)
})
