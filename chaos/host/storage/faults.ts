import { execFileSync, spawn, spawnSync } from "node:child_process"
import { once } from "node:events"
import { readFileSync, rmSync, writeFileSync } from "node:fs"
import { join } from "node:path"
import { DatabaseSync } from "node:sqlite"

type Repair = () => unknown

export interface Fault {
  name: string
  /** What the message has to name. */
  cause: RegExp
  /** Whether it can also strike while the plugin has the database open. */
  strikesWhileRunning?: boolean
  /** Whether the data directory has to be a file system of its own. */
  needsMount?: boolean
  apply(directory: string): Repair | Promise<Repair>
}

export const databaseIn = (directory: string): string => join(directory, "steward.db")

/** Changes the file's bytes. Steward must leave them so, or the repair would hide a loss. */
function damage(directory: string, change: (file: string) => void): Repair {
  const file = databaseIn(directory)
  const sound = readFileSync(file)
  change(file)
  const damaged = readFileSync(file)
  return () => {
    if (!readFileSync(file).equals(damaged)) throw new Error("The damaged file was written to.")
    writeFileSync(file, sound)
  }
}

const overwrite = (from: number) => (file: string) =>
  writeFileSync(file, readFileSync(file).fill("x", from))

/** In a process of its own, since closing any handle on a file drops all of a process's locks. */
async function lock(directory: string): Promise<Repair> {
  const script = `
    globalThis.database = new (require("node:sqlite").DatabaseSync)(process.argv[1], { timeout: 5000 })
    database.exec("BEGIN IMMEDIATE")
    console.log("locked")
    process.stdin.resume()`
  const holder = spawn(process.execPath, ["--eval", script, databaseIn(directory)])
  await once(holder.stdout, "data")
  return () => holder.kill() && once(holder, "exit")
}

const remount = (directory: string, mode: "ro" | "rw") =>
  execFileSync("mount", ["-o", `remount,bind,${mode}`, directory])

export const FAULTS: Fault[] = [
  {
    name: "a file that is not a database",
    cause: /not a database/,
    apply: (directory) => damage(directory, overwrite(0)),
  },
  {
    name: "a database with corrupt pages",
    cause: /malformed/,
    apply: (directory) => damage(directory, overwrite(4096)),
  },
  {
    name: "a newer database",
    cause: /Update the plugin/,
    apply: (directory) =>
      damage(directory, (file) => {
        using database = new DatabaseSync(file)
        database.exec("INSERT INTO migrations (migration_id, name) VALUES (999, 'future')")
      }),
  },
  { name: "a locked database", cause: /locked/, strikesWhileRunning: true, apply: lock },
  {
    name: "a read-only data directory",
    cause: /read-?only/i,
    needsMount: true,
    apply(directory) {
      remount(directory, "ro")
      return () => remount(directory, "rw")
    },
  },
  {
    name: "a full data directory",
    cause: /full|no space/i,
    strikesWhileRunning: true,
    needsMount: true,
    apply(directory) {
      const filler = join(directory, "filler")
      // It ends with an error once there is no room left.
      spawnSync("dd", ["if=/dev/zero", `of=${filler}`, "bs=4096"])
      return () => rmSync(filler)
    },
  },
]
