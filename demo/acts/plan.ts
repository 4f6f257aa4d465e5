import assert from "node:assert/strict"
import { call, claim, reject, type Responder, say, steps, write } from "../../test/support/model.ts"
import type { Stage } from "../../test/support/stage.ts"
import { sectionOf } from "../evidence.ts"
import { jobOwner } from "../jobs.ts"
import { narrate, speak } from "../print.ts"

const PLAN = `# Receipts

- [ ] Export total() from total.mjs
- [ ] Export dollars() from dollars.mjs
- [ ] Export receipt() from receipt.mjs

## Success criteria

- receipt() prints what total() adds up, as dollars()
`

const files = {
  "PLAN.md": PLAN,
  "load.mjs": `import { readdirSync } from "node:fs"

const modules = readdirSync(".").filter((name) => name.endsWith(".mjs") && name !== "load.mjs")
for (const name of modules) await import("./" + name)
`,
}

const worker = steps(
  write("total.mjs", "export const total = (cents) => cents.reduce((a, b) => a + b, 0)\n"),
  claim("total() adds up the cents."),
  call("edit", {
    path: "PLAN.md",
    oldString: "[ ] Export dollars",
    newString: "[x] Export dollars",
  }),
  claim("The box is ticked."),
  write("dollars.mjs", 'export const dollars = (cents) => "$" + (cents / 100).toFixed(2)\n'),
  claim("dollars() is written now."),
  write(
    "receipt.mjs",
    `import { dollars } from "./dollars.mjs"
import { total } from "./total.mjs"
export const receipt = (cents) => dollars(total(cents))
`,
  ),
  claim("receipt() joins the two."),
)

/** Knows nothing of the worker's script: each function that it is asked about must be in the diff. */
const reviewer: Responder = (request) => {
  const wanted = new Set(sectionOf(request, "objective").match(/\w+(?=\(\))/g))
  const diff = sectionOf(request, "diff")
  const missing = [...wanted].filter((name) => !diff.includes(`+export const ${name} `))
  return wanted.size > 0 && missing.length === 0
    ? say(`verdict: approved\nreason: the diff exports ${[...wanted].join(", ")}`)
    : reject("the diff has no such function", ...missing.map((name) => `write ${name}()`))
}

export async function plan(stage: Stage) {
  narrate(
    "Each step gets a new session, a review and a commit. One worker will only tick its box.\n",
  )
  stage.fallback = { worker, reviewer }
  const you = await jobOwner(stage, files)
  speak("you", "cat PLAN.md")
  speak("result", PLAN)
  await you.type("goal", '--plan PLAN.md --check "node load.mjs" --max-cost 5', "started")
  const job = await you.watch()
  assert.equal(you.repository.read("PLAN.md"), PLAN, "the checkout should be untouched so far")

  await you.type("jobs", "land", "landed on main")
  const log = you.git("log", "--reverse", "--format=%s")
  assert.deepEqual(
    log.trim().split("\n").slice(1),
    job.steps.map(({ title }) => title),
  )
  assert.equal(you.repository.read("PLAN.md"), PLAN.replaceAll("[ ]", "[x]"))
  assert.match(you.repository.read("dollars.mjs"), /toFixed/)
}
