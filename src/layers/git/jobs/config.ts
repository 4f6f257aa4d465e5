// OpenCode 1 reads no config above a worktree, and OpenCode 2 lets what is inside overrule it. So the
// config that the checkout has not committed goes into the worktree, in the very same places.
import { basename, dirname, join, posix } from "node:path"
import { Effect, FileSystem } from "effect"
import { configPlaces, isProjectConfig } from "../../../domain/localJob/place.ts"
import type { Worktree } from "../../../services/Worktrees.ts"
import { withAbsolutePaths } from "../../hostConfig.ts"
import { replaceIfChanged } from "../../jsonFile.ts"
import { glob } from "../glob.ts"
import { statOf } from "../names.ts"
import { copiesIn, markCopied } from "../output.ts"
import { isWorkFile } from "../worktrees/workFile.ts"
import { listUncommitted } from "./checkout.ts"

/** `records` is where snapshots find what to leave out. */
export const copyConfig = Effect.fnUntraced(function* (
  { directory, path }: Worktree,
  folder: string,
  records: string,
) {
  const fs = yield* FileSystem.FileSystem
  const places = configPlaces(folder).filter((it) => statOf(directory, it) ?? statOf(path, it))
  if (places.length === 0) return
  const site = { top: yield* fs.realPath(path), records }
  const uncommitted = yield* listUncommitted(directory, "traditional", [
    ...places.map((place) => `:(literal)${place}`),
    ":(exclude,glob)**/node_modules/**",
  ])
  const found = yield* Effect.forEach(uncommitted, (name) => filesAt(directory, name))
  // What was copied once follows the checkout from then on, also back to its committed text.
  const names = [...new Set([...found.flat(), ...(yield* copiesIn(site))])].filter(
    // Behind a link, the place in the worktree may be the person's own file.
    (name) => isProjectConfig(folder, name) && isWorkFile(path, dirname(name)),
  )
  if (names.length === 0) return
  yield* markCopied(site, names)
  for (const name of names) yield* mirror(join(directory, name), join(path, name))
})

/** Git gives one name for a link to a folder, and for a repository inside another. */
const filesAt = (top: string, name: string) =>
  statOf(top, `${name}/`)?.isDirectory()
    ? Effect.map(
        glob(["**"], { folder: join(top, name), ignore: ["**/{.git,node_modules}/**"] }),
        (paths) => paths.map((path) => posix.join(name, path)),
      )
    : Effect.succeed([name])

const mirror = Effect.fnUntraced(function* (source: string, copy: string) {
  const fs = yield* FileSystem.FileSystem
  if (!(yield* fs.exists(source))) return yield* fs.remove(copy, { force: true })
  const bytes = /^opencode\.jsonc?$/.test(basename(source))
    ? Buffer.from(withAbsolutePaths(source, yield* fs.readFileString(source)))
    : yield* fs.readFile(source)
  yield* replaceIfChanged(copy, bytes, (yield* fs.stat(source)).mode)
})
