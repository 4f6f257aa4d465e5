import { randomUUID } from "node:crypto"
import { dirname } from "node:path"
import { Effect, FileSystem, Schema } from "effect"
import { OWNER_ONLY_DIRECTORY } from "../dataDirectory.ts"

/** A JSON file in the data directory. Another process never sees half of one. */
export const recordFile = <A, I>(schema: Schema.Codec<A, I>) => {
  const json = Schema.fromJsonString(schema)
  return {
    /** Undefined if there is none. */
    read: Effect.fnUntraced(function* (file: string) {
      const fs = yield* FileSystem.FileSystem
      if (!(yield* fs.exists(file))) return undefined
      return yield* Schema.decodeEffect(json)(yield* fs.readFileString(file))
    }),
    write: Effect.fnUntraced(function* (file: string, value: A) {
      const fs = yield* FileSystem.FileSystem
      const draft = `${file}.${randomUUID()}`
      const text = yield* Schema.encodeEffect(json)(value)
      yield* fs.makeDirectory(dirname(file), OWNER_ONLY_DIRECTORY)
      yield* fs.writeFileString(draft, text).pipe(
        Effect.andThen(fs.rename(draft, file)),
        Effect.onError(() => Effect.ignore(fs.remove(draft))),
      )
    }),
  }
}
