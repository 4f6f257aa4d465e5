import { ErrorCodes, type Token, Tokenizer } from "parse5"

export type Range = readonly [start: number, end: number]

export interface Tag {
  readonly name: string
  readonly isClosing: boolean
  readonly range: Range
  /** Its `src` and `href`. */
  readonly addresses: ReadonlyArray<{ readonly url: string; readonly range: Range }>
}

export interface Markup {
  /** Comments, and whatever else a browser takes for one. */
  readonly comments: ReadonlyArray<Range>
  readonly tags: ReadonlyArray<Tag>
  /** What had to be added to end the last tag, such as `">`. */
  readonly closer: string
}

const CLOSERS = ["", ">", '">', "'>"]

const rangeOf = (location: Token.Location | null | undefined): Range => [
  location?.startOffset ?? 0,
  location?.endOffset ?? 0,
]

/** Tokens and not a tree, since Markdown cuts HTML into pieces that need not be whole. */
export const readMarkup = (html: string, [closer = "", ...others] = CLOSERS): Markup => {
  const comments: Array<Range> = []
  const tags: Array<Tag> = []
  let endsInTag = false
  const onComment = ({ location }: Token.Token): void => void comments.push(rangeOf(location))
  const onTag =
    (isClosing: boolean) =>
    ({ tagName, attrs, location }: Token.TagToken): void => {
      const addresses = attrs
        .filter(({ name }) => name === "src" || name === "href")
        .map(({ name, value }) => ({ url: value, range: rangeOf(location?.attrs?.[name]) }))
      tags.push({ name: tagName, isClosing, range: rangeOf(location), addresses })
    }
  const skip = (): void => {}
  new Tokenizer(
    { sourceCodeLocationInfo: true },
    {
      onComment,
      onDoctype: onComment,
      onStartTag: onTag(false),
      onEndTag: onTag(true),
      onParseError: ({ code }) => void (endsInTag ||= code === ErrorCodes.eofInTag),
      onCharacter: skip,
      onNullCharacter: skip,
      onWhitespaceCharacter: skip,
      onEof: skip,
    },
  ).write(html + closer, true)
  return endsInTag && others.length > 0 ? readMarkup(html, others) : { comments, tags, closer }
}
