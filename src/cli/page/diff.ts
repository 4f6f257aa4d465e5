import { html as drawDiff } from "diff2html"
import { clip, count, printable } from "../../domain/text.ts"
import { Html, markup } from "./html.ts"

const LONGEST_LINE = 2000

/**
 * A browser that runs scripts takes `<noscript>` for plain text, which costs it nothing, and this
 * turns one into elements when its step is opened. Any other browser shows the diffs as they are.
 */
export const SHOW_DIFFS = `const show = (parent) => {
  for (const diff of parent.querySelectorAll(":scope > noscript")) diff.outerHTML = diff.textContent
}
addEventListener("toggle", ({ target }) => show(target), true)
document.querySelectorAll("details[open]").forEach(show)`

/** The first `maxLines` of a patch. `command` is what shows all of it. */
export const diffOf = (patch: string, maxLines: number, command: string): Html => {
  const start = patch.search(/^diff --git /m)
  if (start < 0) return markup``
  const lines = printable(patch.slice(start)).split("\n")
  const shown = lines.slice(0, maxLines)
  const isWhole =
    lines.length <= maxLines &&
    shown.every((line) => line.length <= LONGEST_LINE && !line.startsWith("[… "))
  const drawn = drawDiff(shown.map((line) => clip(line, LONGEST_LINE)).join("\n"), {
    drawFileList: false,
    wrapLines: true,
    colorScheme: "auto" as never,
  })
  // The library's indentation would be half of the page. No line of a diff has a line break.
  return markup`<noscript>${new Html(drawn.replace(/\n */g, " "))}</noscript>${
    !isWhole &&
    markup`<p class="note">This is cut short, at ${count(maxLines, "line")} or at a very long one. For all of it, run <code>${command}</code></p>`
  }`
}
