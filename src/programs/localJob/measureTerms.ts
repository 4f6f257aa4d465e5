import { Effect, Option, Schema } from "effect"
import type { MeasureRequest } from "../../domain/goal/flags.ts"
import type { LocalJob } from "../../domain/localJob/LocalJob.ts"
import { scriptsOf } from "../../domain/localJob/scripts.ts"
import { plainPath } from "../../domain/review/Review.ts"
import { JobGit } from "../../services/JobGit.ts"

const DEFAULT_TRIES = 20
const MAX_PACKAGE_BYTES = 1_000_000

const decodeManifest = Schema.decodeOption(
  Schema.fromJsonString(Schema.Struct({ scripts: Schema.Record(Schema.String, Schema.String) })),
)

export const packageScriptsIn = (text: string): Readonly<Record<string, string>> =>
  Option.getOrUndefined(decodeManifest(text))?.scripts ?? {}

/** Makes a new job one with a number, and protects the scripts that measure it. */
export const withMeasure = Effect.fnUntraced(function* (row: LocalJob, request: MeasureRequest) {
  const git = yield* JobGit
  const [manifest] = yield* git.readFiles(row.directory, ["package.json"], MAX_PACKAGE_BYTES)
  const find = Effect.fnUntraced(function* (command: string) {
    const { candidates, names } = scriptsOf(command, packageScriptsIn(manifest?.text ?? ""))
    const found = yield* Effect.forEach(candidates, (paths) =>
      git.readFiles(
        row.directory,
        paths.filter((path) => !path.startsWith("/")),
        1,
      ),
    )
    return { paths: found.flatMap((files) => files.slice(0, 1).map(({ path }) => path)), names }
  })
  const { direction, command, holdout = null, target = null, tries = DEFAULT_TRIES } = request
  const own = yield* find(command)
  const hidden = yield* find(holdout ?? "")
  const shown = own.paths.filter((path) => !path.startsWith("..")).map(plainPath)
  return {
    ...row,
    steps: [],
    protect: [...new Set([...row.protect, ...shown])],
    measure: {
      direction,
      command,
      holdout,
      target,
      tries,
      limit: tries,
      scripts: [...own.paths, ...hidden.paths].map((path) => plainPath(row.origin.folder + path)),
      packageScripts: [...new Set([...own.names, ...hidden.names])],
      start: null,
      best: null,
      twinAt: null,
    },
  } satisfies LocalJob
})
