export interface Figure {
  name: string
  /** What each column of the table shows. */
  values: Record<string, number>
  target?: { text: string; result: number; limit: number }
}

export function percentile(samples: number[], share: number): number {
  return samples.toSorted((a, b) => a - b)[Math.ceil(share * samples.length) - 1]
}

export const median = (samples: number[]): number => percentile(samples, 0.5)

const format = (value: number | undefined): string =>
  value?.toLocaleString("en-US", { maximumFractionDigits: Math.abs(value) < 2 ? 3 : 1 }) ?? ""

/** Prints a Markdown table, ready for docs/performance.md. */
export function printFigures(figures: Figure[]) {
  const columns = [...new Set(figures.flatMap(({ values }) => Object.keys(values)))]
  const header = ["Figure", ...columns, "Target", "Result"]
  const rows = figures.map(({ name, values, target }) => [
    name,
    ...columns.map((column) => format(values[column])),
    target ? `${target.text} ≤ ${format(target.limit)}` : "",
    target ? `${format(target.result)} ${target.result <= target.limit ? "pass" : "MISS"}` : "",
  ])
  const widths = header.map((_, at) => Math.max(...[header, ...rows].map((row) => row[at].length)))
  for (const row of [header, widths.map((width) => "-".repeat(width)), ...rows]) {
    console.log(`| ${row.map((cell, at) => cell.padEnd(widths[at])).join(" | ")} |`)
  }
}
