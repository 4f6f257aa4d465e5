import { Effect } from "effect"

export default { id: "empty", effect: () => Effect.void }
