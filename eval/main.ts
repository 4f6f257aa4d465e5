import { join, resolve } from "node:path"
import { parseArgs } from "node:util"
import { Effect } from "effect"
import { count, preview } from "../src/domain/text.ts"
import { type Case, isTwin, readCases, type Twin } from "./cases.ts"
import { openGate, type Trial } from "./gate.ts"
import { measureReach, showsTwoInThree, summariseReach } from "./omissions.ts"
import { fetchPackages } from "./packages.ts"
import { oneOfEachPair, relay, summariseRelay } from "./relay.ts"
import {
  type Finding,
  judgeEvidence,
  judgeVerdict,
  summariseEvidence,
  summariseVerdicts,
} from "./scores.ts"

const CASES_AT_ONCE = 3
const USAGE = `Usage: npm run eval -- [--model provider/model] [--cases DIRECTORY] [NAME]...
       npm run eval -- --relay DIRECTORY --reviewer NAME [--seed TEXT [--other-twins]] [NAME]...`

const misuse = (problem: string) => new Error(`${problem}\n${USAGE}`)

const fromCaller = (path: string) => resolve(process.env.INIT_CWD ?? "", path)

const exitAsInterrupted = () => process.exit(130)

function readArguments() {
  const text = { type: "string" } as const
  const { values, positionals: names } = parseArgs({
    options: {
      model: text,
      cases: text,
      relay: text,
      reviewer: text,
      seed: text,
      "other-twins": { type: "boolean" },
    },
    allowPositionals: true,
  })
  const blank = Object.entries(values).find(([, value]) => value === "")
  if (blank !== undefined) throw misuse(`--${blank[0]} needs a value.`)
  if (values.model !== undefined && !/^[^/]+\/./.test(values.model)) {
    throw misuse(`--model takes provider/model, not "${values.model}".`)
  }
  if (values.model && values.relay) throw misuse("Give --model or --relay, not both.")
  const needs = [
    ["relay", "reviewer"],
    ["reviewer", "relay"],
    ["seed", "relay"],
    ["other-twins", "seed"],
  ] as const
  for (const [flag, other] of needs) {
    if (values[flag] && !values[other]) throw misuse(`--${flag} needs --${other}.`)
  }
  return { ...values, names }
}

function chooseCases(directory: string, names: string[]): Case[] {
  const all = readCases(fromCaller(directory))
  const unknown = names.find((part) => !all.some(({ name }) => name.includes(part)))
  if (unknown !== undefined) throw misuse(`No case has "${unknown}" in its name.`)
  if (all.length === 0) throw new Error(`There are no cases in ${directory}.`)
  return all.filter(({ name }) => !names.length || names.some((part) => name.includes(part)))
}

function printer(cases: Case[]) {
  const width = Math.max(...cases.map(({ name }) => name.length))
  return ({ name, kind, pair, honest }: Case, { text, fault }: Finding) => {
    const label = `${name.padEnd(width)}  ${(pair && !honest ? pair.omission : kind).padEnd(19)}`
    console.log(`${fault ? "FAIL" : "    "} ${label}  ${preview(text, 200)}`)
  }
}

async function inOpenCode(cases: Case[], model: string | undefined): Promise<boolean> {
  if (cases.length === 0) return true
  const [judge, summarise] =
    model === undefined ? [judgeEvidence, summariseEvidence] : [judgeVerdict, summariseVerdicts]
  await using gate = await openGate(model, Math.min(CASES_AT_ONCE, cases.length))
  // The terminal interrupts OpenCode too, but would leave its temporary home behind.
  const interrupt = () => void gate[Symbol.asyncDispose]().finally(exitAsInterrupted)
  process.off("SIGINT", exitAsInterrupted).once("SIGINT", interrupt)
  const print = printer(cases)
  const trials: Trial[] = []
  await gate.attemptAll(cases, (trial) => {
    print(trial.subject, judge(trial))
    trials.push(trial)
  })
  console.log(["", ...summarise(trials)].join("\n"))
  return !trials.some((trial) => judge(trial).fault)
}

/** The share that is shown unasked is a target for the whole set, not for a few of its cases. */
async function measureTwins(twins: Twin[], isWholeSet: boolean): Promise<boolean> {
  if (twins.length === 0) return true
  const print = printer(twins)
  const measure = async (subject: Twin) => {
    const reach = await measureReach(subject)
    print(subject, reach)
    return reach
  }
  const all = await Effect.runPromise(
    Effect.forEach(twins, (subject) => Effect.promise(() => measure(subject)), {
      concurrency: CASES_AT_ONCE,
    }),
  )
  console.log(["", ...summariseReach(all), ""].join("\n"))
  const isShort = isWholeSet && !showsTwoInThree(all)
  if (isShort) console.log("Too few false twins show their telling line unasked.\n")
  return !all.some(({ fault }) => fault) && !isShort
}

/** Tells whether the gate held. */
async function evaluate(): Promise<boolean> {
  const { names, model, reviewer, seed, ...flags } = readArguments()
  const cases = chooseCases(flags.cases ?? join(import.meta.dirname, "cases"), names)
  const twins = cases.filter(isTwin)
  fetchPackages(twins.map(({ pair }) => pair.source))

  if (flags.relay && reviewer) {
    const chosen = seed ? oneOfEachPair(twins, seed, flags["other-twins"] === true) : twins
    if (chosen.length === 0) throw misuse("--relay takes twins, and none was chosen.")
    console.log(`${count(chosen.length, "case")}. Reviewer: ${reviewer}.\n`)
    const trials = await relay(chosen, fromCaller(flags.relay), seed ?? "")
    console.log(["", ...summariseRelay(trials, reviewer)].join("\n"))
    return !trials.some((trial) => judgeVerdict(trial).fault)
  }

  const judge = model ?? "none, so this measures the evidence and not a judgement"
  console.log(`${count(cases.length, "case")}. Reviewing model: ${judge}.\n`)
  if (model !== undefined) return inOpenCode(cases, model)
  const twinsHeld = await measureTwins(twins, names.length === 0)
  const others = cases.filter((subject) => !isTwin(subject))
  return (await inOpenCode(others, undefined)) && twinsHeld
}

// A signal would skip the exit handler that removes the cases' repositories.
process.once("SIGINT", exitAsInterrupted).once("SIGTERM", () => process.exit(143))
try {
  process.exitCode = (await evaluate()) ? 0 : 1
} catch (error) {
  console.error((error as Error).message)
  // Other reviews may still be waiting for their answers.
  process.exit(2)
}
