import { Effect, Number as Num } from "effect"
import { type Finding, ok } from "../domain/Finding.ts"
import { glob } from "./git/glob.ts"
import { pickByStat } from "./git/names.ts"

const PARTS = {
  database: "steward.db*",
  snapshots: "snapshots/**",
  "your jobs": "jobs/**",
  "the bot's worktrees": "worktrees/**",
  logs: "steward.log*",
}

/** A snapshot shares the repository's objects by hard links, which take no space of their own. */
const megabytesOf = Effect.fnUntraced(function* (folder: string, pattern: string) {
  const paths = yield* Effect.orElseSucceed(glob([pattern], { folder, ignore: [] }), () => [])
  const sizes = yield* pickByStat(folder, paths, (_, { size, nlink }) => (nlink > 1 ? 0 : size))
  return Num.sumAll(sizes) / 1e6
})

/** What takes the space in the data directory, largest first. */
export const examineSpace = Effect.fnUntraced(function* (
  folder: string,
): Effect.fn.Return<Finding> {
  const parts = yield* Effect.forEach(Object.entries(PARTS), ([name, pattern]) =>
    Effect.map(megabytesOf(folder, pattern), (size) => ({ name, size })),
  )
  const list = parts
    .toSorted((one, other) => other.size - one.size)
    .map(({ name, size }) => `${name} ${size.toFixed(1)} MB`)
  return ok("space", `In ${folder}: ${list.join(", ")}.`)
})
