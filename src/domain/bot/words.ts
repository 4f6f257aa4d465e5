import { describeUsage } from "../budget.ts"
import { stateOf } from "../goal/describe.ts"
import type { Goal } from "../goal/Goal.ts"
import { type CommandResult, describeOutcome } from "../review/checks.ts"
import { count, preview, previewCommand } from "../text.ts"
import { whyNotMerged } from "./blockers.ts"
import { codeBlock, codeSpan, inert } from "./posts.ts"
import type { Pull } from "./Pull.ts"
import type { Operation, Plan, Task } from "./Task.ts"

// What the bot itself says on GitHub. Whatever comes from elsewhere is made inert here.

export const HOW_TO_ANSWER = "Reply here and I will go on."
export const HOW_TO_CONFIRM = "Reply with a yes, or say what to change, and I will go on."
export const ANSWERED_ELSEWHERE = "I have my answer from outside this thread, and am going on."
export const BLOCKED = "I cannot go on with this task:"
export const STOPPED = "I have stopped. The work so far is kept, and nothing more is published."
export const PUBLISHING_DENIED = "I have not published those changes. The work is kept."
export const NOTHING_TO_RETRY = "This task is not blocked, so there is nothing to retry."
export const NOTHING_TO_STOP = "I am stopped already, so there is nothing to stop."
export const OVER_BUDGET = "Today's budget for this bot is spent. I will go on tomorrow."
export const LEFT_OUT =
  "I have left out comments from people who are in neither `authors` nor `readFrom`. Repeat what I should know, or add them to `readFrom`."
export const APPROVED_WHILE_STOPPED =
  "I have not counted that as an approval, since I was told to stop. Comment `/retry` first."
export const APPROVED_TOO_EARLY =
  "I have not counted that as an approval, since my work is not finished. Approve it once it is."
export const APPROVED_ANOTHER_HEAD =
  "The pull request has changed, so I have not counted that approval. Approve it again as it is now."
export const APPROVED_UNSEEN =
  "I had not seen this pull request before, so I cannot tell which commit you approved. Write that again, and it counts for the pull request as it is now."
export const HOW_TO_MERGE = "Another approval makes me try again."
export const OVER =
  "This task ended when its issue or pull request was closed. Reopen that, or comment `/restart` on the open issue to begin again."
export const OVER_FOR_GOOD =
  "This task ended when its pull request was merged. For more work, mention me in a new issue."
export const WORK_KEPT =
  "This was closed while I was working, so I have pushed nothing more. The work is kept in the task's worktree."

export const NOT_AS_A_GUEST = "That command is only for pull requests that I have opened."
export const KEPT_FOR_RESTART =
  "I have noted that, and have not restarted yet. Comment `/restart` and nothing else, and I will begin again with it."
export const TOO_LATE_TO_PLAN =
  "The work has begun, so I cannot split it into steps now. Comment `/restart`, and I will begin again with the checklist."
export const NOTHING_TO_UPDATE = "There is no pull request to update yet."
export const UPDATE_WAITS = "I will merge the base branch in once this task goes on."
export const UP_TO_DATE = "The branch has all of its base already."
export const NOTHING_TO_DRAFT = "I have no unfinished work to publish."
export const NO_DRAFT_OF_A_MERGE = "I am merging the base in, and do not publish half of a merge."
export const DRAFT_OVERTAKEN =
  "Someone has pushed to the branch, so I have not published the draft. The work is kept."
export const UNVERIFIED = "**Unverified.** This is unfinished work that no review has approved."
export const HOW_TO_FINISH =
  "I will not merge it. Comment `/retry`, or say what to do, and I will finish it."
export const NO_SLOT = "It has woken, and waits for a free slot."
export const NO_CHECKLIST =
  "I found no open steps for `/plan`. Reply with `/plan` and a checklist, or tell me to go on without one."

/** Why a mention starts no task. */
export const DECLINED = {
  closed: "This is closed, so I have not started. Reopen it, and mention me again.",
  edited: "I do not act on a mention that was edited into a comment. Write it in a new one.",
  "no-task": "I have no task here, so that command does nothing. Mention me and say what to do.",
  fork: "This pull request comes from a fork, so I have run none of its code and cannot add to it. Push its commits to a branch of this repository, or mention me in an issue.",
  protected:
    "This pull request's head is the default branch or a protected one, and I never push to those. Mention me in an issue instead.",
  forgotten:
    "I no longer have a record of this pull request. Mention me on its issue, and I will go on from there.",
}
export type Decline = keyof typeof DECLINED

export const redOnBase = (base: string, result: CommandResult): string =>
  [
    `Before any work of mine, ${codeSpan(previewCommand(result.command, 300))} already fails on ${codeSpan(base)} (${describeOutcome(result)}). It has to pass before I publish. If that is no part of this task, comment \`/stop\`.`,
    ...(result.output.trim() === "" ? [] : [codeBlock(result.output.trim())]),
  ].join("\n\n")

export const notSet = (key: string, why: string): string =>
  `GitHub did not take ${codeSpan(`pullRequest.${key}`)}: ${inert(preview(why, 300))}`

export const restarted = (issue: number): string =>
  `I am beginning again on a new branch, and will report on #${issue}. This branch stays as it is.`

export const STEPS = "The steps, with one commit each:\n"

export const listSteps = ({ steps }: Plan): string =>
  [STEPS, ...steps.map(({ title }, at) => `${at + 1}. ${asCell(title)}`)].join("\n")

export const branchInTheWay = (name: string, branch: string): string =>
  `The repository has a branch named ${name}, so git cannot make ${branch}. Rename that one, or set "branchPrefix" in .opencode/automation.json.`

export const HOW_TO_UNBLOCK: Readonly<Record<NonNullable<Task["block"]>, string>> = {
  failed: "Put that right and comment `/retry`, or say what to do instead.",
  stopped:
    "No earlier approval counts. Comment `/retry` to take it up as it was, or mention me and say what to do next.",
  rounds: "Comment `/retry` to allow as many again.",
}

export const outOfRounds = (maxRounds: number): string =>
  `This task has reached its limit of ${count(maxRounds, "round")} (\`maxRounds\`).`

export const outOfRepairs = (repairs: number): string =>
  `The checks still fail after ${count(repairs, "repair")}, so I am leaving them to you. A comment starts another round.`

export const permissionRequest = ({ action, resources }: Operation): string =>
  `I need permission for ${codeSpan(action)} on:\n\n${codeBlock(resources.join("\n"))}`

export const howToPermit = (id: string): string =>
  `Reply with \`/allow ${id}\` or \`/deny ${id}\` and nothing else.`

export const howToCommand = (command: string): string =>
  `I have not taken that as ${codeSpan(command)}. If you meant it, write just that in a new comment, with no backticks.`

export const noSuchPermission = (id: string): string =>
  `No permission request ${codeSpan(id)} is open.`

const WHICH_BASE = "Which branch should I start from? Reply with `/base NAME`."

export const whichBase = (missing: string | undefined): string =>
  missing === undefined
    ? WHICH_BASE
    : `There is no branch ${codeSpan(preview(missing, 200))} on origin. ${WHICH_BASE}`

export const carryConflict = (paths: ReadonlyArray<string>): string =>
  `Someone pushed to this branch, and their changes conflict with my unpublished ones in:\n\n${codeBlock(paths.join("\n"))}\n\nHow should I settle that?`

export const noModelFor = (needs: string): string =>
  `I was asked to look at an attachment, and no model here has the \`${needs}\` capability. Please describe it in words, or set \`capabilities\` or \`mediaModel\` in \`.opencode/automation.json\`.`

export const goalStopped = (goal: Goal): string =>
  [
    `My work is ${stateOf(goal)}, and nothing has been published.`,
    ...(goal.detail === null ? [] : [inert(goal.detail)]),
    `Used: ${describeUsage(goal.usage, goal.limits)}`,
  ].join("\n\n")

export const approvedBut = (pull: Pull): string =>
  `I have your approval, but cannot merge as things stand. ${whyNotMerged(pull)}`

export const UPDATING_FIRST =
  "The base branch takes only what is up to date, so I am merging it in first. That makes a new head, which needs a new approval."

export const PERMISSION_LOST =
  "The run that asked for permission has ended, and its work is gone. No /allow carries over to a new run. Allow a tool in opencode.json, or make a change to a guarded file yourself."

export const APPROVAL_LOST =
  "I keep no approval from one run to the next. Approve it again, or approve it with a review, which GitHub keeps."
export const CHECKLIST_CHANGED =
  "The checklist is no longer the one that I listed. Comment /restart to begin again with it as it is now."

export const ENQUEUED = "I have put this in the merge queue."

export const droppedFromQueue = (why: string): string =>
  `The merge queue has dropped this${why === "" ? "." : `:\n\n${codeBlock(why)}`}`

export const mergeRefused = (why: string): string =>
  `GitHub would not merge this:\n\n${codeBlock(why)}`

/** A fence would take several lines, and a table's cell has one. */
export const asCell = (text: string): string =>
  inert(preview(text, 200).replace(/([`~])\1{2,}/g, "$1"))

export const NO_CHANGE = "This round changed no file."

export const published = (url: string, commit: string): string =>
  `Pushed ${commit.slice(0, 12)} to ${url}.`
