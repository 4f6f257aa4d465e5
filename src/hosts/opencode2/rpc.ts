import { Effect, Record, Stream } from "effect"
import { type Host, ref } from "../../layers/opencode2/Host.ts"
import type { Rehearsal } from "../../programs/doctor/diagnose.ts"
import { listIfBusy } from "../../programs/keepLoaded.ts"
import { logged } from "../../programs/logged.ts"
import { StewardRpc } from "../../rpc.ts"
import { Notifier } from "../../services/Notifier.ts"
import { loadDoctor, loadRpc } from "../commands.ts"
import type { Services } from "../runtime.ts"
import type { Instance } from "./Instance.ts"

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

type Handler = (input: never) => Effect.Effect<unknown, { readonly message: string }, Services>
type Call = { readonly error: (type: "refused", message: string, data: {}) => unknown }

export const registerRpc = Effect.fnUntraced(function* (instance: Instance) {
  const { ctx, run } = instance
  const notifier = yield* Notifier
  const handlerOf = (name: keyof typeof StewardRpc.methods): Effect.Effect<Handler> =>
    name === "diagnose"
      ? Effect.map(
          loadDoctor,
          ({ diagnose }) =>
            () =>
              diagnose(makeRehearsal(instance)),
        )
      : Effect.map(loadRpc, ({ rpcHandlers }) => rpcHandlers[name])
  const handlers = Record.map(
    StewardRpc.methods,
    (_, name) => (input: never, call: Call) =>
      run(Effect.flatMap(handlerOf(name), (handle) => handle(input))).pipe(
        Effect.mapError(({ message }) => call.error("refused", message, {})),
      ),
  )
  // The type of `rpcHandlers` has matched each handler with its method.
  const { events } = yield* ctx.rpc.register(StewardRpc, handlers as never)

  yield* Stream.merge(
    Stream.map(notifier.notices, (notice) => events.emit("notice", notice)),
    Stream.map(
      Stream.tap(notifier.changes, () => listIfBusy),
      (changes) => events.emit("changed", changes),
    ),
  ).pipe(Stream.runForEach(logged("Telling the clients")), Effect.forkScoped)
})
