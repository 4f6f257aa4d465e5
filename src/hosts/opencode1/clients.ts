import { Effect, FiberSet, type Scope, Stream } from "effect"
import { toast } from "../../layers/opencode1/Host.ts"
import { listIfBusy } from "../../programs/keepListed.ts"
import { Notifier } from "../../services/Notifier.ts"
import { carrying, type Signal, signalIn } from "../../signals.ts"
import type { Services } from "../runtime.ts"
import type { Instance } from "./Instance.ts"
import { answer } from "./rpc.ts"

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
