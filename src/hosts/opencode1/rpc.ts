import type { Part, TextPart } from "@opencode-ai/sdk"
import type { Session } from "@opencode-ai/sdk/v2"
import { Effect, FiberSet, Predicate, Schema, type Scope, Stream } from "effect"
import { refusal } from "../../domain/Refusal.ts"
import { type Host, sessionPath, toast } from "../../layers/opencode1/Host.ts"
import type { Rehearsal } from "../../programs/doctor/diagnose.ts"
import { listIfBusy } from "../../programs/keepLoaded.ts"
import { StewardRpc } from "../../rpc.ts"
import { Notifier } from "../../services/Notifier.ts"
import { carrying, type Signal, signalIn } from "../../signals.ts"
import { explained, loadDoctor, loadRpc, typeGoal } from "../commands.ts"
import type { RpcMethod } from "../rpcHandlers.ts"
import type { Services } from "../runtime.ts"
import type { Instance, Program } from "./Instance.ts"

/** No hook of this host is shown a request's tools, so there is nothing to intercept. */
export const makeRehearsal = ({ call }: Host): Rehearsal => ({
  scratchSession: Effect.acquireRelease(
    Effect.map(call<Session>("POST", "/session", { title: "Steward's doctor" }), ({ id }) => id),
    (id) => Effect.ignore(call("DELETE", sessionPath(id))),
  ),
})

type Outcome = { output: unknown } | { error: string } | { unloaded: string }

/**
 * This host serves no routes for plugins. But it returns a prompt as hooks have left it, so a call
 * travels in the metadata of a part that no model reads, and its answer comes back there.
 */
export const isCall = (part: Part): part is TextPart =>
  part.type === "text" &&
  part.ignored === true &&
  Predicate.hasProperty(part.metadata, StewardRpc.id)

const Call = Schema.Struct({ method: Schema.String, input: Schema.Unknown })

const isMethod = (name: string): name is RpcMethod => Object.hasOwn(StewardRpc.methods, name)

const Typed = Schema.Struct({ sessionID: Schema.String, text: Schema.String })

/** The host's own route for commands answers only after a turn, and never says what went wrong. */
const runTyped = Effect.fnUntraced(function* (input: unknown) {
  const { sessionID, text } = yield* Schema.decodeUnknownEffect(Typed)(input)
  return (yield* typeGoal(sessionID, text, [])) ?? null
})

export const answer = Effect.fnUntraced(function* (host: Host, call: unknown) {
  const { method, input } = yield* Schema.decodeUnknownEffect(Call)(call)
  if (method === "goal") return yield* runTyped(input)
  if (method === "diagnose") return yield* (yield* loadDoctor).diagnose(makeRehearsal(host))
  if (!isMethod(method)) return yield* refusal(`Steward has no method "${method}".`)
  const schema: Schema.Decoder<unknown> = StewardRpc.methods[method].input
  const handle: (input: never) => Program<unknown> = (yield* loadRpc).rpcHandlers[method]
  return yield* handle((yield* Schema.decodeUnknownEffect(schema)(input)) as never)
}, explained)

export const reply = (call: TextPart, outcome: Outcome): void => {
  call.metadata = { [StewardRpc.id]: outcome }
}

export const serveCall = (host: Host, call: TextPart): Program =>
  Effect.match(answer(host, call.metadata?.[StewardRpc.id]), {
    onSuccess: (output) => reply(call, { output }),
    onFailure: ({ message }) => reply(call, { error: message }),
  })

/** Passes notices and changes on, and gives what answers a TUI's calls. */
export const serveClients = Effect.fnUntraced(function* (instance: Instance) {
  const notifier = yield* Notifier
  const fork = yield* FiberSet.makeRuntime<Services | Scope.Scope>()
  let hasListener = false

  const send = (signal: Signal): Effect.Effect<void> =>
    hasListener
      ? Effect.ignore(instance.call("POST", "/tui/publish", carrying(signal)), { log: true })
      : Effect.void

  yield* Effect.forkScoped(
    Stream.runForEach(notifier.notices, (notice) =>
      Effect.andThen(
        toast(instance, `${notice.title}\n${notice.message}`),
        send({ _tag: "Notice", notice }),
      ),
    ),
  )
  yield* Effect.forkScoped(
    Stream.runForEach(notifier.changes, (changes) =>
      Effect.andThen(listIfBusy, send({ _tag: "Changed", ...changes })),
    ),
  )

  return (command: string): void => {
    const call = signalIn(command)
    if (call?._tag !== "Call") return
    hasListener = true
    const { id } = call
    fork(
      Effect.matchEffect(answer(instance, call), {
        onSuccess: (output) => send({ _tag: "Output", id, output }),
        onFailure: ({ message }) => send({ _tag: "Refused", id, message }),
      }),
    )
  }
})
