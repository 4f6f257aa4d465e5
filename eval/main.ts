import { join, resolve } from "node:path"
import { parseArgs } from "node:util"
import { count, preview } from "../src/domain/text.ts"
import { readCases } from "./cases.ts"
import { openGate, type Trial } from "./gate.ts"
import { judgeEvidence, judgeVerdict, summariseEvidence, summariseVerdicts } from "./scores.ts"

const CASES_AT_ONCE = 3
const USAGE = "Usage: npm run eval -- [--model provider/model] [--cases DIRECTORY] [NAME]..."

/** Tells whether the gate held. */
async function evaluate(): Promise<boolean> {
  const { values, positionals: names } = parseArgs({
    options: { model: { type: "string" }, cases: { type: "string" } },
    allowPositionals: true,
  })
  const { model, cases: own = join(import.meta.dirname, "cases") } = values
  if (model !== undefined && !/^[^/]+\/./.test(model)) {
    throw new Error(`--model takes provider/model, not "${model}".\n${USAGE}`)
  }
  const all = readCases(resolve(process.env.INIT_CWD ?? "", own))
  const unknown = names.find((part) => !all.some(({ name }) => name.includes(part)))
  if (unknown !== undefined) throw new Error(`No case has "${unknown}" in its name.\n${USAGE}`)
  const cases = all.filter(({ name }) => !names.length || names.some((part) => name.includes(part)))
  if (cases.length === 0) throw new Error(`There are no cases in ${own}.`)

  const [judge, summarise] =
    model === undefined ? [judgeEvidence, summariseEvidence] : [judgeVerdict, summariseVerdicts]
  const reviewer = model ?? "none, so this measures the evidence and not a judgement"
  console.log(`${count(cases.length, "case")}. Reviewing model: ${reviewer}.\n`)

  await using gate = await openGate(model, Math.min(CASES_AT_ONCE, cases.length))
  // The terminal interrupts OpenCode too, but would leave its temporary home behind.
  process.once("SIGINT", () => void gate[Symbol.asyncDispose]().finally(() => process.exit(130)))
  const width = Math.max(...cases.map(({ name }) => name.length))
  const trials: Trial[] = []
  await gate.attemptAll(cases, (trial) => {
    const { subject } = trial
    const { text, fault } = judge(trial)
    const label = `${subject.name.padEnd(width)}  ${subject.kind.padEnd(19)}`
    console.log(`${fault ? "FAIL" : "    "} ${label}  ${preview(text, 200)}`)
    trials.push(trial)
  })
  console.log(["", ...summarise(trials)].join("\n"))
  return !trials.some((trial) => judge(trial).fault)
}

try {
  process.exitCode = (await evaluate()) ? 0 : 1
} catch (error) {
  console.error((error as Error).message)
  process.exitCode = 2
}
