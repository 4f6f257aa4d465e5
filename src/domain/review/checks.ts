import { Schema } from "effect"
import { readWord, simpleCommands } from "../shellWords.ts"
import { clipMiddle, count, preview, previewCommand } from "../text.ts"

export const MAX_REPEAT = 100
const EARLIER_OUTPUT_LENGTH = 1000

export const CommandResult = Schema.Struct({
  command: Schema.String,
  /** Null when the command timed out, was killed or could not start. */
  exitCode: Schema.NullOr(Schema.Int),
  timedOut: Schema.Boolean,
  output: Schema.String,
})
export type CommandResult = typeof CommandResult.Type

/** A check's last run at a claim, with what is known of its other runs. */
export const CheckResult = Schema.Struct({
  ...CommandResult.fields,
  /** With `--repeat`: which run this was. Those before it passed. */
  run: Schema.optionalKey(Schema.Struct({ number: Schema.Int, of: Schema.Int })),
  /** With `--rehearse`: its result before the work. */
  atStart: Schema.optionalKey(CommandResult),
  /** Its failures at earlier claims of the same files, and the last one's output. */
  flaked: Schema.optionalKey(Schema.Struct({ times: Schema.Int, output: Schema.String })),
})
export type CheckResult = typeof CheckResult.Type

export const passed = ({ exitCode }: CommandResult): boolean => exitCode === 0

/** A shell's codes for a program that it cannot execute, or cannot find. */
export const couldNotRun = ({ exitCode }: CommandResult): boolean =>
  exitCode === 126 || exitCode === 127

export const shortened = (result: CommandResult): CommandResult => ({
  ...result,
  output: clipMiddle(result.output, EARLIER_OUTPUT_LENGTH),
})

/** `earlier` are the results of past claims of the same files, oldest first. */
export const withHistory = (
  check: CheckResult,
  rehearsal: ReadonlyArray<CommandResult>,
  earlier: ReadonlyArray<CommandResult>,
): CheckResult => {
  const isSame = ({ command }: CommandResult): boolean => command === check.command
  const atStart = rehearsal.find(isSame)
  const failures = passed(check) ? earlier.filter((it) => isSame(it) && !passed(it)) : []
  const last = failures.at(-1)
  return {
    ...check,
    ...(atStart && { atStart }),
    ...(last && { flaked: { times: failures.length, output: shortened(last).output } }),
  }
}

const describeExit = ({ exitCode, timedOut }: CommandResult): string => {
  if (timedOut) return "timed out"
  return exitCode === null ? "did not finish" : `exit ${exitCode}`
}

const describeChange = (check: CommandResult, atStart: CommandResult): string => {
  if (passed(atStart))
    return passed(check) ? "passed before the work too" : "passed before the work"
  return `failed before the work (${describeExit(atStart)})${passed(check) ? ", passes now" : " too"}`
}

/** What a result alone does not say, for the reviewer and the person alike. */
export const notesOn = (check: CheckResult): ReadonlyArray<string> => {
  const { run, atStart, flaked } = check
  return [
    run && (passed(check) ? `passed ${run.of} times running` : `run ${run.number} of ${run.of}`),
    atStart && describeChange(check, atStart),
    flaked && `flaky: failed ${count(flaked.times, "time")} earlier on these same files`,
  ].filter((note) => note !== undefined)
}

export const describeOutcome = (check: CheckResult): string =>
  [describeExit(check), ...notesOn(check)].join("; ")

export const describeCheck = (check: CheckResult): string => {
  const { command, output, atStart, flaked } = check
  return [
    `$ ${command}\n[${describeOutcome(check)}]\n${output}`,
    ...(atStart?.output && !passed(atStart) ? [`[before the work]\n${atStart.output}`] : []),
    ...(flaked?.output ? [`[its last failure]\n${flaked.output}`] : []),
  ]
    .map((text) => text.trimEnd())
    .join("\n")
}

export const describeRehearsal = (result: CommandResult): string => {
  const said = `Before the work, ${previewCommand(result.command, 200)}`
  if (passed(result)) return `${said} passes already, so its passing will prove little.`
  if (!couldNotRun(result)) return `${said} fails (${describeExit(result)}).`
  return `Warning: ${said} cannot run (${describeExit(result)}): ${preview(result.output, 200)}`
}

const ASSIGNMENTS = /^(?:(?!PATH=)\w+=\S*\s+)*/
const PLAIN_NAME = /^[\p{L}\w./@+][\p{L}\w./@+ -]*$/u
/** After one of these, a name may mean something else than it does at the start. */
const CHANGES_THE_SHELL = /^(?:cd|pushd|source|\.|export|eval|alias|function|nvm|conda|case|for)$/

/** The programs that a check surely needs. It stops at the first thing that it cannot follow. */
export const programsOf = (check: string): ReadonlyArray<string> => {
  const [certain = ""] = check.split(/\|\||[$`#(<]/, 1)
  const names = (check.includes("||") ? [] : simpleCommands(certain)).map(
    (command) => readWord(command.replace(ASSIGNMENTS, ""), 0).value,
  )
  const end = names.findIndex((name) => !PLAIN_NAME.test(name) || CHANGES_THE_SHELL.test(name))
  // A later path may be what an earlier command builds.
  return names.slice(0, end < 0 ? undefined : end).filter((it, at) => at === 0 || !it.includes("/"))
}
