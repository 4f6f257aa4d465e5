import { readFileSync } from "node:fs"
import { join } from "node:path"
import { gunzipSync } from "node:zlib"
import { decode } from "../../chaos/simulated/Moment.ts"

/** A task in each of its states, as release 09283ce stored it. `writePhases.ts` made these. */
export const releasedMoments = () =>
  decode(gunzipSync(readFileSync(join(import.meta.dirname, "phases-09283ce.json.gz"))).toString())
