// Amounts as people write them. Each reader gives undefined for text that has no single meaning.

/** Commas only group thousands: "1,5" may be one and a half, so it is no number here. */
const NUMBER = String.raw`(?:[1-9]\d{0,2}(?:,\d{3})+|\d+(?:_\d+)*)(?:\.\d+)?|\.\d+`

const THOUSANDS = String.raw`(?<number>${NUMBER}) ?(?<scale>k|m|thousand|million)?`
const SCALES: Readonly<Record<string, number>> = { k: 1e3, thousand: 1e3, m: 1e6, million: 1e6 }
const DOLLARS = new RegExp(String.raw`^(?:(?:us)?\$|usd)? ?(${NUMBER}) ?(?:\$|usd|dollars?)?$`, "i")

const part = (units: string): string => `(?:(${NUMBER}) ?(?:${units}) ?)?`
const DURATION = new RegExp(
  `^${["d|days?", "h|hrs?|hours?", "m|mins?|minutes?", "s|secs?|seconds?"].map(part).join("")}$`,
  "i",
)
const SECONDS_IN = [86_400, 3600, 60, 1]

const toNumber = (text: string | undefined): number => Number(text?.replace(/[,_]/g, ""))

const positive = (amount: number): number | undefined =>
  amount > 0 && amount < 1e15 ? amount : undefined

/** `500k`, `2m`, `2,000,000` or `5 turns`. */
export const readCount = (text: string, noun: string): number | undefined => {
  const { number, scale } =
    new RegExp(`^${THOUSANDS} ?(?:${noun}s?)?$`, "i").exec(text)?.groups ?? {}
  // In much of the world "2.000" is two thousand.
  if (scale === undefined && number?.includes(".")) return undefined
  const amount = Number((toNumber(number) * (SCALES[scale?.toLowerCase() ?? ""] ?? 1)).toFixed(6))
  return Number.isInteger(amount) ? positive(amount) : undefined
}

/** `5`, `$5` or `5 dollars`. */
export const readDollars = (text: string): number | undefined =>
  positive(toNumber(DOLLARS.exec(text)?.[1]))

/** `90`, `8h`, `1h30m` or `2 hours`. */
export const readMinutes = (text: string): number | undefined => {
  if (new RegExp(`^(?:${NUMBER})$`).test(text)) return positive(toNumber(text))
  const [, ...parts] = DURATION.exec(text) ?? []
  const seconds = SECONDS_IN.map((length, index) => length * toNumber(parts[index] ?? "0"))
  return positive(seconds.reduce((sum, each) => sum + each) / 60)
}
