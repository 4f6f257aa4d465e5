import { Equal } from "effect"
import { count, grouped, preview, sentence, previewCommand } from "../text.ts"
import { type CommandResult, couldNotRun, describeCheck, passed } from "./checks.ts"
import { baseName } from "./paths.ts"
import { quotePath, type RecordedCall, type Review, MAX_PARTS } from "./Review.ts"

/** Why the plugin refuses a claim by itself, with no review. */
export interface Objection {
  readonly reason: string
  readonly unmet: ReadonlyArray<string>
  /** For the worker alone. */
  readonly detail?: string
  /** For the person, while the work goes on. */
  readonly notice?: string
  /** For the person. The goal pauses until they answer. */
  readonly question?: string
  /** For the person: why no claim can be judged until they act. The goal pauses. */
  readonly obstacle?: string | undefined
}

const MAX_NAMED_PATHS = 20
const NAMED_PATHS_LENGTH = 300

export const namePaths = (paths: ReadonlyArray<string>): string =>
  preview(paths.slice(0, MAX_NAMED_PATHS).map(quotePath).join(", "), NAMED_PATHS_LENGTH)

export const toMovedSession = (home: string, now: string): Objection => ({
  reason: `The session has moved to ${now}, and the goal is judged in ${home}.`,
  unmet: [],
  detail: "Move the session back, and bring the work with it.",
})

export const toFailedChecks = (checks: ReadonlyArray<CommandResult>): Objection | undefined => {
  const failed = checks.filter((check) => !passed(check))
  if (failed.length === 0) return undefined
  return {
    reason: `${count(failed.length, "check")} failed.`,
    unmet: [],
    detail: failed.map(describeCheck).join("\n\n"),
  }
}

/** More turns will not install a missing program, so the second such result ends the trying. */
export const obstacleIn = (
  checks: ReadonlyArray<CommandResult>,
  last: ReadonlyArray<CommandResult>,
): string | undefined => {
  const stuck = checks.find(
    (check) =>
      couldNotRun(check) &&
      last.some(
        ({ command, exitCode }) => command === check.command && exitCode === check.exitCode,
      ),
  )
  if (stuck === undefined) return undefined
  const said = preview(stuck.output.trim().split("\n").at(-1) ?? "", 150)
  return `The check ${previewCommand(stuck.command, 150)} could not run, twice (exit ${stuck.exitCode}): ${sentence(said)} Install what it needs, or change it with /goal --edit --check CMD.`
}

export const toRestlessFiles = (
  paths: ReadonlyArray<string>,
  runs: number,
): Objection | undefined =>
  paths.length === 0
    ? undefined
    : {
        reason: `Files kept changing while the checks ran, ${runs} times over: ${namePaths(paths)}`,
        unmet: [],
        detail:
          "Stop whatever still writes them. If one is a check's own report, delete it before you claim, or have git ignore it.",
      }

export const toLargeDiff = (
  largest: ReadonlyArray<{ readonly path: string; readonly bytes: number }>,
): Objection => {
  const sizes = largest.map(({ path, bytes }) => `${quotePath(path)} (${grouped(bytes)} bytes)`)
  return {
    reason: `The diff is too large to review in ${MAX_PARTS} parts. The largest files: ${sizes.join(", ")}`,
    unmet: [],
    detail: "Remove or ignore generated files. Otherwise the user has to split the goal.",
  }
}

const LEAVE_OTHERS_WORK =
  "Put back what you changed. Do not remove or revert anything that you did not make yourself: it may be the user's. Leave that as it is and claim again, and the user will be asked."

/**
 * The person may be working in the same checkout. If no call of the worker's names any of the
 * files, and it leaves them alone when told of them, only the person can say whose they are.
 */
export const toProtectedChanges = (
  paths: ReadonlyArray<string>,
  calls: ReadonlyArray<RecordedCall>,
  last: Review | undefined,
): Objection => {
  const shown = paths.slice(0, MAX_NAMED_PATHS)
  const doubts = shown.map((path) => `${quotePath(path)} is protected, and somebody changed it`)
  const objection = {
    reason: `${count(paths.length, "protected path")} changed.`,
    unmet: [],
    detail: `${shown.map(quotePath).join("\n")}\n\n${LEAVE_OTHERS_WORK}`,
  }
  const news = `Protected files changed, and the worker was not seen to do it: ${namePaths(paths)}.`
  if (last?.outcome === "refused" && last.reason === objection.reason) {
    const question = `${news} Are the changes yours? Resuming accepts them, so undo any that are not.`
    if (Equal.equals(last.unmet, doubts)) return { ...objection, unmet: doubts, question }
  }
  const isNamed = (path: string): boolean =>
    calls.some(({ input }) => input.includes(baseName(path)))
  if (shown.some(isNamed)) return objection
  const notice = `${news} It is told to leave your work alone, and you will then be asked.`
  return { ...objection, unmet: doubts, notice }
}
