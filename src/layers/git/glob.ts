import { type Dirent, existsSync, statSync } from "node:fs"
import { readdir } from "node:fs/promises"
import { resolve, sep } from "node:path"
import type { GlobOptions } from "tinyglobby"
import { attempt } from "./content.ts"
import { bytesOf, decodeName, onDisk, statOf } from "./names.ts"

type Entry = Pick<Dirent, "name" | "isDirectory" | "isFile" | "isSymbolicLink">

export interface Search {
  readonly folder: string
  readonly ignore: ReadonlyArray<string>
  /** A path that the person spelled out. Only links along it are followed. */
  readonly named?: string
}

const entry = (name: string, isDirectory: boolean): Entry => ({
  name,
  isDirectory: () => isDirectory,
  isFile: () => !isDirectory,
  isSymbolicLink: () => false,
})

/** Lists a link as a file, and keeps every byte of a name. */
const listFolder = async (folder: string, named: string): Promise<ReadonlyArray<Entry>> => {
  const isFollowed = (name: string): boolean =>
    (named + sep).startsWith(resolve(folder, name) + sep) &&
    existsSync(onDisk(folder, name)) &&
    statSync(onDisk(folder, name)).isDirectory()
  if (folder.isWellFormed()) {
    const found = await readdir(folder, { withFileTypes: true })
    if (found.every(({ name }) => !name.includes("\uFFFD"))) {
      return found.map((one) =>
        one.isSymbolicLink() ? entry(one.name, isFollowed(one.name)) : one,
      )
    }
  }
  const names = await readdir(bytesOf(folder), { encoding: "buffer" })
  return names
    .map((bytes) => decodeName(Buffer.from(bytes).toString("latin1")))
    .map((name) => entry(name, statOf(folder, name)?.isDirectory() === true || isFollowed(name)))
}

/** The files and links that match. The matcher is loaded here, since most sessions never need it. */
export const glob = (patterns: ReadonlyArray<string>, { folder, ignore, named = "" }: Search) =>
  attempt(async (signal) => {
    const list = (path: string, _: unknown, done: (error: unknown, found?: unknown) => void) =>
      void listFolder(path, resolve(folder, named)).then((found) => done(null, found), done)
    const fs = { readdir: list } as GlobOptions["fs"]
    const options = { cwd: folder, dot: true, followSymbolicLinks: false, ignore, signal, fs }
    return (await import("tinyglobby")).glob(patterns, options)
  })
