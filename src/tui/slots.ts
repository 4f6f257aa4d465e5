import type { RGBA } from "@opentui/core"
import { type JSX, jsx } from "@opentui/solid/jsx-runtime"
import { Effect, Equal } from "effect"
import { createEffect, createMemo, on } from "solid-js"
import { type Context, registered } from "./connection.ts"
import type { Line, Span, Tone } from "./line.ts"
import type { Live } from "./live.ts"
import { footer, type Scene, sidebar } from "./screen.ts"

// The host compiles no JSX in an installed package, so elements are calls and reactive props getters.

/** The part of the host's theme that is used. */
interface Theme {
  readonly text: Record<"base" | "muted", RGBA> & {
    readonly feedback: Record<"info" | "success" | "warning" | "error", { readonly base: RGBA }>
  }
}

const colourOf = ({ text }: Theme, tone: Tone): RGBA => {
  if (tone === "heading" || tone === "plain") return text.base
  return tone === "muted" ? text.muted : text.feedback[tone].base
}

const drawSpan = (ctx: Context, { tone, text }: Span): JSX.Element =>
  jsx("span", {
    get style() {
      return { fg: colourOf(ctx.theme, tone), bold: tone === "heading" }
    },
    children: text,
  })

const drawText = (ctx: Context, line: Line, props: object): JSX.Element =>
  jsx("text", { ...props, children: line.map((part) => drawSpan(ctx, part)) })

const drawLine = (ctx: Context, line: Line): JSX.Element =>
  jsx("box", {
    flexDirection: "row",
    children: [
      ...(line.length > 1 ? [drawText(ctx, line.slice(0, -1), { flexShrink: 0 })] : []),
      drawText(ctx, line.slice(-1), { flexShrink: 1, wrapMode: "word" }),
    ],
  })

/** Draws `layout`'s result, again only when it differs, and nothing at all while it is empty. */
const slotOf =
  <A>(
    live: Live,
    layout: (scene: Scene, now: number) => ReadonlyArray<A>,
    draw: (items: ReadonlyArray<A>) => JSX.Element,
  ) =>
  (input: { readonly sessionID?: string }): JSX.Element => {
    createEffect(on(() => input.sessionID, live.refresh))
    const items = createMemo(() => layout(live.sceneOf(input.sessionID), live.now()), [], {
      equals: Equal.equals,
    })
    return jsx(() => createMemo(() => (items().length === 0 ? null : draw(items()))))
  }

export const showSlots = Effect.fnUntraced(function* (ctx: Context, live: Live) {
  const status = slotOf(live, footer, (line) =>
    drawText(ctx, line, { wrapMode: "none", flexShrink: 0 }),
  )
  const details = slotOf(live, sidebar, (sections) =>
    jsx("box", {
      gap: 1,
      children: sections.map((lines) =>
        jsx("box", { children: lines.map((line) => drawLine(ctx, line)) }),
      ),
    }),
  )
  yield* registered(() => ctx.ui.slot({ append: "prompt.footer.status", render: status }))
  yield* registered(() => ctx.ui.slot({ append: "sidebar.content", render: details }))
})
