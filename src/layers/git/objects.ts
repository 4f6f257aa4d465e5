import { linkSync, mkdirSync, readdirSync } from "node:fs"
import { join } from "node:path"
import { Effect, FileSystem } from "effect"
import { type Git, withEnvironment } from "./git.ts"
import { borrowing, type Shadow } from "./shadow.ts"

const LOOSE_FOLDER = /^[0-9a-f]{2}$/
const OBJECT_FILE = /^([0-9a-f]+|[^.].*\.(pack|idx))$/

/**
 * Gives the shadow its own hold on the objects of `tree`, which no `git gc` in the project can
 * undo. Hard links take no room and next to no time. Where there can be none, it takes a copy.
 */
export const ownObjects = Effect.fnUntraced(function* (
  shadow: Shadow,
  objects: string,
  tree: string,
) {
  const fs = yield* FileSystem.FileSystem
  const copy = copyObjects(shadow, shadow.git, [tree])
  if (yield* fs.exists(join(objects, "info", "alternates"))) return yield* copy
  yield* Effect.catch(linkObjects(objects, join(shadow.directory, "objects")), () => copy)
})

const linkObjects = Effect.fnUntraced(function* (from: string, to: string) {
  const loose = (yield* Effect.try(() => readdirSync(from))).filter((name) =>
    LOOSE_FOLDER.test(name),
  )
  // Packs come last, since a collection that runs meanwhile moves objects there.
  for (const folder of [...loose, "pack"]) {
    yield* Effect.try(() => {
      mkdirSync(join(to, folder), { recursive: true })
      const owned = new Set(readdirSync(join(to, folder)))
      for (const name of readdirSync(join(from, folder))) {
        if (!OBJECT_FILE.test(name) || owned.has(name)) continue
        linkSync(join(from, folder, name), join(to, folder, name))
      }
    })
    yield* Effect.yieldNow
  }
})

/** Packs what `revisions` reach into the shadow. Large binaries may be missing on purpose. */
const copyObjects = (shadow: Shadow, reader: Git, revisions: ReadonlyArray<string>) =>
  Effect.asVoid(
    reader(
      [
        "pack-objects",
        "--quiet",
        "--revs",
        "--non-empty",
        "--missing=allow-any",
        "--window=0",
        "--compression=1",
        join(shadow.directory, "objects", "pack", "pack"),
      ],
      { input: `${revisions.join("\n")}\n` },
    ),
  )

/** Where git itself starts to keep what it fetches as a pack. */
const UNPACK_LIMIT = 100
const MAX_SMALL_PACK_BYTES = 1_000_000
const COUNT_OFFSET = 8

/**
 * Puts what `revisions` reach among the project's `objects`. A small change goes there loose, as a
 * commit's would. A pack for each step would slow every git command, the person's too.
 */
export const exportObjects = Effect.fnUntraced(function* (
  { directory, writer }: Shadow,
  objects: string,
  revisions: ReadonlyArray<string>,
) {
  // Git drafts a file among its own objects, and cannot move it from there to another disk.
  const project = withEnvironment(writer, { GIT_OBJECT_DIRECTORY: objects })
  const both = borrowing(project, [join(directory, "objects")])
  const packing = ["pack-objects", "--quiet", "--revs"]
  const input = `${revisions.join("\n")}\n`
  const pack = yield* both([...packing, "--window=0", "--stdout"], {
    input,
    encoding: "latin1",
    maxLength: MAX_SMALL_PACK_BYTES,
  })
  const count = Buffer.from(pack, "latin1").readUInt32BE(COUNT_OFFSET)
  yield* count < UNPACK_LIMIT && pack.length <= MAX_SMALL_PACK_BYTES
    ? project(["unpack-objects", "-q"], { input: pack, encoding: "latin1" })
    : both([...packing, join(objects, "pack", "pack")], { input })
})

/** Copies those of the blobs that the shadow does not have. */
export const copyMissing = Effect.fnUntraced(function* (
  shadow: Shadow,
  reader: Git,
  ids: ReadonlyArray<string>,
) {
  if (ids.length === 0) return
  const found = yield* shadow.writer(["cat-file", "--batch-check"], {
    input: `${ids.join("\n")}\n`,
  })
  const missing = found.match(/^\w+(?= missing$)/gm)
  if (missing !== null) yield* copyObjects(shadow, reader, missing)
})

export const writeBlob = (git: Git, bytes: Buffer) =>
  Effect.map(
    git(["hash-object", "-w", "--stdin"], { input: bytes.toString("latin1"), encoding: "latin1" }),
    (id) => id.trim(),
  )

export const readBlob = (git: Git, id: string, maxLength?: number) =>
  Effect.map(git(["cat-file", "blob", id], { encoding: "latin1", maxLength }), (raw) =>
    Buffer.from(raw, "latin1"),
  )

/** The first `length` bytes of each blob, from one run of git however many there are. */
export const readStarts = Effect.fnUntraced(function* (
  git: Git,
  ids: ReadonlyArray<string>,
  length: number,
) {
  const starts = new Map<string, Buffer>()
  if (ids.length === 0) return starts
  let pending = ""
  let toSkip = 0
  // Each blob comes as the line "id blob size", its bytes, and a newline.
  const onOutput = (text: string): void => {
    pending += text
    while (true) {
      const skipped = Math.min(toSkip, pending.length)
      pending = pending.slice(skipped)
      toSkip -= skipped
      const from = pending.indexOf("\n") + 1
      if (from === 0) return
      const [id = "", , size] = pending.slice(0, from - 1).split(" ")
      const to = from + Math.min(Number(size ?? 0), length)
      if (pending.length < to) return
      starts.set(id, Buffer.from(pending.slice(from, to), "latin1"))
      toSkip = size === undefined ? from : from + Number(size) + 1
    }
  }
  yield* git(["cat-file", "--batch"], {
    input: `${ids.join("\n")}\n`,
    encoding: "latin1",
    onOutput,
  })
  return starts
})
