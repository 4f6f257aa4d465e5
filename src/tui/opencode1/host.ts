import type { TuiPluginApi } from "@opencode-ai/plugin/tui"
import { jsx } from "@opentui/solid/jsx-runtime"
import type { Host, Render } from "../Host.ts"
import type { Menu } from "../menus.ts"
import { call, onSignal } from "./calls.ts"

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
