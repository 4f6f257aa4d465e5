/** The start of `text`, at most `limit` characters with the ellipsis, never half a surrogate pair. */
export const clip = (text: string, limit: number): string =>
  text.length <= limit ? text : `${text.slice(0, limit - 1).toWellFormed()}…`

/** Both ends of `text`, since commands tend to state their result last. */
export const clipMiddle = (text: string, limit: number): string =>
  text.length <= limit
    ? text
    : withGap(text.slice(0, limit / 4), text.length - limit, text.slice((-limit * 3) / 4))

export const withGap = (head: string, omitted: number, tail: string): string =>
  `${head}\n[… ${omitted} characters left out …]\n${tail}`.toWellFormed()

export const hasGap = (text: string): boolean => /\n\[… \d+ characters left out …\]\n/.test(text)

/** Text that a terminal shows rather than obeys. */
export const printable = (text: string): string =>
  text.replaceAll("\r\n", "\n").replace(/[^\P{Cc}\n\t]|[\u202A-\u202E\u2066-\u2069]/gu, "\uFFFD")

export const preview = (text: string, limit: number): string =>
  clip(printable(text.trim().replace(/\s+/g, " ")), limit)

/** As `preview`, but it keeps runs of spaces, which may be part of what a command does. */
export const previewCommand = (command: string, limit: number): string => {
  const oneLine = command.trim().replace(/\s+/g, (gap) => (/[^ ]/.test(gap) ? " " : gap))
  return clip(printable(oneLine), limit)
}

/** Text that another sentence can follow. */
export const sentence = (text: string): string =>
  /(?:^|[.!?…。]["”')]?)$/.test(text) ? text : `${text}.`

/** Only a plain first word gets the capital, so that a path or a command stays as it is. */
export const capitalized = (text: string): string =>
  text.replace(/^(?!(?:npm|npx|pnpm|node|sh) )\p{Ll}(?=[\p{Ll}']*(?:[ ,]|\.?$))/u, (it) =>
    it.toUpperCase(),
  )

export const count = (amount: number, noun: string, plural: string = `${noun}s`): string =>
  `${grouped(amount)} ${amount === 1 ? noun : plural}`

export const grouped = (amount: number): string => amount.toLocaleString("en-US")

export const money = (dollars: number): string =>
  dollars > 0 && dollars < 0.005 ? "<$0.01" : `$${dollars.toFixed(2)}`

export const iso = (epochMillis: number): string => new Date(epochMillis).toISOString()

const encoder = new TextEncoder()

export const byteLength = (text: string): number => encoder.encode(text).length

/** True for the folder itself and for every path under it. */
export const isInside = (folder: string, path: string): boolean =>
  path.startsWith(folder) && /^(?:[\\/]|$)/.test(path.slice(folder.length))
