import { randomUUID } from "node:crypto"
import { dirname } from "node:path"
import { Effect, FileSystem, Schema } from "effect"
import { OWNER_ONLY_DIRECTORY, OWNER_ONLY_FILE } from "./dataDirectory.ts"

/** Another process never sees half of the file. */
const replaceFile = Effect.fnUntraced(function* (
  file: string,
  bytes: Uint8Array,
  mode: number = OWNER_ONLY_FILE.mode,
) {
  const fs = yield* FileSystem.FileSystem
  const draft = `${file}.${randomUUID()}`
  yield* fs.makeDirectory(dirname(file), OWNER_ONLY_DIRECTORY)
  yield* fs.writeFile(draft, bytes, { mode }).pipe(
    Effect.andThen(fs.rename(draft, file)),
    Effect.onError(() => Effect.ignore(fs.remove(draft))),
  )
})

/** A kind of JSON file in the data directory. */
export const recordFile = <A, I>(schema: Schema.Codec<A, I>) => {
  const json = Schema.fromJsonString(schema)
  return {
    /** Undefined if there is none. */
    read: Effect.fnUntraced(function* (file: string) {
      const fs = yield* FileSystem.FileSystem
      if (!(yield* fs.exists(file))) return undefined
      return yield* Schema.decodeEffect(json)(yield* fs.readFileString(file))
    }),
    write: (file: string, value: A) =>
      Effect.flatMap(Schema.encodeEffect(json)(value), (text) =>
        replaceFile(file, Buffer.from(text)),
      ),
  }
}

/** Only on a change, since a host reloads whatever uses the file. */
export const replaceIfChanged = Effect.fnUntraced(function* (
  file: string,
  bytes: Uint8Array,
  mode?: number,
) {
  const fs = yield* FileSystem.FileSystem
  if ((yield* fs.exists(file)) && Buffer.compare(yield* fs.readFile(file), bytes) === 0) return
  yield* replaceFile(file, bytes, mode)
})

export const replaceSettings = Effect.fnUntraced(function* (file: string, settings: object) {
  const fs = yield* FileSystem.FileSystem
  const text = JSON.stringify(settings, undefined, 2)
  if (text !== "{}" || (yield* fs.exists(file))) yield* replaceIfChanged(file, Buffer.from(text))
})
