import { createHash } from "node:crypto"
import { basename, join, resolve } from "node:path"

export const shortHash = (text: string): string =>
  createHash("sha256").update(text).digest("hex").slice(0, 12)

/** Stands for a project in the data directory. */
export const nameOf = (directory: string): string =>
  `${basename(resolve(directory))}-${shortHash(resolve(directory))}`

export const homeOf = (dataDirectory: string, directory: string): string =>
  join(dataDirectory, "worktrees", nameOf(directory))
