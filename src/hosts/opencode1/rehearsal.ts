import type { Session } from "@opencode-ai/sdk/v2"
import { Effect } from "effect"
import { type Host, sessionPath } from "../../layers/opencode1/Host.ts"
import type { Rehearsal } from "../../programs/doctor/diagnose.ts"

/** No hook of this host is shown a request's tools, so there is nothing to intercept. */
export const makeRehearsal = ({ call }: Host): Rehearsal => ({
  scratchSession: Effect.acquireRelease(
    Effect.map(call<Session>("POST", "/session", { title: "Steward's doctor" }), ({ id }) => id),
    (id) => Effect.ignore(call("DELETE", sessionPath(id))),
  ),
})
