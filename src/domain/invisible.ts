/** Emoji need one selector or joiner to be drawn. Those are matched first, and kept. */
const IN_EMOJI = String.raw`\p{Emoji}\uFE0F|\p{Emoji_Modifier}|\p{Extended_Pictographic}`
const INVISIBLE = new RegExp(
  String.raw`((?:${IN_EMOJI})(?:\u200D(?=\p{Extended_Pictographic}))?)` +
    String.raw`|[\p{Default_Ignorable_Code_Point}\p{Noncharacter_Code_Point}]|[^\P{Cc}\n\t]`,
  "gu",
)

/** Drops zero-width, direction, tag and control characters. */
export const withoutInvisible = (text: string): string => text.replace(INVISIBLE, "$1")
