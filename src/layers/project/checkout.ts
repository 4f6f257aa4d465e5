// What git says of a project's folder.
import { basename, dirname, join } from "node:path"
import { Effect, FileSystem } from "effect"
import { CONFIG_PATH } from "../../domain/bot/paths.ts"
import { onReason } from "../../domain/reason.ts"
import { ifThere } from "../files.ts"
import { gitIn, splitZ } from "../git/git.ts"
import * as Node from "../node.ts"

/** Gives no output outside a work tree. */
const askGit = (directory: string, args: ReadonlyArray<string>) =>
  gitIn(directory)(args).pipe(onReason("no-repository", ""), Effect.provide(Node.layer))

export const isMainCheckout = Effect.fnUntraced(function* (directory: string) {
  const fs = yield* FileSystem.FileSystem
  const places = ["--path-format=absolute", "--show-toplevel", "--git-dir", "--git-common-dir"]
  const [top, own, common] = (yield* askGit(directory, ["rev-parse", ...places])).split("\n")
  if (top === undefined || top === "" || own !== common) return false
  return (yield* fs.realPath(top)) === (yield* fs.realPath(directory))
})

/** File systems that ignore case also take a letter such as the long s for its plain form. */
const fold = (path: string): string => path.normalize("NFKC").toUpperCase()

/** Whether git tracks `path`, or a link or submodule on the way to it. */
const tracks = Effect.fnUntraced(function* (directory: string, path: string) {
  const wanted = `${fold(path)}/`
  const tracked = splitZ(yield* askGit(directory, ["ls-files", "-z"]))
  return tracked.some((entry) => wanted.startsWith(`${fold(entry)}/`))
})

export const isConfigTracked = Effect.fnUntraced(function* (directory: string) {
  const fs = yield* FileSystem.FileSystem
  if (yield* tracks(directory, CONFIG_PATH)) return true
  const real = yield* ifThere(fs.realPath(join(directory, CONFIG_PATH)))
  // A link of the user's own may still lead to a file that a pull changes.
  return real !== undefined && (yield* tracks(dirname(real), basename(real)))
})
