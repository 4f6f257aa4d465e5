import { dirname } from "node:path"
import { Effect, FileSystem } from "effect"
import { OWNER_ONLY_DIRECTORY, OWNER_ONLY_FILE } from "./dataDirectory.ts"

/** Only on a change, since a host reloads whatever uses the file. */
export const replaceSettings = Effect.fnUntraced(function* (file: string, settings: object) {
  const fs = yield* FileSystem.FileSystem
  const text = JSON.stringify(settings, undefined, 2)
  const current = (yield* fs.exists(file)) ? yield* fs.readFileString(file) : "{}"
  if (text === current) return
  yield* fs.makeDirectory(dirname(file), OWNER_ONLY_DIRECTORY)
  yield* fs.writeFileString(`${file}.new`, text, OWNER_ONLY_FILE)
  yield* fs.rename(`${file}.new`, file)
})
