import type { TuiPluginApi } from "@opencode-ai/plugin/tui"
import { type Duration, Effect } from "effect"
import { type Refusal, refusal } from "../../domain/Refusal.ts"
import type { Input, Method, Output } from "../../rpcMethods.ts"
import { CARRIER, carrying, type Signal, signalIn } from "../../signals.ts"
import { asRefusal } from "../Host.ts"

const PATIENCE: Partial<Record<Method, Duration.Input>> = {
  scan: "5 minutes",
  steerBot: "5 minutes",
  // A landing takes as long as the checks do.
  steerJob: "1 day",
}
const NO_ANSWER = 'Steward did not answer. Is it named under "plugin" in opencode.json?'

export const onSignal = (api: TuiPluginApi, listener: (signal: Signal) => void): (() => void) =>
  api.event.on(CARRIER, ({ properties }) => {
    const signal = signalIn(properties.command)
    if (signal !== undefined) listener(signal)
  })

export const call = <M extends Method>(
  api: TuiPluginApi,
  method: M,
  input: Input<M>,
): Effect.Effect<Output<M>, Refusal> =>
  Effect.callback<Output<M>, Refusal>((resume) => {
    const id = crypto.randomUUID()
    const stop = onSignal(api, (signal) => {
      if (signal._tag === "Output" && signal.id === id)
        end(Effect.succeed(signal.output as Output<M>))
      if (signal._tag === "Refused" && signal.id === id) end(Effect.fail(refusal(signal.message)))
    })
    const end: typeof resume = (outcome) => {
      stop()
      resume(outcome)
    }
    const body = carrying({ _tag: "Call", id, method, input })
    api.client.tui
      .publish({ body }, { throwOnError: true })
      .catch((error: unknown) => end(Effect.fail(asRefusal(error))))
    return Effect.sync(stop)
  }).pipe(
    // A broadcast that nobody hears does not fail.
    Effect.timeoutOrElse({
      duration: PATIENCE[method] ?? "10 seconds",
      orElse: () => Effect.fail(refusal(NO_ANSWER)),
    }),
  )
