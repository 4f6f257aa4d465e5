import { Array as Arr } from "effect"
import { count } from "../text.ts"
import { quotePath } from "./Review.ts"

export const LOCK_FILES: ReadonlyArray<string> = [
  "package-lock.json",
  "npm-shrinkwrap.json",
  "yarn.lock",
  "pnpm-lock.yaml",
  "bun.lock",
  "deno.lock",
  "Cargo.lock",
  "go.sum",
  "poetry.lock",
  "uv.lock",
  "pdm.lock",
  "Pipfile.lock",
  "Gemfile.lock",
  "composer.lock",
  "mix.lock",
  "flake.lock",
  "pubspec.lock",
  "Podfile.lock",
  "packages.lock.json",
  "gradle.lockfile",
]

const PROGRAM_EXTENSIONS: ReadonlyArray<string> = [
  "js jsx mjs cjs ts tsx mts cts vue svelte py rb php pl lua r sh bash zsh ps1",
  "c h cc cpp hpp cs go rs zig java kt kts scala swift dart ex exs erl hs ml clj",
].flatMap((line) => line.split(" "))

export const CODE_EXTENSIONS: ReadonlyArray<string> = [
  ...PROGRAM_EXTENSIONS,
  ..."html css sql json jsonc yml yaml toml ini cfg xml gradle mk cmake md".split(" "),
]

export const baseName = (path: string): string => path.slice(path.lastIndexOf("/") + 1)

export const isLockFile = (path: string): boolean => LOCK_FILES.includes(baseName(path))

/** Whether it is in a language that has functions. */
export const isProgram = (path: string): boolean =>
  PROGRAM_EXTENSIONS.includes(path.slice(path.lastIndexOf(".") + 1))

/** Built from other files, or copied in from another project. */
export const isDerived = (path: string): boolean =>
  /(?:^|\/)(?:dist|vendor|third_party|node_modules|generated)\/|^build\//.test(path)

/** A changelog, under any of its usual names. */
export const isHistory = (path: string): boolean =>
  /^(?:change(?:s|log)|history|news|releases?)(?:\.(?:md|rst|txt))?$/i.test(baseName(path))

/** A tool writes files in bursts and a hand one at a time, so those written alone come first. */
export const solitaryFirst = (
  writes: ReadonlyArray<{ readonly path: string; readonly at: number }>,
): ReadonlyArray<string> =>
  writes
    .toSorted((a, b) => b.at - a.at)
    .map(({ path, at }, index, all) => ({
      path,
      quiet: Math.min((all[index - 1]?.at ?? Infinity) - at, at - (all[index + 1]?.at ?? 0)),
    }))
    .toSorted((a, b) => b.quiet - a.quiet)
    .map(({ path }) => path)

const NAMED_PER_FOLDER = 20
const MAX_LINES = 200

/** Names ignored files, folding big folders so that an install cannot crowd out one edited file. */
export const describeIgnored = (paths: ReadonlyArray<string>): ReadonlyArray<string> => {
  const folders = Object.entries(Arr.groupBy(paths, (path) => path.replace(/(?<=\/)[^]*/, "")))
  const lines = folders
    .toSorted(([, left], [, right]) => left.length - right.length)
    .flatMap(([folder, files]) => {
      const named = files.slice(0, NAMED_PER_FOLDER).map(quotePath)
      const more = files.length - named.length
      return more > 0
        ? [...named, `and ${count(more, "more file")} in ${quotePath(folder)}`]
        : named
    })
  return lines.length > MAX_LINES ? [...lines.slice(0, MAX_LINES), `${paths.length} in all`] : lines
}
