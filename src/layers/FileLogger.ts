import { appendFileSync, renameSync, statSync } from "node:fs"
import { join } from "node:path"
import { type Layer, Logger, Result } from "effect"
import { OWNER_ONLY_FILE } from "./dataDirectory.ts"

const MAX_BYTES = 5_000_000

/** Unbuffered, so that the lines before a kill -9 are there. One older file is kept. */
const append = (file: string, line: string): void => {
  const size = statSync(file, { throwIfNoEntry: false })?.size ?? 0
  if (size >= MAX_BYTES) renameSync(file, `${file}.1`)
  appendFileSync(file, `${line}\n`, OWNER_ONLY_FILE)
}

export const layer = (directory: string): Layer.Layer<never> =>
  Logger.layer([
    // A log that cannot be written must not fail the work that it describes.
    Logger.map(Logger.formatLogFmt, (line) =>
      Result.try(() => append(join(directory, "steward.log"), line)),
    ),
  ])
