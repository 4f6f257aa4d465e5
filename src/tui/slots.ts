import { type JSX, jsx } from "@opentui/solid/jsx-runtime"
import { Effect, Equal } from "effect"
import { createEffect, createMemo, on } from "solid-js"
import { type Host, registered, type Render } from "./Host.ts"
import type { Line, Span } from "./line.ts"
import type { Live } from "./live.ts"
import { footer, type Scene, sidebar } from "./screen.ts"

// The host compiles no JSX in an installed package, so elements are calls and reactive props getters.

const drawSpan = (host: Host, { tone, text }: Span): JSX.Element =>
  jsx("span", {
    get style() {
      return { fg: host.colourOf(tone), bold: tone === "heading" }
    },
    children: text,
  })

const drawText = (host: Host, line: Line, props: object): JSX.Element =>
  jsx("text", { ...props, children: line.map((part) => drawSpan(host, part)) })

const drawLine = (host: Host, line: Line): JSX.Element =>
  jsx("box", {
    flexDirection: "row",
    children: [
      ...(line.length > 1 ? [drawText(host, line.slice(0, -1), { flexShrink: 0 })] : []),
      drawText(host, line.slice(-1), { flexShrink: 1, wrapMode: "word" }),
    ],
  })

/** Draws `layout`'s result, again only when it differs, and nothing at all while it is empty. */
const slotOf =
  <A>(
    live: Live,
    layout: (scene: Scene, now: number) => ReadonlyArray<A>,
    draw: (items: ReadonlyArray<A>) => JSX.Element,
  ): Render =>
  (input) => {
    createEffect(on(() => input.sessionID, live.refresh))
    const items = createMemo(() => layout(live.sceneOf(input.sessionID), live.now()), [], {
      equals: Equal.equals,
    })
    return jsx(() => createMemo(() => (items().length === 0 ? null : draw(items()))))
  }

export const showSlots = Effect.fnUntraced(function* (host: Host, live: Live) {
  const status = slotOf(live, footer, (line) =>
    drawText(host, line, { wrapMode: "none", flexShrink: 0 }),
  )
  const details = slotOf(live, sidebar, (sections) =>
    jsx("box", {
      gap: 1,
      children: sections.map((lines) =>
        jsx("box", { children: lines.map((line) => drawLine(host, line)) }),
      ),
    }),
  )
  yield* registered(() => host.addSlots(status, details))
})
