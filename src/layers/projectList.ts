import { createHash } from "node:crypto"
import { join } from "node:path"
import { Effect, FileSystem } from "effect"
import { dataDirectory, OWNER_ONLY_DIRECTORY, OWNER_ONLY_FILE } from "./dataDirectory.ts"
import { isBotWorktree } from "./environment.ts"

// A file for each project, which holds its path, so that no two processes ever edit the same list.
const folderOf = (host: string): string => join(dataDirectory(), "projects", host)

export const setListed = Effect.fnUntraced(function* (
  host: string,
  directory: string,
  isListed: boolean,
) {
  const fs = yield* FileSystem.FileSystem
  const file = join(folderOf(host), createHash("sha256").update(directory).digest("hex"))
  if (!isListed) return yield* fs.remove(file, { force: true })
  // A bot loads its own worktrees.
  if (isBotWorktree(dataDirectory(), directory)) return
  yield* fs.makeDirectory(folderOf(host), OWNER_ONLY_DIRECTORY)
  // Without truncating, so that a reader never finds an entry that was whole half written.
  yield* fs.writeFileString(file, directory, {
    ...OWNER_ONLY_FILE,
    flag: (yield* fs.exists(file)) ? "r+" : "w",
  })
})

export const listed = Effect.fnUntraced(function* (host: string) {
  const fs = yield* FileSystem.FileSystem
  if (!(yield* fs.exists(folderOf(host)))) return []
  const names = yield* fs.readDirectory(folderOf(host))
  const [directories] = yield* Effect.partition(
    names.filter((name) => /^[\da-f]{64}$/.test(name)),
    // An entry may be dropped while this reads.
    (name) => fs.readFileString(join(folderOf(host), name)),
  )
  return directories.filter((directory) => directory !== "").toSorted()
})
