import { Effect } from "effect"
import type { Goal } from "../../domain/goal/Goal.ts"
import { describeRehearsal, programsOf, shortened } from "../../domain/review/checks.ts"
import { preview } from "../../domain/text.ts"
import { Workspace } from "../../services/Workspace.ts"
import { runChecks } from "./inspect.ts"

/** Warns of each check whose program the shell would not find. Runs none of them. */
export const missingProgramWarnings = Effect.fnUntraced(function* (goal: Goal) {
  const workspace = yield* Workspace
  const programs = [...new Set(goal.checks.flatMap(programsOf))]
  if (programs.length === 0) return []
  const missing = yield* workspace.missingPrograms(goal.directory, programs, goal.sessionID)
  return missing.map(
    (name) =>
      `Warning: a check needs ${preview(name, 100)}, which was not found. Unless the work adds it, install it or change the check with /goal --edit --check CMD.`,
  )
})

/** Finds out what it can about the checks before any work is paid for, with lines for the person. */
export const tryChecks = Effect.fnUntraced(function* (goal: Goal) {
  if (goal.rehearsal === null) {
    return { rehearsal: null, lines: yield* missingProgramWarnings(goal) }
  }
  // A job has run them already.
  const rehearsal =
    goal.rehearsal.length > 0 ? goal.rehearsal : (yield* runChecks(goal, 1)).checks.map(shortened)
  return { rehearsal, lines: rehearsal.map(describeRehearsal) }
})
