import { lstatSync, realpathSync } from "node:fs"
import { basename, dirname, isAbsolute, join, relative, resolve } from "node:path"

/** Where a path leads, though its last parts may not exist yet. Throws at a link to nothing. */
export const destinationOf = (path: string): string =>
  lstatSync(path, { throwIfNoEntry: false }) === undefined
    ? join(destinationOf(dirname(path)), basename(path))
    : realpathSync(path)

/** Whether a path leads to a file of the worktree, links followed, that is not git's own. */
export const isWorkFile = (worktree: string, path: string): boolean => {
  if (path === "" || path.startsWith("~")) return false
  try {
    const inside = relative(realpathSync(worktree), destinationOf(resolve(worktree, path)))
    const parts = inside.toLowerCase().split(/[\\/]/)
    return !isAbsolute(inside) && parts[0] !== ".." && !parts.includes(".git")
  } catch {
    return false
  }
}
