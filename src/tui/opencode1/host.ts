import type { TuiPluginApi } from "@opencode-ai/plugin/tui"
import { jsx } from "@opentui/solid/jsx-runtime"
import { type Duration, Effect } from "effect"
import { type Refusal, refusal } from "../../domain/Refusal.ts"
import { OWN_CONNECTION } from "../../domain/session.ts"
import type { TaskView } from "../../rpc.ts"
import type { Input, Method, Output } from "../../rpcMethods.ts"
import { CARRIER, carrying, type Signal, signalIn } from "../../signals.ts"
import { alertFor, roundStarted } from "../alert.ts"
import { asRefusal, type Host, registered, type Render } from "../Host.ts"
import type { Menu } from "../menus.ts"
import { NO_MEMORY, planTabs } from "../tabs.ts"

const PATIENCE: Partial<Record<Method, Duration.Input>> = {
  scan: "5 minutes",
  steerBot: "5 minutes",
  // A landing takes as long as the checks do.
  steerJob: "1 day",
}
const NO_ANSWER = 'Steward did not answer. Is it named under "plugin" in opencode.json?'

const onSignal = (api: TuiPluginApi, listener: (signal: Signal) => void): (() => void) =>
  api.event.on(CARRIER, ({ properties }) => {
    const signal = signalIn(properties.command)
    if (signal !== undefined) listener(signal)
  })

const call = <M extends Method>(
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
      .publish({ body }, { throwOnError: true, headers: OWN_CONNECTION })
      .catch((error: unknown) => end(Effect.fail(asRefusal(error))))
    return Effect.sync(stop)
  }).pipe(
    // A broadcast that nobody hears does not fail.
    Effect.timeoutOrElse({
      duration: PATIENCE[method] ?? "30 seconds",
      orElse: () => Effect.fail(refusal(NO_ANSWER)),
    }),
  )

const COLOURS = { heading: "text", plain: "text", muted: "textMuted" } as const

const inSession =
  (render: Render) =>
  (_: unknown, props: { readonly session_id: string }): ReturnType<Render> =>
    render({
      get sessionID() {
        return props.session_id
      },
    })

export const makeHost = (api: TuiPluginApi): Host => {
  const { dialog } = api.ui
  const rootOf = (sessionID: string): string => {
    const parentID = api.state.session.get(sessionID)?.parentID
    return parentID === undefined ? sessionID : rootOf(parentID)
  }
  return {
    call: (method, input) => call(api, method, input),
    onChange: (listener) =>
      onSignal(api, (signal) => signal._tag === "Changed" && listener(signal)),
    currentSession: () => {
      const route = api.route.current
      const sessionID = "params" in route ? route.params?.sessionID : undefined
      return typeof sessionID === "string" ? rootOf(sessionID) : undefined
    },
    rootOf,
    openSession: (sessionID) => api.route.navigate("session", { sessionID }),
    colourOf: (tone) =>
      api.theme.current[
        tone === "heading" || tone === "plain" || tone === "muted" ? COLOURS[tone] : tone
      ],
    addSlots: (footer, sidebar) => {
      api.slots.register({
        // Right under the host's own account of the context.
        order: 150,
        slots: {
          home_prompt_right: () => footer({}),
          session_prompt_right: inSession(footer),
          sidebar_content: inSession(sidebar),
        },
      })
      // The host removes a plugin's slots as it unloads it.
      return () => {}
    },
    addCommand: ({ id, title, description, slash, run }) => {
      const place = { namespace: "palette", category: "Steward", slashName: slash }
      // Words after the name go to the server's command instead.
      api.keymap.registerLayer({
        commands: [{ ...place, name: id, title, desc: description, run: () => run("") }],
      })
    },
    toast: (variant, message) => api.ui.toast({ variant, message }),
    choose: <Value>({ title, options }: Menu<Value>) =>
      new Promise<Value | undefined>((resolve) => {
        const onSelect = ({ value }: { readonly value: Value }): void => {
          resolve(value)
          dialog.clear()
        }
        dialog.replace(
          () => api.ui.DialogSelect({ title, options: [...options], onSelect }),
          () => resolve(undefined),
        )
        dialog.setSize("large")
      }),
    ask: (title, message) =>
      new Promise<string | undefined>((resolve) => {
        const onConfirm = (text: string): void => {
          resolve(text)
          dialog.clear()
        }
        const description = () => jsx("text", { children: message })
        dialog.replace(
          () => api.ui.DialogPrompt({ title, description, onConfirm }),
          () => resolve(undefined),
        )
      }),
    read: (title, message) =>
      new Promise<void>((resolve) =>
        dialog.replace(() => api.ui.DialogAlert({ title, message }), resolve),
      ),
  }
}

/** The server shows the toast, since a TUI may lack this part of the plugin. */
export const soundNotices = (api: TuiPluginApi) =>
  registered(() =>
    onSignal(api, (signal) => {
      if (signal._tag !== "Notice" || signal.notice.directory !== api.state.path.directory) return
      const { title, message, sound } = alertFor(signal.notice)
      void api.attention.notify({ title, message, sound })
    }),
  )

/** Gives what to do with each reading of the tasks, in a TUI that has no tabs. */
export const announceRounds = (api: TuiPluginApi): ((tasks: ReadonlyArray<TaskView>) => void) => {
  let memory = NO_MEMORY
  return (tasks) => {
    const plan = planTabs(memory, tasks, [])
    memory = plan.memory
    for (const task of plan.starting) {
      const { title, message, variant, sound } = alertFor(roundStarted(task))
      api.ui.toast({ title, message, variant })
      void api.attention.notify({ title, message, sound })
    }
  }
}
