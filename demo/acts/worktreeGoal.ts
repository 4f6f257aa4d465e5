import assert from "node:assert/strict"
import { claim, reject, type Responder, say, steps, write } from "../../test/support/model.ts"
import type { Stage } from "../../test/support/stage.ts"
import { sectionOf } from "../evidence.ts"
import { jobOwner } from "../jobs.ts"
import { narrate } from "../print.ts"

const GOAL = '--worktree Fix the typo in the greeting --check "grep Hello greeting.txt"'

const files = { "greeting.txt": "Helo, world\n", "notes.txt": "To do\n" }

const worker = steps(write("greeting.txt", "Hello, world\n"), claim("The typo is fixed."))

const reviewer: Responder = (request) =>
  sectionOf(request, "diff").includes("+Hello")
    ? say("verdict: approved\nreason: the diff corrects the greeting")
    : reject("the greeting is unchanged", "correct the greeting")

export async function worktreeGoal(stage: Stage) {
  stage.fallback = { worker, reviewer }
  const you = await jobOwner(stage, files)
  const { repository } = you
  await you.type("goal", GOAL, "started")

  narrate("\nMeanwhile you commit a licence, and begin to edit your notes.")
  repository.write({ LICENSE: "MIT\n", "notes.txt": "To do: rest\n" })
  repository.git("add", "LICENSE")
  repository.git("commit", "--message", "Add a licence")

  await you.watch()
  await you.type("jobs", "diff", "+Hello, world")
  narrate("\nYour branch has moved, so the job is rebased and checked again before it lands.\n")
  await you.type("jobs", "land", "landed on main")
  assert.match(you.git("log", "--format=%s", "-2"), /^Fix the typo.*\nAdd a licence\n$/)
  assert.equal(you.git("status", "--short"), " M notes.txt\n")
  assert.equal(repository.read("greeting.txt"), "Hello, world\n")
}
