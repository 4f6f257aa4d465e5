import { statSync } from "node:fs"
import { Cause, Effect, Exit, Predicate } from "effect"
import { SqlError } from "effect/sql"
import { rootCause, storeError } from "../sql/table.ts"
import type { Store } from "../../services/Store.ts"
import { StoreError } from "../../services/store/Database.ts"

/** Gives a test of whether the database's files are still those that are open now. */
export const watchFiles = (file: string): (() => boolean) => {
  const identify = (): string =>
    [file, `${file}-wal`].map((path) => statSync(path, { throwIfNoEntry: false })?.ino).join()
  const opened = identify()
  return () => identify() === opened
}

type Health = Pick<Store["Service"], "transaction" | "problem">

/** SQLite goes on writing to files that were deleted, and all of that would be gone at the restart. */
export const guardWrites = (
  transaction: Health["transaction"],
  file: string,
  isInPlace: () => boolean,
): Health => {
  const deleted = `${file} was deleted or replaced while OpenCode was running, so nothing can be saved. Restart OpenCode.`
  let lastFailure: string | undefined
  return {
    problem: Effect.sync(() => (isInPlace() ? lastFailure : deleted)),
    transaction: (body) =>
      Effect.suspend(() =>
        isInPlace() ? transaction(body) : Effect.fail(new StoreError({ message: deleted })),
      ).pipe(
        Effect.onExit((exit) =>
          Effect.sync(() => {
            if (Exit.isSuccess(exit)) lastFailure = undefined
            else lastFailure = databaseFailureIn(exit.cause) ?? lastFailure
          }),
        ),
      ),
  }
}

/** The driver reports a commit that fails as a defect. */
const databaseFailureIn = (cause: Cause.Cause<unknown>): string | undefined => {
  const error = Cause.squash(cause)
  if (SqlError.isSqlError(error)) return storeError(error).message
  return Predicate.isTagged(error, "StoreError") ? rootCause(error) : undefined
}
