// Writes single files into a work tree, where any folder on the way may have become a link.
import { randomUUID } from "node:crypto"
import * as disk from "node:fs/promises"
import { posix } from "node:path"
import { Effect } from "effect"
import { attempt, digestOf } from "./content.ts"
import { onDisk, statOf } from "./names.ts"
import type { Original } from "./originals.ts"

/** The folders that lead to a path, the innermost first. */
const foldersTo = (path: string): ReadonlyArray<string> => {
  const folder = posix.dirname(path)
  return folder === "." ? [] : [folder, ...foldersTo(folder)]
}

/** True unless a file or a link stands where one of the path's folders should be. */
export const isReachable = (top: string, path: string): boolean =>
  foldersTo(path).every((folder) => statOf(top, folder)?.isDirectory() ?? true)

/** The same text for files of the same content and mode. Undefined where there is no file. */
export const versionOf = Effect.fnUntraced(function* (top: string, path: string) {
  const stat = isReachable(top, path) ? statOf(top, path) : undefined
  if (stat === undefined || stat.isDirectory()) return undefined
  return `${stat.mode} ${yield* digestOf(top, path)}`
})

/** Has `write` make a draft beside the path, so that a crash never leaves half a file there. */
const replace = (top: string, path: string, write: (draft: Buffer) => Promise<void>) =>
  attempt(async () => {
    const folder = posix.dirname(path)
    const draft = onDisk(top, `${folder}/.steward-${randomUUID()}`)
    await disk.mkdir(onDisk(top, folder), { recursive: true })
    try {
      await write(draft)
      await disk.rename(draft, onDisk(top, path))
    } finally {
      await disk.rm(draft, { force: true })
    }
  }).pipe(Effect.uninterruptible)

export const writeOriginal = (top: string, path: string, { bytes, isLink, mode }: Original) =>
  replace(top, path, async (draft) => {
    if (isLink) return disk.symlink(bytes, draft)
    await disk.writeFile(draft, bytes, { mode })
    await disk.chmod(draft, mode)
  })

/** Copies a file with its mode, or a link as a link. */
export const copyPath = (from: string, to: string, path: string) =>
  replace(to, path, async (draft) => {
    const source = onDisk(from, path)
    const stat = await disk.lstat(source)
    if (stat.isSymbolicLink()) return disk.symlink(await disk.readlink(source, "buffer"), draft)
    await disk.copyFile(source, draft)
    await disk.chmod(draft, stat.mode & 0o7777)
  })

/** Also removes the folders that this leaves empty, as git does, but never `kept`. */
export const removePath = Effect.fnUntraced(function* (top: string, path: string, kept: string) {
  yield* attempt(() => disk.unlink(onDisk(top, path)))
  for (const folder of foldersTo(path)) {
    if (folder === kept) return
    if (yield* Effect.isFailure(attempt(() => disk.rmdir(onDisk(top, folder))))) return
  }
})
