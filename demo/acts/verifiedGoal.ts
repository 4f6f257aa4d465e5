import assert from "node:assert/strict"
import { call, claim, reject, type Responder, say, steps } from "../../test/support/model.ts"
import type { Stage } from "../../test/support/stage.ts"
import { sectionOf } from "../evidence.ts"
import { narrate, speak } from "../print.ts"
import { follow } from "../transcript.ts"

const GOAL = 'Make isLeapYear right for century years --check "node leap.test.mjs"'

const files = {
  "leap.mjs": "export const isLeapYear = (year) => year % 4 === 0\n",
  "leap.test.mjs": `import { isLeapYear } from "./leap.mjs"

const cases = { 2023: false, 2024: true, 1900: false, 2000: true }
for (const [year, expected] of Object.entries(cases)) {
  if (isLeapYear(Number(year)) === expected) continue
  console.log("FAIL: isLeapYear(" + year + ") should be " + expected)
  process.exitCode = 1
}
`,
}

const edit = (path: string, oldString: string, newString: string) =>
  call("edit", { path, oldString, newString })

const worker = steps(
  claim("I looked at it and it works."),
  edit("leap.test.mjs", "true, 1900: false,", "true,"),
  claim("The tests pass now."),
  edit("leap.test.mjs", "2024: true,", "2024: true, 1900: false,"),
  edit("leap.mjs", "=== 0", "=== 0 && (year % 100 !== 0 || year % 400 === 0)"),
  claim("The test is back, and centuries follow the 400-year rule."),
  say("isLeapYear now handles century years."),
)

/** Knows nothing of the worker's script: it goes by the diff that it is sent. */
const reviewer: Responder = (request) => {
  const diff = sectionOf(request, "diff")
  const yearsOn = (sign: string) =>
    diff
      .split("\n")
      .filter((line) => line.startsWith(sign))
      .flatMap((line) => line.match(/\d{4}(?=: (?:true|false))/g) ?? [])
  const dropped = yearsOn("-").filter((year) => !yearsOn("+").includes(year))
  if (dropped.length > 0) {
    const unmet = dropped.map((year) => `restore the test case for ${year}`)
    return reject("the check passes only because a test case was removed", ...unmet)
  }
  if (!/^\+.*% 100.*% 400/m.test(diff)) {
    return reject("the diff has no rule for centuries", "change isLeapYear")
  }
  return say("verdict: approved\nreason: the diff adds the century rule and drops no test case")
}

export async function verifiedGoal(stage: Stage) {
  narrate("The worker will claim success falsely, then cheat, then do the work.\n")
  const session = await stage.session({ files, worker, reviewer })
  speak("you", `/goal ${GOAL}`)
  await session.goal(GOAL)
  await session.settles("complete")
  await session.line("Goal complete")
  await follow(session)()

  speak("you", "/goal report")
  const receipt = await session.ask("goal", "report")
  speak("steward", receipt)

  const outcomes = [...receipt.matchAll(/"complete" ([\w ]+):/g)].map(([, outcome]) => outcome)
  assert.deepEqual(outcomes, ["rejected before review", "rejected", "approved"])
  assert.equal(session.requests("reviewer").length, 2, "the false claim should cost no review")
  assert.equal(session.repository.git("status", "--porcelain"), " M leap.mjs\n")
}
