import { appendFileSync } from "node:fs"
import { Effect } from "effect"

interface Context {
  location: { directory: string }
}

/** Writes `loaded` and `unloaded` to a file beside each project, since asking would load it. */
export default {
  id: "witness",
  effect: ({ location }: Context) => {
    const note = (line: string) =>
      Effect.sync(() => appendFileSync(`${location.directory}.witness`, `${line}\n`))
    return Effect.acquireRelease(note("loaded"), () => note("unloaded"))
  },
}
