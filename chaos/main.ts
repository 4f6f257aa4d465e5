import { parseArgs } from "node:util"
import type { Options, Part } from "./Part.ts"

/** Loaded on demand, so that a part pays for no other's setup. */
const PARTS = new Map<string, () => Promise<Part>>([
  ["crashes", async () => (await import("./simulated/parts.ts")).crashes],
  ["random", async () => (await import("./simulated/parts.ts")).random],
  ["planted", async () => (await import("./simulated/parts.ts")).planted],
  ["week", async () => (await import("./simulated/week/play.ts")).week],
  ["kills", async () => (await import("./host/parts.ts")).kills],
  ["plan", async () => (await import("./host/parts.ts")).plan],
  ["storage", async () => (await import("./host/parts.ts")).storage],
  ["reload", async () => (await import("./host/parts.ts")).reload],
])

const USAGE = `Usage: npm run chaos -- [${[...PARTS.keys()].join(" | ")}]... [--short] [--seed N] [--schedules N]`

const wholeNumber = (flag: string, text: string): number => {
  if (/^[1-9]\d{0,14}$/.test(text)) return Number(text)
  throw new Error(`--${flag} must be a whole number above 0, not "${text}".`)
}

const readArguments = (): { names: ReadonlyArray<string>; options: Options } => {
  const { values, positionals } = parseArgs({
    allowPositionals: true,
    options: {
      short: { type: "boolean", default: false },
      seed: { type: "string", default: "1" },
      schedules: { type: "string" },
    },
  })
  const unknown = positionals.find((name) => !PARTS.has(name))
  if (unknown !== undefined) throw new Error(`"${unknown}" is not a part.`)
  const { short, seed, schedules } = values
  return {
    names: positionals,
    options: {
      short,
      seed: wholeNumber("seed", seed),
      schedules: schedules === undefined ? undefined : wholeNumber("schedules", schedules),
    },
  }
}

const argumentsOrExit = (): ReturnType<typeof readArguments> => {
  try {
    return readArguments()
  } catch (error) {
    console.error(`${(error as Error).message}\n${USAGE}`)
    return process.exit(2)
  }
}

const { names, options } = argumentsOrExit()
const violations: Array<string> = []
for (const [name, load] of PARTS) {
  if (names.length > 0 && !names.includes(name)) continue
  console.log(`\n${name}`)
  const began = performance.now()
  const found = await (await load())(options)
  const seconds = ((performance.now() - began) / 1000).toFixed(0)
  console.log(`  violations: ${found.length}, in ${seconds} s`)
  violations.push(...found)
}
for (const violation of violations) console.error(violation)
process.exitCode = violations.length > 0 ? 1 : 0
