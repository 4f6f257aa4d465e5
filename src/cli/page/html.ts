import { printable } from "../../domain/text.ts"

/** Markup. A plain string is always text. */
export class Html {
  readonly markup: string

  constructor(markup: string) {
    this.markup = markup
  }
}

export type Content = Html | string | number | false | null | undefined | ReadonlyArray<Content>

const markupOf = (content: Content): string => {
  if (content instanceof Html) return content.markup
  if (content === false || content === null || content === undefined) return ""
  if (typeof content === "object") return content.map(markupOf).join("")
  return printable(String(content)).replace(/[&<>"']/g, (sign) => `&#${sign.charCodeAt(0)};`)
}

/** Not named `html`, since the formatter would then rewrap the text inside `<pre>`. */
export const markup = (parts: TemplateStringsArray, ...contents: ReadonlyArray<Content>): Html =>
  new Html(String.raw({ raw: parts }, ...contents.map(markupOf)))
