import { basename, isAbsolute, relative, resolve, sep } from "node:path"
import { fileURLToPath } from "node:url"
import { Effect, FileSystem, Layer } from "effect"
import { Media } from "../services/Media.ts"
import { MAX_BYTES, refuse, toMediaFile, tooLarge } from "./media/content.ts"
import { download } from "./media/download.ts"
import { type Network, network } from "./media/network.ts"
import * as Node from "./node.ts"

const isInside = (root: string, path: string): boolean => {
  const way = relative(root, path)
  return way.split(sep)[0] !== ".." && !isAbsolute(way)
}

const read = Effect.fnUntraced(
  function* (fs: FileSystem.FileSystem, root: string, source: string) {
    const named = yield* Effect.try({
      try: () => (/^file:/i.test(source) ? fileURLToPath(source) : resolve(root, source)),
      catch: () => refuse(`${source} is not the URL of a local file.`),
    })
    // One answer for both, so that it does not tell which files exist elsewhere.
    const absent = refuse(`${source} is not a file inside the worktree.`)
    const path = yield* Effect.mapError(fs.realPath(named), () => absent)
    if (!isInside(yield* fs.realPath(root), path)) return yield* absent
    const { type, size } = yield* fs.stat(path)
    if (type !== "File") return yield* absent
    if (Number(size) > MAX_BYTES) return yield* tooLarge(source)
    return yield* toMediaFile(basename(named), Buffer.from(yield* fs.readFile(path)))
  },
  Effect.catchTag("PlatformError", ({ message }) => Effect.fail(refuse(message))),
)

export const layerOver = (outside: Network): Layer.Layer<Media> =>
  Layer.effect(
    Media,
    Effect.map(FileSystem.FileSystem, (fs) =>
      Media.of({
        download: (url) => download(outside, url),
        read: (root, source) => read(fs, root, source),
      }),
    ),
  ).pipe(Layer.provide(Node.layer))

export const layer: Layer.Layer<Media> = layerOver(network)
