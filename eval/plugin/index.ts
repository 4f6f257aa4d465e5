import { makePlugin } from "../../src/index.ts"

// OpenCode has found its own data by now, so this moves only Steward's, away from the user's goals.
process.env.XDG_DATA_HOME = process.env.STEWARD_EVAL_DATA_HOME

/** This checkout's Steward, under an id of its own so that an installed one can be turned off. */
export default { ...makePlugin(), id: "steward-eval" }
