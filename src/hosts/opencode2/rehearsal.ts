import { Effect } from "effect"
import { type Host, ref } from "../../layers/opencode2/Host.ts"
import type { Rehearsal } from "../../programs/doctor/diagnose.ts"

export const makeRehearsal = ({ ctx, call }: Host): Rehearsal => ({
  scratchSession: Effect.acquireRelease(
    Effect.map(call(ctx.session.create({ title: "Steward's doctor" })), ({ id }) => id),
    (id) => Effect.ignore(call(ctx.session.remove(ref(id)))),
  ),
  // Hooks run in the order of their registration, so this one sees what all the others left.
  intercept: (watched, see) =>
    Effect.asVoid(
      ctx.session.hook("context", ({ sessionID, model, tools }) => {
        if (sessionID !== watched) return Effect.void
        see({ model: `${model.providerID}/${model.id}`, tools: Object.keys(tools) })
        return Effect.die(new Error("A trial review goes no further than its request."))
      }),
    ),
})
