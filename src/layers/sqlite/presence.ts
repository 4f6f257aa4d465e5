import { randomUUID } from "node:crypto"
import { existsSync, mkdirSync, readdirSync, renameSync, rmSync, writeFileSync } from "node:fs"
import { join } from "node:path"
import { DatabaseSync } from "node:sqlite"
import { Clock, Effect, Result, type Scope } from "effect"
import { type Scheduler } from "../../services/Scheduler.ts"
import { StoreError } from "../../services/store/Database.ts"
import { OWNER_ONLY_DIRECTORY, OWNER_ONLY_FILE } from "../dataDirectory.ts"

export type Presence = Pick<Scheduler["Service"], "owner" | "since" | "isAlive">

const SUFFIX = ".lock"

/**
 * A process shows that it lives by holding a lock on an empty database. The kernel drops the lock
 * at any kind of death, and unlike a pid or a heartbeat it is not fooled by a reboot or a suspend.
 */
export const announcePresence = Effect.fnUntraced(function* (
  dataDirectory: string,
): Effect.fn.Return<Presence, StoreError, Scope.Scope> {
  const directory = join(dataDirectory, "processes")
  const owner = randomUUID()
  const fileOf = (name: string): string => join(directory, name + SUFFIX)

  yield* Effect.acquireRelease(
    Effect.try({
      try: () => {
        mkdirSync(directory, OWNER_ONLY_DIRECTORY)
        removeAbandoned(directory)
        return hold(fileOf(owner))
      },
      catch: (cause) =>
        new StoreError({ message: `Cannot write to ${directory}: ${String(cause)}`, cause }),
    }),
    (lock) =>
      Effect.sync(() => {
        lock.close()
        rmSync(fileOf(owner), { force: true })
      }),
  )

  return {
    owner,
    since: yield* Clock.currentTimeMillis,
    isAlive: (other) => Effect.sync(() => other === owner || isHeld(fileOf(other))),
  }
})

/** Locked under another name first, so that nobody sees the file unlocked and removes it. */
const hold = (file: string): DatabaseSync => {
  const draft = `${file}.new`
  writeFileSync(draft, "", OWNER_ONLY_FILE)
  const lock = new DatabaseSync(draft)
  lock.exec("PRAGMA journal_mode = MEMORY; BEGIN EXCLUSIVE")
  renameSync(draft, file)
  return lock
}

const isHeld = (file: string): boolean => {
  const read = Result.try(() => {
    const probe = new DatabaseSync(file, { readOnly: true })
    try {
      probe.exec("SELECT 1 FROM sqlite_master")
    } finally {
      probe.close()
    }
  })
  return Result.isFailure(read) && existsSync(file)
}

const removeAbandoned = (directory: string): void => {
  for (const name of readdirSync(directory)) {
    const file = join(directory, name)
    if (name.endsWith(SUFFIX) && !isHeld(file)) rmSync(file, { force: true })
  }
}
