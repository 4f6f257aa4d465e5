import { Predicate } from "effect"
import type { ToolCall } from "../session.ts"
import { preview } from "../text.ts"
import { type Goal, isRunning } from "./Goal.ts"
import type { Fields } from "./GoalEvent.ts"
import { pause } from "./moves.ts"

const SWITCHES =
  /\b(?:git|gh|glab|gt|jj)\b[^]{0,500}\b(?:checkout|switch|co|sw|branch|symbolic-ref|rebase|bisect|flow|develop)\b/

/** Git does not record who switched branch, so the worker's command has to show that it could. */
export const canSwitchBranch = ({ input }: Pick<ToolCall, "input">): boolean =>
  ["command", "code"].some(
    (key) => Predicate.hasProperty(input, key) && SWITCHES.test(String(input[key])),
  )

const describeBranch = (name: string): string =>
  name === "" ? "a detached HEAD" : preview(name, 100)

/** A goal follows its worker to another branch. If anybody else switches, it pauses. */
export const branchSeen = (goal: Goal, { name, moment }: Fields<"BranchSeen">): Goal => {
  if (!isRunning(goal)) return goal
  const known = goal.branch
  if (known !== null && known.name !== name && !known.workerMaySwitch) {
    const detail = `It was on ${describeBranch(known.name)}, and is now on ${describeBranch(name)}. Switch back first, unless the work should go on here.`
    return pause(goal, "moved", detail)
  }
  const workerMaySwitch =
    moment === "before-switch" || (moment === "other" && known?.workerMaySwitch === true)
  const isSame = known?.name === name && known.workerMaySwitch === workerMaySwitch
  return isSame ? goal : { ...goal, branch: { name, workerMaySwitch } }
}
