export const SECOND = 1000
export const MINUTE = 60 * SECOND
export const HOUR = 60 * MINUTE
export const DAY = 24 * HOUR

const UNITS = [
  ["d", DAY, Infinity],
  ["h", HOUR, DAY],
  ["m", MINUTE, HOUR],
  ["s", SECOND, MINUTE],
] as const

/** The two largest units, such as `1h 5m`. */
export const duration = (millis: number): string => {
  const parts = UNITS.map(([unit, size, next]) => `${Math.floor((millis % next) / size)}${unit}`)
  const first = parts.findIndex((part) => !part.startsWith("0"))
  const shown = first === -1 ? ["0s"] : parts.slice(first, first + 2)
  return shown.filter((part, index) => index === 0 || !part.startsWith("0")).join(" ")
}

/** On this machine's clock, such as `10 Jan 2030, 23:05 CET`. */
export const dateAndTime = (epochMillis: number): string =>
  new Date(epochMillis).toLocaleString("en-GB", {
    day: "numeric",
    month: "short",
    year: "numeric",
    hour: "2-digit",
    minute: "2-digit",
    timeZoneName: "short",
  })
